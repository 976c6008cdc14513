"""One module for each kind of device. Training code asks a `Device`, and never tests its name."""

from traindock_core.errors import Invalid

from .cpu import Cpu
from .cuda import Cuda
from .interface import Device

__all__ = ["KINDS", "Device", "discover", "open_device"]

KINDS: dict[str, type[Device]] = {kind.kind: kind for kind in (Cuda, Cpu)}


def discover() -> list[str]:
    return [id for kind in KINDS.values() for id in kind.discover()]


def open_device(id: str, threads: int | None = None) -> Device:
    """Set this process up to compute on a device. A bare kind means its first."""
    kind, _, index = id.partition(":")
    found = KINDS[kind].discover() if kind in KINDS else []
    if id not in found and not (found and id == kind):
        advice = KINDS[kind].advice() if kind in KINDS and not found else ""
        message = f"This machine has no usable device {id!r}. It has: {', '.join(discover())}. {advice}"
        raise Invalid("no_such_device", message.strip())
    return KINDS[kind](int(index or 0), threads)
