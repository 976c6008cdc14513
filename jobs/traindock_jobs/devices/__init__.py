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


def discover(runtime: str = "torch") -> list[str]:
    _runtime(runtime)
    return [id for name in _kinds(runtime) for id in KINDS[name].discover()]


def open_device(id: str, threads: int | None = None, runtime: str = "torch") -> Device:
    """Set this process up to compute on a device. A bare kind means its first."""
    kind = id.partition(":")[0]
    # No other kind's library is loaded: torch-directml with no card aborts the process at its first backward pass.
    found = KINDS[kind].discover() if kind in _kinds(runtime) else []
    if not (chosen := next((one for one in found if id in (one, kind)), None)):
        advice = KINDS[kind].advice() if kind in _kinds(runtime) and not found else ""
        here = ", ".join(discover(runtime))
        message = f"This machine has no device {id!r} that {runtime} can use. It has: {here}. {advice}"
        raise Invalid("no_such_device", message.strip())
    return KINDS[kind](int(chosen.partition(":")[2] or 0), threads, _runtime(runtime))


def _kinds(runtime: str) -> tuple[str, ...]:
    return ("xpu", "cpu") if runtime == "ipex" else tuple(KINDS)


def _runtime(name: str) -> Runtime:
    if name == "ipex":
        from .ipex import Ipex

        return Ipex()
    return Runtime()
