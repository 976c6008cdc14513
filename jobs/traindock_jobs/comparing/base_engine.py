"""Provide what the TensorFlow and MindSpore engines have in common."""

import ctypes
import time
import uuid
from collections.abc import Sequence

from traindock_core.entities.hardware import DeviceInfo
from traindock_core.errors import Invalid
from traindock_core.host.cpus import usable_cores
from traindock_core.host.memory import usable_memory
from traindock_core.process.handlers import Target

from ..host import cpu_name, cpu_physical_id, keep_freed_memory, library_versions, take_peak_resident_memory
from ..installing import environment_for


class BaseEngine:
    """The base of the engines for frameworks other than torch. They train only the small networks, in fp32."""

    def __init__(self, target: Target, threads: int | None, found: Sequence[str], versions: dict[str, str]) -> None:
        if not (id := next((one for one in found if target.device in (one, one.partition(":")[0])), None)):
            message = f"This machine has no device {target.device!r} that {target.runtime} can use."
            raise Invalid("no_such_device", f"{message} It has: {', '.join(found)}.")
        self.id = id
        self.index = int(id.partition(":")[2] or 0)
        self.physical_id = (
            cpu_physical_id() if id == "cpu" else (id.startswith("cuda") and _card_uuid(self.index)) or id
        )
        self.name = cpu_name() if id == "cpu" else id
        self.threads = threads or usable_cores()
        self._runtime, self._versions = target.runtime, versions
        keep_freed_memory()

    def describe(self) -> DeviceInfo:
        """Return the device's name, memory and library versions."""
        return DeviceInfo(
            id=self.id,
            kind=self.id.partition(":")[0],
            name=self.name,
            memory_bytes=usable_memory() if self.id == "cpu" else None,
            precisions=("fp32",),
            versions=library_versions() | self._versions,
            threads=self.threads,
        )

    def clock(self) -> float:
        """Return this process's own clock, in seconds."""
        return time.perf_counter()

    def take_peak_memory(self) -> int:
        """Return the process's peak resident memory since the last call, in bytes."""
        return take_peak_resident_memory()

    def mend(self, error: BaseException) -> str:
        """Return advice for a failed self-test, which is to install the framework again."""
        return f"Install {self._runtime} again. {environment_for(self._runtime)}"


def _card_uuid(index: int) -> str | None:
    """Return a card's UUID from NVIDIA's driver. torch has the same one, so all runtimes share the card's lock."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None
    card, found = ctypes.c_int(), ctypes.create_string_buffer(16)
    failed = driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(card), index) or driver.cuDeviceGetUuid_v2(found, card)
    return None if failed else str(uuid.UUID(bytes=found.raw))
