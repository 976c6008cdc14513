"""One module for each kind of device. Training code asks a `Device`, and never tests its name."""

from traindock_core.errors import Invalid
from traindock_core.host.graphics_cards import graphics_cards

from .cpu import Cpu
from .cuda import Cuda
from .directml import DirectMl
from .interface import Device, Runtime
from .mps import Mps
from .unused_cards import KIND_OF_MAKER, mismatch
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
        advice = _advice(kind) if kind in _kinds(runtime) and not found else ""
        here = ", ".join(discover(runtime))
        message = f"This machine has no device {id!r} that {runtime} can use. It has: {here}. {advice}"
        raise Invalid("no_such_device", message.strip())
    return KINDS[kind](int(chosen.partition(":")[2] or 0), threads, _runtime(runtime))


def _advice(kind: str) -> str:
    """Return what to do about a kind with no device: what is known against a card of that kind, if there is one."""
    cards = graphics_cards()
    causes = (mismatch(card, cards) for card in cards if card.is_worth_using and KIND_OF_MAKER[card.maker] == kind)
    return next(filter(None, causes), KINDS[kind].advice())


def _kinds(runtime: str) -> tuple[str, ...]:
    return ("xpu", "cpu") if runtime == "ipex" else tuple(KINDS)


def _runtime(name: str) -> Runtime:
    if name == "ipex":
        from .ipex import Ipex

        return Ipex()
    return Runtime()
