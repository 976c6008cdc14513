import platform
import re
import time
from contextlib import suppress
from pathlib import Path

import psutil
import torch

from traindock_core.hardware import DeviceInfo
from traindock_core.spec import Choice

from .interface import Clock, Device, library_versions

# Flags of Linux's /proc/cpuinfo: AVX-512, AMX, and Arm's. Without one, bf16 is emulated and slow.
_NATIVE_BF16 = {"avx512_bf16", "amx_bf16", "bf16"}
# From torch's allocator, from C++'s, and from oneDNN when it gets no scratch space.
_OUT_OF_MEMORY = ("DefaultCPUAllocator", "bad_alloc", "could not create a primitive", "could not execute a primitive")


class WallClock(Clock[float]):
    def mark(self) -> float:
        return time.perf_counter()

    def milliseconds(self, start: float, end: float) -> float:
        return (end - start) * 1000


class Cpu(Device):
    kind = "cpu"
    is_accelerator = False

    def __init__(self, index: int, threads: int | None) -> None:
        super().__init__(index, threads)
        self.id = "cpu"
        self.target = torch.device("cpu")
        self.clock = WallClock()

    @classmethod
    def discover(cls) -> list[str]:
        return ["cpu"]

    def describe(self) -> DeviceInfo:
        return DeviceInfo(
            id=self.id,
            kind=self.kind,
            name=_proc_field("cpuinfo", "model name") or platform.processor() or platform.machine(),
            memory_bytes=psutil.virtual_memory().total,
            precisions=("fp32", "bf16"),
            versions=library_versions(),
        )

    def best_precision(self) -> Choice:
        if _has_native_bf16():
            return Choice("bf16", "this CPU has bf16 instructions")
        return Choice("fp32", "this CPU has no bf16 instructions, and emulating them is slower")

    def inference_batch_size(self, image_size: int) -> int:
        # Eight images of 224 px keep a layer's activations in the last-level cache.
        return max(1, min(128, 8 * 224**2 // image_size**2))

    def take_peak_memory(self) -> int:
        if high_water := _proc_field("self/status", "VmHWM"):
            with suppress(OSError):
                Path("/proc/self/clear_refs").write_text("5")  # resets the mark
            return int(high_water.split()[0]) * 1024
        memory = psutil.Process().memory_info()
        return int(getattr(memory, "peak_wset", memory.rss))

    def is_out_of_memory(self, error: BaseException) -> bool:
        return isinstance(error, MemoryError) or any(words in str(error) for words in _OUT_OF_MEMORY)


def _has_native_bf16() -> bool:
    if flags := _proc_field("cpuinfo", "flags|Features"):
        return bool(_NATIVE_BF16 & set(flags.split()) and torch.ops.mkldnn._is_mkldnn_bf16_supported())
    # Without /proc, ask torch, whose question is private and missing from its older releases.
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def _proc_field(file: str, name: str) -> str | None:
    try:
        match = re.search(rf"^(?:{name})\s*:\s*(.+)$", Path("/proc", file).read_text(), re.MULTILINE)
    except OSError:
        return None
    return match[1] if match else None
