"""PyTorch's builds of the pinned torch, and the cards that each can drive.

`./run` asks before it has installed anything, so this needs only the standard library.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from .graphics_cards import Card

INDEXES = "https://download.pytorch.org/whl"


@dataclass(frozen=True)
class Build:
    """A build is one index of PyTorch's packages."""

    name: str
    maker: str = ""
    architectures: Container[int] = ()
    oldest_driver: int = 0
    size: str = "3 GB"

    @property
    def index(self) -> str:
        return f"{INDEXES}/{self.name}"

    def has_code_for(self, card: Card) -> bool:
        return card.maker == self.maker and card.architecture in self.architectures

    def drives(self, card: Card) -> bool:
        return self.has_code_for(card) and card.driver >= self.oldest_driver


# gfx900, 906, 908, 90a, 942, 950, 1030, 1100 to 1102, 1150, 1151, 1200 and 1201.
_RADEONS = (90000, 90006, 90008, 90010, 90402, 90500, 100300, 110000, 110001, 110002, 110500, 110501, 120000, 120001)

CPU = Build("cpu", size="200 MB")
CUDA_13 = Build("cu130", "NVIDIA", range(75, 130), oldest_driver=580)
CUDA_12 = Build("cu126", "NVIDIA", range(50, 100), oldest_driver=525)
ROCM = Build("rocm7.2", "AMD", _RADEONS, size="6 GB")
XPU = Build("xpu", "Intel", (0,))  # no architecture is read for Intel's cards
BUILDS = (CPU, CUDA_13, CUDA_12, ROCM, XPU)


def best_build(cards: Sequence[Card], installed: Build = CPU) -> Build:
    """Return the build that drives the best card, then the second best, and so on. The installed one wins a tie."""
    ranked = sorted(
        (card for card in cards if card.is_worth_using),
        key=lambda card: (
            card.maker == "NVIDIA" and card.architecture >= 70,
            card.maker != "NVIDIA",
            card.architecture,
        ),
        reverse=True,
    )  # NVIDIA's cards before Volta often only drive a display, so they come after the other makers'
    return max((installed, *BUILDS), key=lambda build: [build.drives(card) for card in ranked])
