"""Say which of this machine's cards torch cannot use, why, and how to change that."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import torch

from traindock_core.host.graphics_cards import Card
from traindock_core.host.torch_builds import BUILDS, CPU, CUDA_12, CUDA_13, ROCM, XPU, Build, best_build

from ..installing import environment_for, reinstall_torch

KIND_OF_MAKER = {"NVIDIA": "cuda", "AMD": "cuda", "Intel": "xpu", "Apple": "mps"}
_MASKS = {
    "NVIDIA": ("CUDA_VISIBLE_DEVICES",),
    "AMD": ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"),
    "Intel": ("ZE_AFFINITY_MASK",),
}


def unused_cards(cards: Sequence[Card], devices: Sequence[str], advice: dict[str, str]) -> list[str]:
    """Return a warning for each maker that has more cards here than torch has devices.

    `advice` is for each kind of device, and serves when nothing is known against the build and the driver.
    """
    kinds = [device.partition(":")[0] for device in devices]
    if "directml" in kinds:  # which drives every maker's
        return []
    warnings = []
    for maker, kind in KIND_OF_MAKER.items():
        own = [card for card in cards if card.maker == maker and card.is_worth_using]
        used = kinds.count(kind) if maker in (_installed_build().maker, "Apple") else 0
        if used >= len(own):
            continue
        names = ", ".join(dict.fromkeys(card.name for card in own))
        subject = f"Only {used} of {len(own)} {maker} cards can be used" if used else "A card is present but unused"
        masks = [f"{name} is set to {os.environ[name]!r}." for name in _MASKS.get(maker, ()) if name in os.environ]
        causes = dict.fromkeys(filter(None, (mismatch(card, cards) for card in own)))
        warnings.append(f"{subject} ({names}). {' '.join([*masks, *causes]) or advice[kind]}")
    return warnings


def mismatch(card: Card, cards: Sequence[Card]) -> str:
    """Return why the installed torch or the driver does not fit one of the cards, with the mend, or else nothing."""
    installed = _installed_build()
    if card.maker == "Apple" or installed.drives(card):
        return ""
    best = best_build(cards, installed)
    if best.drives(card):
        it = f"With compute capability {card.architecture / 10} and driver {card.driver}, it" if card.driver else "It"
        return (
            f"{it} needs torch's build {best.name}, and this is {installed.name}. To change: {reinstall_torch(best)}."
        )
    if other := next((build for build in BUILDS if build.drives(card)), None):
        return (
            f"It needs torch's build {other.name}, and a better card here needs {best.name}. "
            f"To use both, run a worker from a second install, with {reinstall_torch(other)}."
        )
    if card.maker == "AMD":
        if sys.platform == "win32" or Path("/dev/dxg").exists():
            return f"On Windows, it works through DirectML. {environment_for('directml')}"
        return (
            "torch's ROCm build has no code for it. It may still work with HSA_OVERRIDE_GFX_VERSION set to 10.3.0 "
            f"(RX 6000) or 11.0.0 (RX 7000), and that build: {reinstall_torch(ROCM)}."
        )
    if not card.driver:
        return (
            f"`nvidia-smi` does not list it. Install NVIDIA's driver {CUDA_13.oldest_driver} or later, and restart "
            "the machine. A container must also be given the card."
        )
    if needed := next((build for build in (CUDA_12, CUDA_13) if build.has_code_for(card)), None):
        return (
            f"It needs NVIDIA's driver {needed.oldest_driver} or later, and this is {card.driver}. Update the driver."
        )
    return f"No build of this torch has code for compute capability {card.architecture / 10}."


def _installed_build() -> Build:
    """Return the known build that is most like this torch."""
    if torch.version.hip:
        return ROCM
    if torch.version.cuda:
        return CUDA_13 if int(torch.version.cuda.partition(".")[0]) >= 13 else CUDA_12
    return XPU if getattr(torch.version, "xpu", None) else CPU
