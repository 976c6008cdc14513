"""`traindock-worker doctor` says what this machine has, what it lacks, and how to fix that."""

import platform
import shutil
import textwrap
from importlib.util import find_spec

from traindock_core.entities.hardware import WorkerCapabilities
from traindock_core.errors import TraindockError
from traindock_core.process import handlers
from traindock_core.process.supervision import run_in_child
from traindock_core.settings import Settings

from ..comparing.runtimes import RUNTIMES, is_installed
from ..installing import environment_for
from .graphics_cards import graphics_cards


def examine(settings: Settings) -> bool:
    """Test every device with every installed runtime, print the findings, and return whether all of them work."""
    print(f"{platform.system()} {platform.release()} on {platform.machine()}, Python {platform.python_version()}")
    cards = graphics_cards()
    print(f"Graphics cards that the system shows: {', '.join(card.name for card in cards) or 'none'}\n")
    healthy = [_examine_runtime(runtime, settings) for runtime in RUNTIMES if is_installed(runtime)]
    try:
        absent = run_in_child(handlers.SURVEY, None, settings)
    except TraindockError:  # which torch's own line has told
        absent = {}
    for kind, advice in absent.items():
        # A card that another kind already drives needs nothing more.
        idle = [card.name for card in cards if card.kinds[0] == kind and set(card.kinds) <= set(absent)]
        _print_finding(
            "MISSING" if idle else "absent", kind, f"{idle[0]} is not being used. {advice}" if idle else advice
        )
    for runtime in RUNTIMES:
        if not is_installed(runtime):
            _print_finding("absent", f"runtime {runtime}", environment_for(runtime))
    if not (find_spec("openvino") and find_spec("nncf")):
        _print_finding("absent", "OpenVINO", 'It is needed to optimize and profile models: `pip install ".[deploy]"`.')
    return all(healthy)


def _examine_runtime(runtime: str, settings: Settings) -> bool:
    try:
        devices = run_in_child(handlers.DISCOVER, runtime, settings)
    except TraindockError as error:
        _print_finding("FAILED", f"runtime {runtime}", error.message)
        return False
    healthy = True
    for id in devices:
        try:
            offer = run_in_child(handlers.SELF_TEST, handlers.Target(id, runtime), settings)
        except TraindockError as error:
            healthy = False
            _print_finding("FAILED", f"{id} with {runtime}", error.message)
        else:
            _print_finding("works", f"{id} with {runtime}", _describe_offer(offer, runtime))
    return healthy


def _describe_offer(offer: WorkerCapabilities, runtime: str) -> str:
    device, speed = offer.device, offer.speed
    memory = f", {device.memory_bytes / 1e9:.0f} GB" if device.memory_bytes else ""
    libraries = ", ".join(
        f"{name} {device.versions[name]}" for name in ("torch", "tensorflow", "mindspore") if name in device.versions
    )
    rates = f"trains at {speed.training_gflops:,.0f} GFLOP/s and multiplies at {1000 * speed.matrix_tflops:,.0f}"
    inference = f" OpenVINO has {', '.join(offer.inference_devices)}." if offer.inference_devices else ""
    options = f"--device {device.id}" + ("" if runtime == "torch" else f" --runtime {runtime}")
    return (
        f"{device.name}{memory}; {libraries}; offers {', '.join(device.precisions)}. "
        f"In {device.best_precision.value}, it {rates}.{inference} Start it with `traindock-worker {options}`."
    )


def _print_finding(verdict: str, subject: str, detail: str) -> None:
    """Print one finding. Commands in backticks get lines of their own, so that they can be copied."""
    print(f"{verdict:<8}{subject}", flush=True)
    width = max(40, min(120, shutil.get_terminal_size().columns) - 8)
    for number, part in enumerate(detail.split("`")):
        lines = [f"    {part}"] if number % 2 else textwrap.wrap(part.lstrip(".,; "), width, break_on_hyphens=False)
        for line in lines:
            print(f"{'':8}{line}", flush=True)
