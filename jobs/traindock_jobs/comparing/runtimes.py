"""The runtimes, each loaded only when it is asked for."""

import importlib
import importlib.util
from dataclasses import dataclass
from typing import Protocol, cast

from traindock_core.errors import Invalid
from traindock_core.process.tasks import Target

from ..installing import environment_for
from .interface import Engine


class EngineModule(Protocol):
    def discover(self, runtime: str) -> list[str]: ...

    def open_engine(self, target: Target, threads: int | None) -> Engine: ...


@dataclass(frozen=True)
class _Runtime:
    library: str
    module: str
    preload: tuple[str, ...] = ()  # more that its jobs will need, and that is slow to import


_TRAINER = "traindock_jobs.tasks.train"
RUNTIMES = {
    "torch": _Runtime("torch", "torch_engine", (_TRAINER,)),
    "ipex": _Runtime("intel_extension_for_pytorch", "torch_engine", (_TRAINER, "traindock_jobs.devices.ipex")),
    "tensorflow": _Runtime("tensorflow", "tensorflow_engine"),
    "mindspore": _Runtime("mindspore", "mindspore_engine"),
}


def is_installed(runtime: str) -> bool:
    return importlib.util.find_spec(RUNTIMES[runtime].library) is not None


def modules_of(runtime: str) -> tuple[str, ...]:
    return f"{__package__}.{RUNTIMES[runtime].module}", *RUNTIMES[runtime].preload


def load(runtime: str) -> EngineModule:
    if runtime not in RUNTIMES:
        raise Invalid("runtime_unavailable", f"There is no runtime {runtime!r}. Allowed: {', '.join(RUNTIMES)}.")
    if not is_installed(runtime):
        raise Invalid("runtime_unavailable", f"The runtime {runtime} is not installed. {environment_for(runtime)}")
    return cast(EngineModule, importlib.import_module(modules_of(runtime)[0]))


def open_engine(target: Target, threads: int | None) -> Engine:
    return load(target.runtime).open_engine(target, threads)
