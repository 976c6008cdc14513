"""Choose the package index whose build of torch fits this machine's cards and their driver."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "core"))  # which is not installed yet

from traindock_core.host.graphics_cards import Card, graphics_cards
from traindock_core.host.torch_builds import BUILDS, CPU, CUDA_13, Build, best_build

__all__ = ["USUAL_INDEX", "answers", "describe", "fitting_index", "graphics_cards"]

USUAL_INDEX = "pip"  # whichever pip is set to use
_SECONDS_TO_ANSWER = 4


def fitting_index(cards: Sequence[Card], installed: str) -> str:
    """Return the index to take torch from. That of the `installed` one stays, unless another drives more cards."""
    best = best_build(cards, _build_at(installed) or CPU)
    return USUAL_INDEX if best is _build_at(USUAL_INDEX) else best.index


def describe(index: str) -> str:
    """Return what a download of torch from an index brings."""
    if build := _build_at(index):
        return f"torch's build {build.name}, about {build.size}"
    return "torch from TRAINDOCK_TORCH_INDEX: about 200 MB for a CPU build, and some gigabytes for a GPU's"


def _build_at(index: str) -> Build | None:
    if index == USUAL_INDEX:  # on a Mac, its build also drives the GPU
        return CUDA_13 if sys.platform == "linux" else CPU
    return next((build for build in BUILDS if build.index == index), None)


def answers(url: str) -> bool:
    """Return whether a page answers within a few seconds. A child asks, as no timeout covers looking up a name."""
    command = [sys.executable, "-c", "import sys, urllib.request; urllib.request.urlopen(sys.argv[1])", url]
    try:
        return subprocess.call(command, stderr=subprocess.DEVNULL, timeout=_SECONDS_TO_ANSWER) == 0
    except subprocess.TimeoutExpired:
        return False
