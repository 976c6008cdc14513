"""Run the Keras engine in a second process, as DirectML's plugin needs Python 3.10 and TensorFlow 2.10."""

from contextlib import closing

from traindock_core.errors import Invalid
from traindock_core.process.handlers import Target

from .keras_engine import KerasEngine, device_ids
from .remote_module import RemoteError, RemoteModule
from .runtimes import DIRECTML_PYTHON

_MODULE = "standalone.tensorflow_calls"
_NEEDS = "A card needs its maker's driver with DirectX 12, on Windows or under WSL 2."


def discover(runtime: str) -> list[str]:
    """Return the ids of the devices that the plugin can use, cards first. It leaves out software adapters."""
    with closing(RemoteModule(DIRECTML_PYTHON, _MODULE)) as remote:
        return device_ids("directml", remote.calls.count_cards())


def open_engine(target: Target, threads: int | None) -> "TensorFlowDirectMlEngine":
    """Start TensorFlow on the target's device, and return its engine."""
    remote = RemoteModule(DIRECTML_PYTHON, _MODULE)
    try:
        return TensorFlowDirectMlEngine(target, threads, remote)
    except Invalid as error:
        remote.close()
        raise Invalid(error.code, f"{error.message} {_NEEDS}") from error


class TensorFlowDirectMlEngine(KerasEngine):
    """Implements `Engine` with TensorFlow and its DirectML plugin, on a CPU or one card."""

    def __init__(self, target: Target, threads: int | None, remote: RemoteModule) -> None:
        super().__init__(target, threads, remote.calls, "directml", ["tensorflow-directml-plugin"])
        remote.calls.forbid_fallback()
        self._remote = remote
        if self.id != "cpu":
            self.name = f"DirectML card {self.index}"  # TensorFlow gives the plugin's name in place of the card's

    def clock(self) -> float:
        return self._remote.clock()

    def is_out_of_memory(self, error: BaseException) -> bool:
        kind = error.kind if isinstance(error, RemoteError) else type(error).__name__
        return kind in ("ResourceExhaustedError", "MemoryError")

    def mend(self, error: BaseException) -> str:
        return super().mend(error) if self.id == "cpu" else "Update the card's driver."
