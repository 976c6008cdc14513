"""An inbox's time and memory as it grows. All is real but the network, whose time is the same for each image."""

import secrets
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import psutil
from numpy.typing import NDArray

from traindock_core.entities import now
from traindock_core.entities.hardware import Worker
from traindock_core.entities.inboxes import Pack
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.orders import order_for
from traindock_core.settings import Settings

from .pictures import write_noise
from .rig import Stack, new_stack, peak_memory

_CLASSES, _WIDTH, _BATCH, _ROUNDS = 10, 768, 24, 9


class _DrawnFeatures:
    """Gives features of SigLIP's width, in ten noisy clusters."""

    def __init__(self, *_: object) -> None:
        self._random = np.random.default_rng(0)
        self._centres = self._random.standard_normal((_CLASSES, _WIDTH))

    def batches(self, images: Sequence[Any], read: Callable[[Any], bytes], _: object) -> Iterator[NDArray[np.float16]]:
        for start in range(0, len(images), 100):
            numbers = [zlib.crc32(read(one)) % _CLASSES for one in images[start : start + 100]]
            rows = self._centres[numbers] + 2 * self._random.standard_normal((len(numbers), _WIDTH))
            yield (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float16)


def measure(count: int) -> dict[str, float]:
    """Return some seconds and megabytes for an inbox of so many small images."""
    with tempfile.TemporaryDirectory() as folder, new_stack("--no-worker") as stack:
        inboxes, found = stack.client.inboxes, dict[str, float]()
        id = inboxes.create("noise", classes=[f"class{n}" for n in range(_CLASSES)], model="dinov2_small").id
        job = inboxes.add(id, write_noise(Path(folder), count, 64))

        def timed(call: Callable[[], object]) -> float:
            started = time.perf_counter()
            call()
            return time.perf_counter() - started

        with peak_memory(psutil.Process()) as peak:
            found["the job, without its network: s"] = timed(lambda: _run(stack, job.id))
        found["its process, with torch: MB"] = peak.bytes / 1e6
        with peak_memory(stack.part("api")) as peak:
            found["an API process's first `next`: s"] = timed(lambda: inboxes.next(id, _BATCH))
            names = [one.name for one in inboxes.images(id)]

            def label(some: Sequence[str]) -> None:
                inboxes.label(id, {name: name.partition("/")[0] for name in some})

            def round_of_labels() -> float:
                asked = [one.name for one in inboxes.next(id, _BATCH)]
                return timed(lambda: label(asked))

            found[f"{_BATCH} labels, and new suggestions: s"] = float(
                np.median([round_of_labels() for _ in range(_ROUNDS)])
            )
            found["`next`: s"] = float(np.median([timed(lambda: inboxes.next(id, _BATCH)) for _ in range(_ROUNDS)]))
            label(names[::2])
            found["labels, with half labelled: s"] = float(np.median([round_of_labels() for _ in range(_ROUNDS)]))
        found["the API: MB"] = peak.bytes / 1e6
        found["commit, with suggestions: s"] = timed(lambda: inboxes.commit(id, accept_suggestions=True).wait())
        return found


def _run(stack: Stack, job_id: str) -> None:
    """Run the job in this process, as a worker would."""
    from traindock_jobs.devices import open_device
    from traindock_jobs.handlers import inbox, work

    backend, token = stack.backend, secrets.token_hex(12)
    worker = Worker(name="bench", instance=token, host="", device=open_device("cpu", None).describe(), started_at=now())

    def send(message: object) -> None:
        backend.fleet.renew(job_id, worker.name)
        if isinstance(message, Pack):
            lifecycle.record(backend, job_id, token, message)

    backend.fleet.reserve(job_id, worker.name)
    order = order_for(backend, lifecycle.start(backend, job_id, worker, token), worker)
    settings = replace(backend.settings, lock_dir=stack.folder)
    with (
        mock.patch.object(Settings, "from_env", return_value=settings),
        mock.patch.object(inbox, "FeatureExtractor", _DrawnFeatures),
    ):
        lifecycle.succeed(backend, job_id, token, work.run(order, send))
