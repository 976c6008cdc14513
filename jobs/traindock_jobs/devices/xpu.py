"""Intel's Arc and data-centre cards, through PyTorch's XPU builds."""

from functools import partial

import torch

from traindock_core.entities.spec import Choice
from traindock_core.host.torch_builds import XPU

from ..installing import reinstall_torch
from .interface import Runtime, WaitingClock
from .streams import EventClock, StreamDevice

# From the allocator, and from Level Zero when it gets there first.
_OUT_OF_MEMORY = ("XPU out of memory", "OUT_OF_DEVICE_MEMORY", "OUT_OF_RESOURCES", "allocate more than 4GB")
_DRIVER = "Intel's GPU driver with Level Zero (on Ubuntu: libze-intel-gpu1, libze1 and intel-opencl-icd)"


class Xpu(StreamDevice):
    kind = "xpu"

    def __init__(self, index: int, threads: int | None, runtime: Runtime) -> None:
        super().__init__(torch.xpu, index, threads, runtime)
        card = torch.xpu.get_device_properties(index)
        self.versions["driver"] = card.driver_version
        # Not torch.xpu.is_bf16_supported(), which counts emulation.
        self._has_bf16 = getattr(card, "has_bfloat16_conversions", False)
        # The Arc A-series has no float64, which the fused optimizers and fp16's gradient scaler use.
        self.fused_optimizer = card.has_fp64
        self.precisions = ("fp32", "bf16", "fp16") if card.has_fp64 and card.has_fp16 else ("fp32", "bf16")
        if torch.__version__ < "2.7":  # whose events cannot tell the time between them
            self.clock = WaitingClock(self.synchronize)
        else:
            # In torch 2.14, a torch.xpu.Event submits its first record twice, and may then have no time stamp
            # (pytorch/pytorch#194608). The generic event submits it once.
            self.clock = EventClock(partial(torch.Event, device=self.target))

    @classmethod
    def discover(cls) -> list[str]:
        return [f"xpu:{i}" for i in range(torch.xpu.device_count())] if torch.xpu.is_available() else []

    @classmethod
    def advice(cls) -> str:
        if not getattr(torch.version, "xpu", None):
            return f"This build of torch has no XPU. For an Intel GPU: {reinstall_torch(XPU)}."
        return f"Install {_DRIVER}, join the group render, and check that ZE_AFFINITY_MASK does not hide the card."

    def mend(self, error: BaseException) -> str:
        return f"Update {_DRIVER}. Integrated graphics older than Core Ultra work only as the device directml."

    def best_precision(self) -> Choice:
        if self._has_bf16:
            return Choice("bf16", "this card computes in bf16, which needs no gradient scaler")
        return Choice("fp32", "this card would emulate bf16")

    def is_out_of_memory(self, error: BaseException) -> bool:
        return any(words in str(error) for words in _OUT_OF_MEMORY)
