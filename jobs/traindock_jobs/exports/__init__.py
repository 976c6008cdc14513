"""Write and run models in the formats of `EXPORT_FORMATS`. Each has a module here, which is an `Exporter`."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import cast

from traindock_core.entities import EXPORT_FORMATS

from ..models.runners import Runner, TappedRunner, logits_from
from .interface import Exporter


def exporter_for(engine: str) -> Exporter:
    """Return the module of an engine's format. It is imported only now, as its libraries may not be installed."""
    return cast(Exporter, import_module(f"{__name__}.{EXPORT_FORMATS[engine].name}"))


def open_runner(folder: Path, engine: str, precision: str, outputs: str, threads: int, device: str = "CPU") -> Runner:
    """Return a runner for the model in the folder. `outputs` says what the model gives."""
    run = open_tapped_runner(folder, engine, precision, threads, device=device)
    return lambda inputs: logits_from(run(inputs)[0], outputs)


def open_tapped_runner(
    folder: Path, engine: str, precision: str, threads: int, taps: Sequence[str] = (), device: str = "CPU"
) -> TappedRunner:
    """Return a runner that gives the model's own output, and then the tensors that `taps` names."""
    return exporter_for(engine).load(folder / EXPORT_FORMATS[engine].files[0], precision, threads, taps, device)
