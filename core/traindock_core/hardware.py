"""How a device and its worker are described to the rest of the system."""

from dataclasses import dataclass
from datetime import datetime

WORKER_NAME = r"[A-Za-z0-9_.-]{1,64}"


@dataclass(frozen=True, kw_only=True)
class DeviceInfo:
    id: str  # "cpu", "cuda:1"
    kind: str
    name: str
    memory_bytes: int
    precisions: tuple[str, ...]
    versions: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Worker:
    name: str
    instance: str  # tells a restarted worker from the one before it
    host: str
    device: DeviceInfo
    started_at: datetime
    busy: bool = False
    job: str | None = None
