"""What a version costs after thousands of others.

Starting an ingest's child takes far longer than making a small version, and would hide any growth. So the API and the
keeper first run in this process, with a real Redis. A real stack then opens the same bucket.
"""

import io
import os
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated, Any
from unittest import mock

import httpx
import psutil
import typer
from PIL import Image

from harness.embedded import EmbeddedStack
from harness.pictures import write_files
from harness.servers import RedisServer
from traindock import Client
from traindock_core.entities import Dataset, StoredFile
from traindock_core.process.messages import Finished
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_core.store.image_pools import with_pool
from traindock_core.store.storage.folder import FolderStorage
from traindock_core.store.storage.transfer import download
from traindock_jobs.datasets.fetched import FetchedFiles
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.handlers import ingest
from traindock_service.api.app import create_app
from traindock_service.keeper import ingester
from traindock_service.keeper.purge import purge_deleted, purge_versions
from traindock_service.keeper.restore import restore_if_untrusted

from .rig import KEY, await_idle, print_table

_EARLY, _OPEN_FILES = 10, 1024
_REPEATS, _REPEATS_ON_THE_STACK = 16, 3  # shards merge every second, fourth and eighth version, so means are reported

Costs = defaultdict[tuple[str, str], defaultdict[int, list[float]]]  # by action and measure, and then by line


def main(
    versions: Annotated[int, typer.Option(help="In the long line.")] = 2000,
    images: Annotated[int, typer.Option(help="In each version.")] = 200,
    stack: Annotated[bool, typer.Option(help="Also measure on a real stack.")] = True,
) -> None:
    """Compare a line of 10 versions with a long one, under `ulimit -n 1024`. Each adds an image and removes one."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, _OPEN_FILES))
    costs: Costs = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as name:
        with RedisServer((scratch := Path(name)) / "redis") as redis:
            service = _Service(redis.url, scratch / "data")
            lines = [_Line(service.client, scratch, images) for _ in range(2)]
            for line, length in zip(lines, (_EARLY, versions), strict=True):
                service.ingest()
                for _ in range(length - 1):
                    line.grow(service.client, service.ingest)
            _measure_in_process(service, lines, costs)
        if stack:
            _measure_on_stack(scratch / "data", lines, costs)
    rows = []
    for (action, measure), by_line in costs.items():
        early, late = (statistics.mean(by_line[at]) for at in range(2))
        rows.append((action, measure, f"{early:,.1f}", f"{late:,.1f}", f"{late / early:.2f}×"))
    print_table(("", "mean of", f"{_EARLY} versions", f"{versions:,} versions", "ratio"), rows)


class _Service:
    """The API and the keeper's duties, in this process."""

    def __init__(self, redis_url: str, data: Path) -> None:
        os.environ.update(TRAINDOCK_STORAGE_URL=str(data / "bucket"), TRAINDOCK_DATA_DIR=str(data))
        self.backend = Backend(replace(Settings.from_env(), api_key=KEY, redis_url=redis_url))
        restore_if_untrusted(self.backend)
        self.client = Client("http://127.0.0.1", KEY)
        self.client._transport._transport = httpx.WSGITransport(create_app(self.backend))
        with mock.patch.object(ingester, "ChildSupervisor") as child:
            child.return_value.watch = lambda order, *_: [Finished(ingest.run(order, lambda _: None))]
            self._ingester = ingester.Ingester(self.backend, threading.Event())

    def ingest(self) -> None:
        while self.backend.records.count(Dataset, "ingesting"):
            self._ingester.ingest_next()
        purge_deleted(self.backend)  # its upload, which would otherwise count towards the next deletion

    def delete(self, id: str) -> None:
        self.client.datasets.delete(id)
        purge_deleted(self.backend)
        purge_versions(self.backend)

    def fetch(self, id: str) -> None:
        """Fetch a version and its checksums, as a worker with an empty cache does."""
        records, storage = self.backend.records, self.backend.storage
        with tempfile.TemporaryDirectory() as folder:

            def fetch(file: StoredFile) -> Path:
                return download(storage, replace(file, name=file.sha256), Path(folder))

            with StoredDataset(FetchedFiles(with_pool(records, records.get(Dataset, id)), fetch)) as stored:
                stored.fetch_all()
                stored.fingerprints()

    @contextmanager
    def measured(self, action: str, line: int, costs: Costs) -> Iterator[None]:
        counts, real = (
            Counter[str](),
            {name: getattr(FolderStorage, name) for name in ("read", "write", "delete", "list")},
        )

        def counting(name: str) -> Callable[..., Any]:
            def call(*arguments: Any, **options: Any) -> Any:
                answer = real[name](*arguments, **options)
                counts["requests"] += 1
                if name == "read":
                    answer = list(answer)
                    counts["bytes"] += sum(map(len, answer))
                return answer

            return call

        def readings() -> dict[str, float]:
            stats: Any = self.backend.redis.info("stats")
            return {
                "wall time, ms": 1000 * time.perf_counter(),
                "CPU time, ms": 1000 * time.process_time(),
                "bucket requests": counts["requests"],
                "kB read from the bucket": counts["bytes"] / 1000,
                "kB read from Redis": stats["total_net_output_bytes"] / 1000,
            }

        counted: dict[str, Any] = {name: counting(name) for name in real}
        with mock.patch.multiple(FolderStorage, **counted):
            before = readings()
            yield
            for measure, after in readings().items():
                costs[action, measure][line].append(after - before[measure])


class _Line:
    """A dataset of small, distinct JPEG pictures, and the ids of its versions."""

    def __init__(self, client: Client, scratch: Path, images: int) -> None:
        self._scratch, self._random, self._count = scratch, Random(0), 0
        files = dict(self._picture() for _ in range(images))
        self.names = list(files)
        with self._folder(files) as folder:
            self.ids = [client.datasets.upload(folder).id]

    def grow(self, client: Client, ingest: Callable[[], None] = lambda: None) -> None:
        """Make a version that adds an image, and removes one at random."""
        name, content = self._picture()
        gone = self.names.pop(self._random.randrange(len(self.names)))
        self.names.append(name)
        with self._folder({name: content}) as folder:
            version = client.datasets.update(self.ids[-1], add=folder, remove=[gone])
        ingest()
        while client.datasets.get(version.id).status == "ingesting":
            time.sleep(0.02)
        self.ids.append(version.wait().id)

    def _picture(self) -> tuple[str, bytes]:
        self._count += 1
        Image.frombytes("RGB", (8, 8), self._random.randbytes(192)).resize((64, 64)).save(file := io.BytesIO(), "JPEG")
        return f"class{self._count % 4}/{self._count}.jpg", file.getvalue()

    @contextmanager
    def _folder(self, files: dict[str, bytes]) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            yield write_files(Path(folder), files)


def _measure_in_process(service: _Service, lines: list[_Line], costs: Costs) -> None:
    """The lines take turns, so that a busy machine slows both alike. Each keeps its number of versions."""
    for _ in range(_REPEATS):
        for at, line in enumerate(lines):
            with service.measured("make a version", at, costs):
                line.grow(service.client, service.ingest)
            names = list(line.names)
            line.grow(service.client, service.ingest)
            with service.measured("delete the newest", at, costs):
                service.delete(line.ids.pop())
            line.names = names
            with service.measured("delete the oldest", at, costs):
                service.delete(line.ids.pop(0))
            with service.measured("fetch for a job, cold", at, costs):
                service.fetch(line.ids[-1])


def _measure_on_stack(data: Path, lines: list[_Line], costs: Costs) -> None:
    del os.environ["TRAINDOCK_STORAGE_URL"]
    with EmbeddedStack(data, env={"TRAINDOCK_API_KEY": KEY}) as stack:
        client, process = Client(stack.url, KEY), psutil.Process(stack.popen.pid)
        for _ in range(_REPEATS_ON_THE_STACK):
            for at, line in enumerate(lines):
                await_idle(process)
                started = time.perf_counter()
                line.grow(client)
                costs["on a stack: make a version", "wall time, ms"][at].append(1000 * (time.perf_counter() - started))
                await_idle(process)
                started = time.perf_counter()
                job = client.jobs.create(dataset=line.ids[-1], model="cnn6", epochs=1, image_size=32, device="cpu")
                next(event for event in job.events() if event.type == "plan")
                costs["on a stack: start a job", "wall time, ms"][at].append(1000 * (time.perf_counter() - started))
                job.wait()
