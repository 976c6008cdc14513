import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar, Generic, TypeVar

import torch
from torch import nn
from torch.optim import Optimizer

from traindock_core.entities.hardware import DeviceInfo
from traindock_core.entities.spec import Choice
from traindock_core.host.cpus import usable_cores
from traindock_core.planning.plan import Plan

from ..host import keep_freed_memory, library_versions

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}

Mark = TypeVar("Mark")
Item = TypeVar("Item")
Result = TypeVar("Result")
# The part of a step that has just ended, and the device clock's mark for that moment.
Marks = list[tuple[str, Any]]


class Clock(ABC, Generic[Mark]):
    """Time as the device sees it. Work may be queued, so a mark is set at once and read later."""

    @abstractmethod
    def mark(self) -> Mark: ...

    @abstractmethod
    def milliseconds(self, start: Mark, end: Mark) -> float:
        """Waits until the device has reached `end`."""


class WaitingClock(Clock[float]):
    """For a device that cannot stamp time itself: each mark waits for all that is queued."""

    def __init__(self, synchronize: Callable[[], None]) -> None:
        self._synchronize = synchronize

    def mark(self) -> float:
        self._synchronize()
        return time.perf_counter()

    def milliseconds(self, start: float, end: float) -> float:
        return (end - start) * 1000


class Runtime:
    """Stock torch. Another runtime rewrites a network before it runs."""

    name = "torch"
    packages: tuple[str, ...] = ()
    takes_fused_optimizer = True

    def for_inference(self, module: nn.Module, precision: str) -> nn.Module:
        return module

    def for_training(self, module: nn.Module, optimizer: Optimizer, precision: str) -> tuple[nn.Module, Optimizer]:
        """Perhaps copies. Their state dicts are in the originals' terms."""
        return module, optimizer


class Device(ABC):
    kind: ClassVar[str]
    channels_last = True
    fused_optimizer = True
    has_lerp = True
    captures_graphs = False

    target: torch.device
    name: str
    memory_bytes: int | None
    precisions: tuple[str, ...]

    def __init__(self, index: int, threads: int | None, runtime: Runtime) -> None:
        self.id = f"{self.kind}:{index}"
        self.physical_id = self.id  # the same in every process on this host that uses this piece of hardware
        self.clock: Clock[Any] = WaitingClock(self.synchronize)
        self.runtime = runtime
        self.versions = library_versions("timm", *runtime.packages) | {"torch": str(torch.__version__)}
        self.threads = threads or usable_cores()
        torch.set_num_threads(self.threads)
        keep_freed_memory()

    @classmethod
    @abstractmethod
    def discover(cls) -> list[str]:
        """The ids of this kind's usable devices."""

    @classmethod
    @abstractmethod
    def advice(cls) -> str:
        """What to do when none is found."""

    @abstractmethod
    def mend(self, error: BaseException) -> str:
        """What to try when it is found, but fails its self-test."""

    @abstractmethod
    def best_precision(self) -> Choice: ...

    @abstractmethod
    def synchronize(self) -> None:
        """Wait for all that is queued."""

    @abstractmethod
    def take_peak_memory(self) -> int:
        """The most bytes in use since the last call."""

    @abstractmethod
    def is_out_of_memory(self, error: BaseException) -> bool: ...

    def describe(self) -> DeviceInfo:
        return DeviceInfo(
            id=self.id,
            kind=self.kind,
            name=self.name,
            memory_bytes=self.memory_bytes,
            precisions=self.precisions,
            versions=self.versions,
            best_precision=self.best_precision(),
            channels_last=self.channels_last,
            fused_optimizer=self.fused_optimizer and self.runtime.takes_fused_optimizer,
            captures_graphs=self.captures_graphs,
            threads=self.threads,
        )

    def seed(self, seed: int) -> None:
        """Seed the generators that layers draw from here, as dropout does. Each training step calls it."""
        torch.manual_seed(seed)  # which takes most of a millisecond, as it visits every kind of device

    def rewrites_convolutions(self, plan: Plan) -> bool:
        """Whether frozen blocks run sooner here as fused operators, and the last stage as matrix products."""
        return False

    def each(self, compute: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield the results of independent batches, in order. A device may work on several at once."""
        return map(compute, items)

    def inference_batch_size(self, plan: Plan) -> int:
        """No more than training takes at a time, once that has run out of memory."""
        usual = self.usual_batch_size(plan.image_size)
        return min(usual, plan.micro_batch_size) if plan.micro_batch_size < plan.batch_size else usual

    def usual_batch_size(self, image_size: int) -> int:
        # Sixteen images of 224 px for each gigabyte.
        gigabytes = (self.memory_bytes or 0) >> 30 or 1
        return max(1, min(256, 16 * gigabytes * 224**2 // image_size**2))

    def copy_in(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.target)

    def pin(self, tensor: torch.Tensor) -> torch.Tensor:
        """Return a host tensor in the memory that `copy_in` is quickest from. Any thread may call it."""
        return tensor

    def capture(self, step: Callable[[], torch.Tensor]) -> Callable[[], torch.Tensor]:
        """Record a call as a graph, and return a call that replays it. Only where `captures_graphs` is set.

        `step` may really run a few times first. A replay reads and writes the tensors that the recording did.
        """
        raise NotImplementedError

    def searching_kernels(self) -> AbstractContextManager[object]:
        """Return a context in which the device may time kernels for each new shape. Use it for shapes that recur."""
        return nullcontext()

    def matrix_product(self, side: int, precision: str) -> Callable[[], object]:
        matrix = self.copy_in(torch.rand(side, side, generator=torch.Generator())).to(DTYPES[precision])
        return lambda: (matrix @ matrix)[0, 0].item()

    def autocast(self, precision: str) -> AbstractContextManager[object]:
        if precision == "fp32":
            return nullcontext()
        return torch.autocast(
            self.target.type, dtype=DTYPES[precision], cache_enabled=False
        )  # a graph cannot use the cache

    def grad_scaler(self, precision: str) -> torch.GradScaler:
        return torch.GradScaler(self.target.type, enabled=precision == "fp16")
