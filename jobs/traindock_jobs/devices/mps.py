"""Apple's GPUs."""

import platform
import sys

import psutil
import torch

from traindock_core.entities.spec import Choice

from .interface import Runtime
from .sampled import SampledDevice

_OUT_OF_MEMORY = ("MPS backend out of memory", "Invalid buffer size")


class Mps(SampledDevice):
    kind = "mps"
    channels_last = False  # its backward pass takes views that fail in that layout
    fused_optimizer = False

    def __init__(self, index: int, threads: int | None, runtime: Runtime) -> None:
        super().__init__(index, threads, runtime)
        self.target = torch.device("mps")
        self.name = getattr(torch.backends.mps, "get_name", lambda: "Apple GPU")()
        self.memory_bytes = getattr(torch.mps, "recommended_max_memory", lambda: psutil.virtual_memory().total)()
        self.versions["macos"] = platform.mac_ver()[0]
        # Otherwise autocast turns itself off with only a warning. fp16's gradient scaler needs float64.
        has_bf16 = torch.__version__ >= "2.6" and torch.backends.mps.is_macos_or_newer(14, 0)
        self.precisions = ("fp32", "bf16") if has_bf16 else ("fp32",)

    @classmethod
    def discover(cls) -> list[str]:
        return ["mps:0"] if torch.backends.mps.is_available() else []

    @classmethod
    def advice(cls) -> str:
        if sys.platform != "darwin":
            return "It needs a Mac with Apple silicon, and a worker outside any container."
        return "It needs macOS 14 or later and an arm64 Python, not one under Rosetta: `brew install python`."

    def mend(self, error: BaseException) -> str:
        return "Update macOS, and then torch: `pip install --upgrade torch torchvision`."

    def best_precision(self) -> Choice:
        return Choice("fp32", "Apple's GPUs gain little from half precision")

    def memory_once_idle(self) -> int:
        torch.mps.synchronize()
        return torch.mps.driver_allocated_memory()

    def is_out_of_memory(self, error: BaseException) -> bool:
        return any(words in str(error) for words in _OUT_OF_MEMORY)
