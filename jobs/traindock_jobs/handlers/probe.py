"""Answer questions about devices in a child process, so that the parent never loads a framework."""

import warnings
from contextlib import ExitStack, suppress
from dataclasses import replace
from importlib.util import find_spec

from filelock import Timeout

from traindock_core.entities.hardware import WorkerCapabilities
from traindock_core.host.graphics_cards import graphics_cards
from traindock_core.process.handlers import Survey, Target
from traindock_core.process.messages import Send
from traindock_core.settings import Settings

from ..comparing import runtimes
from ..comparing import self_test as testing
from ..comparing.benchmark import training_rate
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


def benchmark(target: Target, send: Send) -> dict[str, float]:
    """Return the images a second at which a device trains, in fp32 and in its best precision."""
    settings = Settings.from_env()
    engine = runtimes.open_engine(target, settings.threads)
    precisions = dict.fromkeys(("fp32", str(engine.describe().best_precision.value)))
    return {precision: training_rate(engine, precision, settings.weights_dir) for precision in precisions}


def survey(order: None, send: Send) -> Survey:
    """Return the devices that torch finds, and why it does not find the others."""
    from ..devices import KINDS
    from ..devices.unused_cards import KIND_OF_MAKER, unused_cards

    found, advice = {}, {}
    for name, kind in KINDS.items():
        with warnings.catch_warnings(record=True) as said:  # torch gives a driver's refusal only as a warning
            found[name] = kind.discover()
        causes = (f"torch says: {str(one.message).partition(' (Triggered internally')[0]} " for one in said)
        advice[name] = "".join(causes) + kind.advice()
    devices = [device for own in found.values() for device in own]
    cards = graphics_cards()
    present = {KIND_OF_MAKER[card.maker] for card in cards if card.is_worth_using}  # whose warnings have the mend
    return Survey(
        devices=devices,
        absent={name: advice[name] for name in KINDS if not found[name] and name not in present},
        unused_cards=unused_cards(cards, devices, advice),
    )
