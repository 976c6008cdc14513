"""List the runtimes, and import each one only when it is asked for."""

import importlib
import importlib.util
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, cast

from traindock_core.errors import Invalid
from traindock_core.process.handlers import Target

from ..installing import environment_for
from .interface import Engine

# The environment of the runtime tensorflow-directml is inside this one.
DIRECTML_FOLDER = Path(sys.prefix, "tensorflow-directml")
DIRECTML_PYTHON = DIRECTML_FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


class EngineModule(Protocol):
    """The functions that each runtime's engine module defines."""

    def discover(self, runtime: str) -> list[str]:
        """Return the ids of the devices that the runtime can use, accelerators first."""

    def open_engine(self, target: Target, threads: int | None) -> Engine:
        """Set the runtime up on the target's device, and return its engine."""


@dataclass(frozen=True)
class _Runtime:
    library: str | Path  # a module here, or the Python of another environment
    module: str
    preload: tuple[str, ...] = ()  # more that its jobs will need, and that is slow to import


_TRAINER = ("traindock_jobs.handlers.train", "onnx", "onnxruntime", "torch.onnx")  # the last three for its export
RUNTIMES = {
    "torch": _Runtime("torch", "torch_engine", _TRAINER),
    "ipex": _Runtime("intel_extension_for_pytorch", "torch_engine", (*_TRAINER, "traindock_jobs.devices.ipex")),
    "tensorflow": _Runtime("tensorflow", "tensorflow_engine"),
    "tensorflow-directml": _Runtime(DIRECTML_PYTHON, "tensorflow_directml_engine"),
    "mindspore": _Runtime("mindspore", "mindspore_engine"),
}


def is_installed(runtime: str) -> bool:
    """Return whether the runtime's library is installed, without importing it."""
    library = RUNTIMES[runtime].library
    return library.exists() if isinstance(library, Path) else importlib.util.find_spec(library) is not None


def modules_of(runtime: str) -> tuple[str, ...]:
    """Return the modules to preload for a runtime, its engine first. Raise `Invalid` if it is unknown or missing."""
    if runtime not in RUNTIMES:
        raise Invalid("runtime_unavailable", f"There is no runtime {runtime!r}. Allowed: {', '.join(RUNTIMES)}.")
    if not is_installed(runtime):
        raise Invalid("runtime_unavailable", f"The runtime {runtime} is not installed. {environment_for(runtime)}")
    return f"{__package__}.{RUNTIMES[runtime].module}", *RUNTIMES[runtime].preload


def load(runtime: str) -> EngineModule:
    """Import a runtime's engine module."""
    return cast(EngineModule, importlib.import_module(modules_of(runtime)[0]))


def open_engine(target: Target, threads: int | None) -> Engine:
    """Import the target's runtime, and return its engine on the target's device."""
    return load(target.runtime).open_engine(target, threads)
