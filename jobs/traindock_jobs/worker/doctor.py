"""`traindock-worker doctor` says what this machine has, what it lacks, and how to fix that."""

import platform
import shutil
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec

from traindock_core.entities.hardware import WorkerCapabilities
from traindock_core.errors import TraindockError
from traindock_core.host.graphics_cards import graphics_cards
from traindock_core.process import handlers
from traindock_core.process.supervision import run_in_child
from traindock_core.settings import Settings

from ..comparing.runtimes import RUNTIMES, is_installed
from ..installing import environment_for


@dataclass(frozen=True)
class Finding:
    """One verdict of the doctor's. That of a device which works has its `offer`."""

    verdict: str  # works, FAILED, UNUSED or absent
    subject: str
    detail: str
    offer: WorkerCapabilities | None = None

    @property
    def is_problem(self) -> bool:
        return self.verdict in ("FAILED", "UNUSED")


def describe_system() -> str:
    """Return the operating system, the architecture and Python's version."""
    return f"{platform.system()} {platform.release()} on {platform.machine()}, Python {platform.python_version()}"


def examine(settings: Settings) -> list[Finding]:
    """Test every device with every installed runtime. Print each finding as it is made, and return them all."""
    cards = ", ".join(card.name for card in graphics_cards()) or "none"
    print(f"{describe_system()}\nGraphics cards that the system shows: {cards}\n")
    findings = []
    for finding in _findings(settings):
        _print(finding)
        findings.append(finding)
    return findings


def _findings(settings: Settings) -> Iterator[Finding]:
    for runtime in filter(is_installed, RUNTIMES):
        yield from _examine_runtime(runtime, settings)
    with suppress(TraindockError):  # which torch's own line has told
        survey = run_in_child(handlers.SURVEY, None, settings)
        # These runtimes' environments have torch's CPU build on purpose.
        if not any(map(is_installed, ("ipex", "tensorflow", "mindspore"))):
            yield from (Finding("UNUSED", "a graphics card", warning) for warning in survey.unused_cards)
        yield from (Finding("absent", kind, advice) for kind, advice in survey.absent.items())
    for runtime in RUNTIMES:
        if not is_installed(runtime):
            yield Finding("absent", f"runtime {runtime}", environment_for(runtime))
    if not (find_spec("openvino") and find_spec("nncf")):
        yield Finding("absent", "OpenVINO", 'It is needed to optimize and profile models: `pip install ".[deploy]"`.')


def _examine_runtime(runtime: str, settings: Settings) -> Iterator[Finding]:
    try:
        devices = run_in_child(handlers.DISCOVER, runtime, settings)
    except TraindockError as error:
        yield Finding("FAILED", f"runtime {runtime}", error.message)
        return
    for id in devices:
        try:
            offer = run_in_child(handlers.SELF_TEST, handlers.Target(id, runtime), settings)
        except TraindockError as error:
            yield Finding("FAILED", f"{id} with {runtime}", error.message)
        else:
            yield Finding("works", f"{id} with {runtime}", _describe_offer(offer, runtime), offer)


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


def _print(finding: Finding) -> None:
    """Print one finding. Commands in backticks get lines of their own, so that they can be copied."""
    print(f"{finding.verdict:<8}{finding.subject}", flush=True)
    width = max(40, min(120, shutil.get_terminal_size().columns) - 8)
    for number, part in enumerate(finding.detail.split("`")):
        lines = [f"    {part}"] if number % 2 else textwrap.wrap(part.lstrip(".,; "), width, break_on_hyphens=False)
        for line in lines:
            print(f"{'':8}{line}", flush=True)
