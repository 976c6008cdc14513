"""List the graphics cards that the system shows, whether or not any library can use them.

`./run` asks before it has installed anything, so this needs only the standard library.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_MAKERS = {"10de": "NVIDIA", "1002": "AMD", "8086": "Intel"}
_DISPLAY_CLASS = "0x03"
_INTEL_DISCRETE = ("56", "e2", "0bd")  # how the PCI ids of Arc A, Arc B and Max begin
_AMD_DISCRETE_BYTES = 3 << 30  # integrated Radeons set aside less
_WSL_PROGRAMS = "/usr/lib/wsl/lib"  # which is on the PATH only of a login shell
_SECONDS_TO_ANSWER = 30


@dataclass(frozen=True)
class Card:
    """A graphics card, with what its driver tells of it."""

    name: str
    maker: str
    is_worth_using: bool = True  # Intel's and AMD's integrated graphics are not
    architecture: int = 0  # 86 for compute capability 8.6, and 110001 for AMD's gfx1101
    driver: int = 0  # the major version of NVIDIA's


def graphics_cards(sysfs: Path = Path("/sys")) -> list[Card]:
    """Return this machine's graphics cards, on Linux, WSL, Windows or macOS."""
    if sys.platform == "darwin":
        return [Card("Apple GPU", "Apple")] if platform.machine() == "arm64" else []
    shown = _windows_cards() if sys.platform == "win32" or Path("/dev/dxg").exists() else _pci_cards(sysfs)
    driven = _nvidia_cards()
    return driven + [card for card in shown if not (driven and card.maker == "NVIDIA")]


def _nvidia_cards() -> list[Card]:
    listing = _output_of("nvidia-smi", "--query-gpu=name,compute_cap,driver_version", "--format=csv,noheader")
    return [
        Card(name, "NVIDIA", architecture=int(major + minor), driver=int(driver))
        for name, major, minor, driver in re.findall(r"^(.+), (\d+)\.(\d), (\d+)\.", listing, re.MULTILINE)
    ]


def _pci_cards(sysfs: Path) -> list[Card]:
    cards = []
    for slot in sorted(sysfs.glob("bus/pci/devices/*")):
        if not _read(slot / "class").startswith(_DISPLAY_CLASS):
            continue
        vendor, model = (_read(slot / name).removeprefix("0x") for name in ("vendor", "device"))
        maker = _MAKERS.get(vendor, "")
        name = f"{maker} {model} at {slot.name}"
        if maker == "AMD":
            is_discrete = int(_read(slot / "mem_info_vram_total") or 0) >= _AMD_DISCRETE_BYTES
            cards.append(Card(name, maker, is_discrete, _amd_architecture(sysfs, int(model, 16))))
        elif maker:
            cards.append(Card(name, maker, maker == "NVIDIA" or model.startswith(_INTEL_DISCRETE)))
    return cards


def _amd_architecture(sysfs: Path, model: int) -> int:
    for node in sysfs.glob("class/kfd/kfd/topology/nodes/*/properties"):
        properties = dict(re.findall(r"(\w+) (\d+)", _read(node)))
        if properties.get("device_id") == str(model):
            return int(properties.get("gfx_target_version", 0))
    return 0


def _windows_cards() -> list[Card]:
    query = "Get-CimInstance Win32_VideoController | ForEach-Object { $_.PNPDeviceID + ' ' + $_.Name }"
    listing = _output_of("powershell.exe", "-NoProfile", "-Command", query)
    cards = []
    for vendor, model, name in re.findall(r"VEN_(\w{4})&DEV_(\w{4})\S* (.*\S)", listing):
        if maker := _MAKERS.get(vendor.lower()):
            is_discrete = {
                "NVIDIA": True,
                "AMD": not name.endswith("Graphics"),
                "Intel": model.lower().startswith(_INTEL_DISCRETE),
            }
            cards.append(Card(name, maker, is_discrete[maker]))
    return cards


def _read(file: Path) -> str:
    with suppress(OSError):
        return file.read_text().strip()
    return ""


def _output_of(program: str, *arguments: str) -> str:
    """Return what a program prints, or nothing if it is missing or hangs. One broken card makes nvidia-smi fail."""
    if found := shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), _WSL_PROGRAMS])):
        with suppress(OSError, subprocess.TimeoutExpired):
            return subprocess.run(
                [found, *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_SECONDS_TO_ANSWER,
            ).stdout
    return ""
