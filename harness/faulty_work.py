"""Work for a child that goes wrong at once, where a real job would need many seconds to."""

import errno
import os
import time

from traindock_core.entities.progress import Progress
from traindock_core.errors import Invalid, Stopped
from traindock_core.process.handlers import IngestOrder, JobOrder
from traindock_core.process.messages import Send
from traindock_core.settings import Settings


def hang(order: JobOrder, send: Send) -> None:
    time.sleep(3600)


def crash(order: JobOrder, send: Send) -> None:
    os._exit(9)


def fall_back(order: JobOrder, send: Send) -> None:
    for _ in range(2):
        print("The operator 'aten::sgn' is not supported on the MPS backend and will fall back to run on the CPU.")
    raise Stopped


def wait_twice(order: JobOrder, send: Send) -> None:
    """Waits for its device as it starts, works, and waits again until it is stopped."""
    for phase in ("waiting_for_device", "waiting_for_device", "fetching_dataset", "loading", "waiting_for_device"):
        send(Progress(phase=phase))
    raise Stopped


def plod(order: IngestOrder, send: Send) -> None:
    """Reads, and then stores, each for longer than an ingest may be silent."""
    longer = 1.3 * Settings.from_env().stall_seconds
    for phase in ["reading"] * 20 + ["storing"] * 20:
        send(Progress(phase=phase))
        time.sleep(longer / 20)
    raise Invalid("no_images", "It came to its own end.")


def fill_disk(order: JobOrder, send: Send) -> None:
    """Meets a full disk, which has room again by the time that the parent looks."""
    raise OSError(errno.ENOSPC, "No space left on device")


def fill_disk_in_ingest(order: IngestOrder, send: Send) -> None:
    raise OSError(errno.ENOSPC, "No space left on device")
