"""List the graphics cards that the operating system shows, whether or not any library can use them."""

import platform
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_PCI_VENDORS = {"0x10de": "NVIDIA", "0x1002": "AMD", "0x8086": "Intel"}
_DISPLAY_CLASS = "0x03"


@dataclass(frozen=True)
class Card:
    """A graphics card, and the kinds of device, such as `cuda`, that can drive it."""

    name: str
    kinds: tuple[str, ...]  # the best first


def graphics_cards() -> list[Card]:
    """Return this machine's graphics cards, on Linux, WSL, Windows or macOS."""
    if sys.platform == "darwin":
        return [Card("Apple GPU", ("mps",))] if platform.machine() == "arm64" else []
    if sys.platform == "win32":
        kinds = {"NVIDIA": ("cuda", "directml"), "Arc": ("xpu", "directml")}
        return [
            Card(name, next((them for word, them in kinds.items() if word in name), ("directml",)))
            for name in _windows_adapters()
        ]
    under_wsl = [Card("the Windows host's, through WSL", ("directml", "cuda", "xpu"))] * Path("/dev/dxg").exists()
    return pci_cards(Path("/sys/bus/pci/devices")) + under_wsl


def pci_cards(folder: Path) -> list[Card]:
    """Return the NVIDIA, AMD and Intel cards in a sysfs folder of PCI devices."""
    cards = []
    for slot in sorted(folder.glob("*")):
        with suppress(OSError):
            kind, vendor, model = ((slot / name).read_text().strip() for name in ("class", "vendor", "device"))
            if kind.startswith(_DISPLAY_CLASS) and (maker := _PCI_VENDORS.get(vendor)):
                cards.append(Card(f"{maker} {model} at {slot.name}", ("xpu" if maker == "Intel" else "cuda",)))
    return cards


def _windows_adapters() -> list[str]:
    command = ["powershell", "-NoProfile", "-Command", "(Get-CimInstance Win32_VideoController).Name"]
    try:
        listing = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [name for name in map(str.strip, listing.splitlines()) if name and not name.startswith("Microsoft")]
