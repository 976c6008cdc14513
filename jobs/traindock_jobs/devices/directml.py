"""Any DirectX 12 card, on Windows or under WSL 2, through torch-directml."""

import importlib
import importlib.util
import sys
from typing import Any

import torch

from traindock_core.entities.spec import Choice

from ..installing import environment_for
from .interface import Runtime
from .sampled import SampledDevice

_OUT_OF_MEMORY = ("not enough GPU video memory", "DML allocator out of memory", "OOM when allocating")
_SOFTWARE = "Microsoft Basic Render Driver"
_TILE_MB = 64


class DirectMl(SampledDevice):
    kind = "directml"
    precisions = ("fp32",)  # it has no autocast
    memory_bytes = None
    channels_last = False
    fused_optimizer = False
    has_lerp = False

    def __init__(self, index: int, threads: int | None, runtime: Runtime) -> None:
        super().__init__(index, threads, runtime)
        self._api, self._index = _library(), index
        self.target = self._api.device(index)
        self.name = _name(index)
        self._pulse = torch.zeros(1).to(self.target)

    @classmethod
    def discover(cls) -> list[str]:
        try:
            count = _library().device_count()
        except (ImportError, OSError, RuntimeError):
            return []
        return [f"directml:{i}" for i in range(count) if _name(i) != _SOFTWARE]

    @classmethod
    def advice(cls) -> str:
        if not importlib.util.find_spec("torch_directml"):
            return f"It needs Windows or WSL 2, with Python 3.11. {environment_for('directml')}"
        if sys.platform == "win32":
            return "Install the card's own driver, and check that `dxdiag` shows DirectX 12."
        return "On Linux it works only under WSL 2. In a container there, pass /dev/dxg and mount /usr/lib/wsl."

    def mend(self, error: BaseException) -> str:
        return "Update the card's driver. If the machine has two cards, try the other: `traindock-worker doctor`."

    def best_precision(self) -> Choice:
        return Choice("fp32", "DirectML has no mixed precision")

    def memory_once_idle(self) -> int:
        # It has no call that waits, but its one queue runs in order, so reading a new value back waits for all.
        (self._pulse + 1).item()
        return int(sum(self._api.gpu_memory(self._index, _TILE_MB)) * (_TILE_MB << 20))  # each tile's share in use

    def is_out_of_memory(self, error: BaseException) -> bool:
        return any(words in str(error) for words in _OUT_OF_MEMORY)


def _library() -> Any:
    return importlib.import_module("torch_directml")


def _name(index: int) -> str:
    return str(_library().device_name(index)).rstrip("\0 ")  # it comes with its terminator
