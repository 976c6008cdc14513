"""Choose PyTorch's CPU build where the usual one, with 3 GB of NVIDIA's libraries, would be of no use."""

import shutil
import subprocess
import sys
from pathlib import Path

CPU_INDEX = "https://download.pytorch.org/whl/cpu"
USUAL_INDEX = "pip"  # whichever pip is set to use
_SECONDS_TO_ANSWER = 4
_DRIVER_FILES = ("/proc/driver/nvidia/version", "/dev/nvidiactl", "/usr/lib/wsl/lib/libcuda.so.1")


def default_index() -> str:
    """Return the index of the CPU build if there is no NVIDIA driver and that index answers. Else return nothing."""
    # On other systems, the usual build has no NVIDIA libraries.
    is_wasted = sys.platform == "linux" and not has_nvidia_driver()
    return CPU_INDEX if is_wasted and answers(f"{CPU_INDEX}/torch/") else ""


def has_nvidia_driver() -> bool:
    """Return whether this Linux has NVIDIA's driver, itself or through WSL."""
    return bool(shutil.which("nvidia-smi")) or any(Path(file).exists() for file in _DRIVER_FILES)


def answers(url: str) -> bool:
    """Return whether a page answers within a few seconds. A child asks, as no timeout covers looking up a name."""
    command = [sys.executable, "-c", "import sys, urllib.request; urllib.request.urlopen(sys.argv[1])", url]
    try:
        return subprocess.call(command, stderr=subprocess.DEVNULL, timeout=_SECONDS_TO_ANSWER) == 0
    except subprocess.TimeoutExpired:
        return False
