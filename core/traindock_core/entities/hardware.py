"""Describe devices and their workers to the rest of the system."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

from ..options import AUTO
from . import Environment
from .spec import Choice


@dataclass(frozen=True, kw_only=True)
class DeviceInfo:
    """This describes one compute device: its memory, its precisions and the settings that are fastest on it."""

    id: str  # "cpu", "cuda:1"
    kind: str
    name: str
    memory_bytes: int | None  # DirectML does not report it
    precisions: tuple[str, ...]
    versions: dict[str, str]
    best_precision: Choice = field(default_factory=lambda: Choice("fp32", "every device has it"))
    channels_last: bool = False
    fused_optimizer: bool = False
    captures_graphs: bool = False
    threads: int = 1

    @property
    def is_accelerator(self) -> bool:
        return self.kind != "cpu"

    def environment(self, runtime: str, precision: str) -> Environment:
        """Return the description of this device that is stored with a job which runs on it."""
        return Environment(
            device=self.id,
            device_name=self.name,
            runtime=runtime,
            precision=precision,
            threads=self.threads,
            versions=self.versions,
        )


@dataclass(frozen=True, kw_only=True)
class Speed:
    """A worker measures these speeds when it starts, in its device's best precision."""

    training_gflops: Annotated[float, "In training steps of a small network. `auto` prefers the highest."] = 0.0
    matrix_tflops: float = 0.0


@dataclass(frozen=True, kw_only=True)
class WorkerCapabilities:
    """An offer is the result of a worker's self-test: what its device can run, and how fast."""

    device: DeviceInfo
    runtimes: tuple[str, ...]  # the worker trains with the first
    hardware: str  # the same for all workers that would contend for one physical device
    speed: Speed
    inference_devices: dict[str, str] = field(default_factory=dict)  # OpenVINO's device ids -> full names


@dataclass(frozen=True, kw_only=True)
class Worker:
    """This describes an online worker: what it can run, and which job it holds."""

    name: str
    instance: str  # tells a restarted worker from the one before it
    host: str
    device: DeviceInfo
    started_at: datetime
    runtimes: tuple[str, ...] = ("torch",)
    hardware: str | None = None
    speed: Speed = Speed()
    inference_devices: dict[str, str] = field(default_factory=dict)
    peer_address: str | None = None  # at which other workers reach it, to train one job together
    busy: bool = False
    job: str | None = None

    def offers(self, option: str) -> Sequence[str]:
        """Return the values that this worker can serve, for one of a spec's `requirements`."""
        if option == "inference_device":  # GPU.1 also answers to GPU
            return "CPU", *self.inference_devices, *(name.partition(".")[0] for name in self.inference_devices)
        return {
            "device": (AUTO, self.device.kind, self.device.id, f"worker:{self.name}"),
            "runtime": self.runtimes,
            "precision": (AUTO, *self.device.precisions),
        }[option]
