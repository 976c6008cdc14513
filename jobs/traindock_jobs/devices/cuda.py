"""NVIDIA's cards, and AMD's under a ROCm build of torch, which calls them cuda too."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import torch

from traindock_core.entities.spec import Choice
from traindock_core.host.graphics_cards import graphics_cards
from traindock_core.host.torch_builds import CUDA_13, ROCM

from ..installing import reinstall_torch
from .interface import Runtime
from .streams import StreamDevice
from .unused_cards import mismatch

# CDNA, and RDNA from its third generation.
_ROCM_BF16 = re.compile(r"gfx(908|90a|9[45]\w|1[1-9]\d\w)\b")
# The allocator raises its own class. Libraries that allocate for themselves raise these.
_OUT_OF_MEMORY = ("out of memory", "CUBLAS_STATUS_ALLOC_FAILED", "CUDNN_STATUS_ALLOC_FAILED", "miopenStatusAllocFailed")
_STEPS_BEFORE_CAPTURE = 2


class Cuda(StreamDevice):
    kind = "cuda"

    def __init__(self, index: int, threads: int | None, runtime: Runtime) -> None:
        super().__init__(torch.cuda, index, threads, runtime)
        self._card = card = torch.cuda.get_device_properties(index)
        # By architecture, because torch.cuda.is_bf16_supported() counts emulation.
        if torch.version.hip:
            has_bf16 = bool(_ROCM_BF16.match(card.gcnArchName))
            self.versions["rocm"] = str(torch.version.hip)
            self.channels_last = False  # MIOpen would convert each tensor back
        else:
            has_bf16 = card.major >= 8
            self.versions["cuda"] = str(torch.version.cuda)
            with suppress(RuntimeError):  # if any visible card is too old for cuDNN, even one that is not used
                self.versions["cudnn"] = str(torch.backends.cudnn.version())
            self.channels_last = self._has_tensor_cores()
            self.captures_graphs = True
            # cuDNN would otherwise compute a job that reports fp32 with TF32's ten-bit mantissa.
            torch.backends.cudnn.allow_tf32 = False
        self.precisions = ("fp32", "bf16", "fp16") if has_bf16 else ("fp32", "fp16")

    @classmethod
    def discover(cls) -> list[str]:
        return [f"cuda:{i}" for i in range(torch.cuda.device_count())] if torch.cuda.is_available() else []

    @classmethod
    def advice(cls) -> str:
        if torch.version.hip:
            return "Check that `rocminfo` shows the card, and that this user is in the groups render and video."
        if not torch.backends.cuda.is_built():
            return f"This build of torch has no CUDA. For a recent NVIDIA card: {reinstall_torch(CUDA_13)}."
        return (
            "Check that `nvidia-smi` shows the card, and that CUDA_VISIBLE_DEVICES does not hide it. "
            f"For a Radeon on Linux: {reinstall_torch(ROCM)}."
        )

    def mend(self, error: BaseException) -> str:
        if torch.version.hip:
            return (
                f"If ROCm does not list {self._card.gcnArchName}, set HSA_OVERRIDE_GFX_VERSION to the nearest that it "
                "does, such as 10.3.0 or 11.0.0. On Windows, use the device directml."
            )
        cards = graphics_cards()
        cause = next((mismatch(card, cards) for card in cards if card.name == self.name), "")
        return (
            cause or "Check `nvidia-smi` for errors and for other programs that fill the card, and update the driver."
        )

    def best_precision(self) -> Choice:
        if "bf16" in self.precisions:
            return Choice("bf16", "this card has matrix units for bf16")
        if self._has_tensor_cores():
            return Choice("fp16", "this card has tensor cores for fp16, but not for bf16")
        return Choice("fp32", "this card has no matrix units for half precision")

    def is_out_of_memory(self, error: BaseException) -> bool:
        return isinstance(error, torch.cuda.OutOfMemoryError) or any(words in str(error) for words in _OUT_OF_MEMORY)

    @contextmanager
    def searching_kernels(self) -> Iterator[None]:
        torch.backends.cudnn.benchmark = not torch.version.hip  # MIOpen's search takes minutes
        try:
            yield
        finally:
            torch.backends.cudnn.benchmark = False

    def capture(self, step: Callable[[], torch.Tensor]) -> Callable[[], torch.Tensor]:
        # Lazy set-up cannot be recorded, so it is done first, on the stream that will record.
        stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
        stream.wait_stream(torch.cuda.current_stream())
        try:
            with torch.cuda.stream(stream):
                for _ in range(_STEPS_BEFORE_CAPTURE):
                    step()
        finally:
            torch.cuda.current_stream().wait_stream(stream)
        # The outer context puts the stream back even if the recording fails. Other threads may pin memory meanwhile.
        with torch.cuda.stream(stream), torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
            output = step()

        def replay() -> torch.Tensor:
            graph.replay()
            return output

        return replay

    def _has_tensor_cores(self) -> bool:
        """The GTX 16 series and some laptop parts have capability 7.5 without them."""
        without = re.search(r"GTX 16|\bT(400|5\d0|600|1[02]00|2000)\b|\bMX[45]", self.name)
        return not torch.version.hip and self._card.major >= 7 and not without
