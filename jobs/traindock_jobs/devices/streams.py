"""What CUDA and XPU have in common: queues of work with time stamps, and a caching allocator."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import torch

from .interface import Clock, Device, Runtime


class EventClock(Clock[Any]):
    """Events take their time stamps on the card, in stream order, so timing a step does not stall it."""

    def __init__(self, new_event: Callable[..., Any]) -> None:
        self._new_event = new_event

    def mark(self) -> Any:
        event = self._new_event(enable_timing=True)
        event.record()
        return event

    def milliseconds(self, start: Any, end: Any) -> float:
        end.synchronize()
        return float(start.elapsed_time(end))


class StreamDevice(Device):
    def __init__(self, api: ModuleType, index: int, threads: int | None, runtime: Runtime) -> None:
        super().__init__(index, threads, runtime)
        self._api = api
        self.target = torch.device(self.kind, index)
        self.clock = EventClock(api.Event)
        api.set_device(index)
        card = api.get_device_properties(index)
        self.name, self.memory_bytes = card.name, card.total_memory
        # An index depends on CUDA_VISIBLE_DEVICES or ZE_AFFINITY_MASK. Older releases of torch give no UUID.
        self.physical_id = str(getattr(card, "uuid", self.id))

    def synchronize(self) -> None:
        self._api.synchronize(self.target)

    def seed(self, seed: int) -> None:
        torch.default_generator.manual_seed(seed)
        self._api.manual_seed(seed)

    def take_peak_memory(self) -> int:
        peak = int(self._api.max_memory_allocated(self.target))
        self._api.reset_peak_memory_stats(self.target)
        return peak

    def pin(self, tensor: torch.Tensor) -> torch.Tensor:
        with self._api.device(self.target):  # a new thread would otherwise make a context on the first card
            return tensor.pin_memory()

    def copy_in(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.pin_memory().to(self.target, non_blocking=True)
