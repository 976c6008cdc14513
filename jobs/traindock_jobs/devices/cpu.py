from collections.abc import Callable, Iterable, Iterator

import torch

from traindock_core.entities.spec import Choice
from traindock_core.host.memory import usable_memory
from traindock_core.host.threads import map_ahead, thread_pool
from traindock_core.planning.plan import Plan

from ..host import cpu_name, cpu_physical_id, proc_field, take_peak_resident_memory
from .interface import Device, Item, Result, Runtime

# Flags of Linux's /proc/cpuinfo: AVX-512, AMX, and Arm's. Without one, bf16 is emulated and slow.
_NATIVE_BF16 = {"avx512_bf16", "amx_bf16", "bf16"}
# From torch's allocator, from C++'s, and from oneDNN when it gets no scratch space.
_OUT_OF_MEMORY = ("DefaultCPUAllocator", "bad_alloc", "could not create a primitive", "could not execute a primitive")
_MOST_BATCHES_AT_ONCE = 4  # each takes its own memory


class Cpu(Device):
    kind = "cpu"
    precisions = ("fp32", "bf16")

    def __init__(self, index: int, threads: int | None, runtime: Runtime) -> None:
        super().__init__(index, threads, runtime)
        self.id, self.physical_id = "cpu", cpu_physical_id()
        self.target = torch.device("cpu")
        self.name = cpu_name()
        self.memory_bytes = usable_memory()

    @classmethod
    def discover(cls) -> list[str]:
        return ["cpu"]

    @classmethod
    def advice(cls) -> str:
        return ""

    def mend(self, error: BaseException) -> str:
        return "Install torch and torchvision again, together: `pip install --force-reinstall torch torchvision`."

    def best_precision(self) -> Choice:
        if _has_native_bf16():
            return Choice("bf16", "this CPU has bf16 instructions")
        return Choice("fp32", "this CPU has no bf16 instructions, and emulating them is slower")

    def synchronize(self) -> None:
        """Nothing is ever queued."""

    def seed(self, seed: int) -> None:
        torch.default_generator.manual_seed(seed)

    def rewrites_convolutions(self, plan: Plan) -> bool:
        # IPEX packs convolutions in its own way, and bf16 has not been measured.
        is_measured = plan.precision == "fp32" and plan.channels_last and self.runtime.name == Runtime.name
        # A comparison caches no features, and so times the same convolutions on every device.
        return is_measured and plan.cache_features

    def each(self, compute: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Give each core a batch of its own. Cores that share one wait at every layer for whichever also decodes."""
        if not 1 < self.threads <= _MOST_BATCHES_AT_ONCE:
            yield from map(compute, items)
            return
        try:
            with thread_pool(self.threads, "batch", _use_one_core) as pool:
                yield from map_ahead(pool, compute, items, 2 * self.threads)
        finally:
            torch.set_num_threads(self.threads)

    def usual_batch_size(self, image_size: int) -> int:
        # Eight images of 224 px keep a layer's activations in the last-level cache.
        return max(1, min(128, 8 * 224**2 // image_size**2))

    def take_peak_memory(self) -> int:
        return take_peak_resident_memory()

    def is_out_of_memory(self, error: BaseException) -> bool:
        return isinstance(error, MemoryError) or any(words in str(error) for words in _OUT_OF_MEMORY)


def _use_one_core() -> None:
    torch.get_num_threads()  # a thread's first call takes the process's count, and would undo the next line
    torch.set_num_threads(1)


def _has_native_bf16() -> bool:
    if flags := proc_field("cpuinfo", "flags|Features"):
        return bool(_NATIVE_BF16 & set(flags.split()) and torch.ops.mkldnn._is_mkldnn_bf16_supported())
    # Without /proc, ask torch, whose question is private and missing from its older releases.
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())
