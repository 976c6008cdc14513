"""Answer questions about devices in a child process, so that the parent never loads a framework."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib.util import find_spec

from filelock import Timeout

from traindock_core.entities.hardware import WorkerCapabilities
from traindock_core.process.handlers import Target
from traindock_core.process.messages import Send
from traindock_core.settings import Settings

from ..comparing import runtimes
from ..comparing import self_test as testing
from ..locks import device_lock, hardware_id

_PATIENCE_SECONDS = 15


def discover(runtime: str, send: Send) -> list[str]:
    """Return the ids of the devices that a runtime can use on this machine."""
    return runtimes.load(runtime).discover(runtime)


def self_test(target: Target, send: Send) -> WorkerCapabilities:
    """Test a device and measure its speed, and return what a worker can offer with it."""
    settings = Settings.from_env()
    engine = runtimes.open_engine(target, settings.threads)
    with ExitStack() as turn:
        # Workers that start together take turns. Another's long job only makes this one seem slow.
        with suppress(Timeout):
            turn.enter_context(device_lock(settings.lock_dir, engine.physical_id).acquire(_PATIENCE_SECONDS))
        speed = testing.self_test(engine)
    hardware = hardware_id(settings.lock_dir, engine.physical_id)
    offer = WorkerCapabilities(device=engine.describe(), runtimes=(target.runtime,), hardware=hardware, speed=speed)
    if target.runtime == "torch" and find_spec("openvino") and find_spec("nncf"):
        from ..exports.openvino import inference_devices

        return replace(offer, runtimes=("torch", "openvino"), inference_devices=inference_devices())
    return offer


def survey(order: None, send: Send) -> dict[str, str]:
    """Return advice for each kind of device of which torch finds none."""
    from ..devices import KINDS

    return {name: kind.advice() for name, kind in KINDS.items() if not kind.discover()}
