import platform
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from importlib.metadata import version
from typing import Any, ClassVar, Generic, TypeVar

import torch

from traindock_core import __version__
from traindock_core.cpus import usable_cores
from traindock_core.hardware import DeviceInfo
from traindock_core.spec import Choice

from .allocator import keep_freed_memory

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}

Mark = TypeVar("Mark")


class Clock(ABC, Generic[Mark]):
    """Time as the device sees it. Work may be queued, so a mark is set at once and read later."""

    @abstractmethod
    def mark(self) -> Mark: ...

    @abstractmethod
    def milliseconds(self, start: Mark, end: Mark) -> float:
        """Waits until the device has reached `end`."""


class Device(ABC):
    kind: ClassVar[str]
    is_accelerator: ClassVar[bool]
    channels_last: ClassVar[bool] = True
    fused_optimizer: ClassVar[bool] = True

    id: str
    target: torch.device
    clock: Clock[Any]

    def __init__(self, index: int, threads: int | None) -> None:
        self.threads = threads or usable_cores()
        torch.set_num_threads(self.threads)
        keep_freed_memory()

    @classmethod
    @abstractmethod
    def discover(cls) -> list[str]:
        """The ids of this kind's usable devices."""

    @classmethod
    def advice(cls) -> str:
        """What to do when none is found."""
        return ""

    @abstractmethod
    def describe(self) -> DeviceInfo: ...

    @property
    def physical_id(self) -> str:
        """The same in every process on this host that uses this piece of hardware."""
        return self.id

    @abstractmethod
    def best_precision(self) -> Choice: ...

    @abstractmethod
    def inference_batch_size(self, image_size: int) -> int: ...

    @abstractmethod
    def take_peak_memory(self) -> int:
        """The most bytes in use since the last call."""

    @abstractmethod
    def is_out_of_memory(self, error: BaseException) -> bool: ...

    def copy_in(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.target)

    def autocast(self, precision: str) -> AbstractContextManager[object]:
        if precision == "fp32":
            return nullcontext()
        return torch.autocast(self.target.type, dtype=DTYPES[precision])

    def grad_scaler(self, precision: str) -> torch.GradScaler:
        return torch.GradScaler(self.target.type, enabled=precision == "fp16")


def library_versions() -> dict[str, str]:
    return {
        "traindock": __version__,
        "python": platform.python_version(),
        "torch": str(torch.__version__),
        **{name: version(name) for name in ("timm", "pillow", "numpy")},
    }
