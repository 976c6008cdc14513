import torch

from traindock_core.hardware import DeviceInfo
from traindock_core.spec import Choice

from .interface import Clock, Device, library_versions


class EventClock(Clock[torch.cuda.Event]):
    """Events take their time stamps on the card, in stream order, so timing a step does not stall it."""

    def mark(self) -> torch.cuda.Event:
        event = torch.cuda.Event(enable_timing=True)
        event.record()
        return event

    def milliseconds(self, start: torch.cuda.Event, end: torch.cuda.Event) -> float:
        end.synchronize()
        return float(start.elapsed_time(end))


class Cuda(Device):
    kind = "cuda"
    is_accelerator = True

    def __init__(self, index: int, threads: int | None) -> None:
        super().__init__(index, threads)
        self.id = f"cuda:{index}"
        self.target = torch.device("cuda", index)
        self.clock = EventClock()
        self._card = torch.cuda.get_device_properties(index)
        torch.cuda.set_device(index)
        torch.backends.cudnn.benchmark = True
        # cuDNN would otherwise compute a job that reports fp32 with TF32's ten-bit mantissa.
        torch.backends.cudnn.allow_tf32 = False

    @classmethod
    def discover(cls) -> list[str]:
        return [f"cuda:{i}" for i in range(torch.cuda.device_count())] if torch.cuda.is_available() else []

    @classmethod
    def advice(cls) -> str:
        if not torch.backends.cuda.is_built():
            return "This build of torch has no CUDA: install one that has, through TRAINDOCK_TORCH_INDEX."
        return "Check that `nvidia-smi` shows the card, and that CUDA_VISIBLE_DEVICES does not hide it."

    def describe(self) -> DeviceInfo:
        return DeviceInfo(
            id=self.id,
            kind=self.kind,
            name=self._card.name,
            memory_bytes=self._card.total_memory,
            precisions=("fp32", "bf16", "fp16") if self._card.major >= 8 else ("fp32", "fp16"),
            versions=library_versions()
            | {"cuda": str(torch.version.cuda), "cudnn": str(torch.backends.cudnn.version())},
        )

    @property
    def physical_id(self) -> str:
        # An index depends on CUDA_VISIBLE_DEVICES. Older releases of torch give no UUID.
        return str(getattr(self._card, "uuid", self.id))

    def best_precision(self) -> Choice:
        # By compute capability, because torch.cuda.is_bf16_supported() counts emulation.
        if self._card.major >= 8:
            return Choice("bf16", "this card has bf16 tensor cores")
        if self._card.major == 7:
            return Choice("fp16", "this card has fast fp16, but no bf16")
        return Choice("fp32", "this card has no fast half precision")

    def inference_batch_size(self, image_size: int) -> int:
        # Sixteen images of 224 px for each gigabyte.
        return int(max(1, min(256, 16 * (self._card.total_memory >> 30) * 224**2 // image_size**2)))

    def take_peak_memory(self) -> int:
        peak = torch.cuda.max_memory_allocated(self.target)
        torch.cuda.reset_peak_memory_stats(self.target)
        return peak

    def is_out_of_memory(self, error: BaseException) -> bool:
        return isinstance(error, torch.cuda.OutOfMemoryError)

    def copy_in(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.pin_memory().to(self.target, non_blocking=True)
