"""One module for each kind of device. Training code asks a `Device`, and never tests its name."""

from traindock_core.errors import Invalid

from .cpu import Cpu
from .cuda import Cuda
from .directml import DirectMl
from .interface import Device, Runtime
from .mps import Mps
from .xpu import Xpu

__all__ = ["KINDS", "Device", "discover", "open_device"]

KINDS: dict[str, type[Device]] = {kind.kind: kind for kind in (Cuda, Xpu, DirectMl, Mps, Cpu)}
_IPEX_KINDS = ("xpu", "cpu")


def discover(runtime: str = "torch") -> list[str]:
    _runtime(runtime)
    return [id for name in (_IPEX_KINDS if runtime == "ipex" else KINDS) for id in KINDS[name].discover()]


def open_device(id: str, threads: int | None = None, runtime: str = "torch") -> Device:
    """Set this process up to compute on a device. A bare kind means its first."""
    kind = id.partition(":")[0]
    found = discover(runtime)
    if not (chosen := next((one for one in found if id in (one, one.partition(":")[0])), None)):
        advice = KINDS[kind].advice() if kind in KINDS and not KINDS[kind].discover() else ""
        message = f"This machine has no device {id!r} that {runtime} can use. It has: {', '.join(found)}. {advice}"
        raise Invalid("no_such_device", message.strip())
    return KINDS[kind](int(chosen.partition(":")[2] or 0), threads, _runtime(runtime))


def _runtime(name: str) -> Runtime:
    if name == "ipex":
        from .ipex import Ipex

        return Ipex()
    return Runtime()
