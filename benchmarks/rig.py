"""A new embedded stack for each measurement, and the means to watch it."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil

from traindock import Client, Job
from traindock.generated.models import Timing
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend

KEY = "benchmark"
_KEPT = ("TRAINDOCK_WEIGHTS_DIR", "TRAINDOCK_THREADS")
# What importing the trainer has put in this process's environment.
_OURS = ("GOMP_SPINCOUNT", "TORCHINDUCTOR_COMPILE_THREADS")


@dataclass(frozen=True)
class Stack:
    client: Client
    process: psutil.Process
    folder: Path

    @cached_property
    def backend(self) -> Backend:
        """Its records and its bucket, for what the API does not show."""
        return Backend(Settings().joined_to_stack(self.folder))

    def part(self, word: str) -> psutil.Process:
        return next(child for child in self.process.children() if word in child.cmdline())

    def worker(self, device: str) -> psutil.Process:
        """Return the worker of a device. A bare kind means its first."""
        for child in self.process.children():
            if {device, f"{device}:0"} & set(child.cmdline()):
                return child
        raise SystemExit(f"The stack has no worker for {device}. `./run doctor` says what this machine has.")


@dataclass(frozen=True)
class TimedJob:
    job: Job
    timing: Timing
    seconds: float  # from the upload's start to `succeeded`
    peak_bytes: int  # of the worker


@dataclass
class Peak:
    bytes: int = 0


@contextmanager
def new_stack(*options: str, kept: Path | None = None) -> Iterator[Stack]:
    """With an empty data folder, and so cold caches, unless one is `kept`. It is handed over once it has gone idle."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("TRAINDOCK_") or name in _KEPT}
    with nullcontext(str(kept)) if kept else tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "traindock_service", "up", "--port", "0", "--data-dir", folder, *options]
        with subprocess.Popen(command, env=env | {"TRAINDOCK_API_KEY": KEY}, stdout=subprocess.PIPE, text=True) as up:
            try:
                if not (banner := up.stdout and up.stdout.readline()):
                    raise SystemExit("The stack did not start.")
                process = psutil.Process(up.pid)
                await_idle(process)
                yield Stack(Client(banner.split()[-1], KEY), process, Path(folder))
            finally:
                up.terminate()
                up.communicate()


@contextmanager
def peak_memory(process: psutil.Process) -> Iterator[Peak]:
    """The most resident memory of a process and its descendants together, sampled up to ten times a second."""
    peak, done = Peak(), threading.Event()

    def watch() -> None:
        while True:
            started = time.thread_time()
            with suppress(psutil.Error):
                peak.bytes = max(peak.bytes, sum(map(_own_memory, _family(process))))
            # A sample walks the page tables, and must take no more than 1% of a core from what is being timed.
            if done.wait(max(0.1, 100 * (time.thread_time() - started))):
                return

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


def peer_python(name: str, *requirements: str) -> str:
    """The Python of a peer's own environment, which is made on first use."""
    folder = Path(__file__).parent.parent / f".venv-{name}"
    if not (folder / "installed").exists():
        print(f"Making {folder}, with a torch of its own...", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *requirements], check=True, stdout=sys.stderr)
        (folder / "installed").touch()
    return str(folder / "bin/python")


def run_peer(script: str, *arguments: str, python: str = sys.executable) -> bytes:
    """What it prints."""
    env = {name: value for name, value in os.environ.items() if name not in _OURS}
    command = [python, str(Path(__file__).with_name("peers") / script), *arguments]
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout


def timed_job(folder: Path, **options: Any) -> TimedJob:
    with new_stack() as stack, peak_memory(stack.part("cpu")) as peak:
        started = time.perf_counter()
        dataset = stack.client.datasets.upload(folder)
        job = stack.client.jobs.create(dataset=dataset.id, device="cpu", **options).wait()
        seconds = time.perf_counter() - started
        timing = job.metrics().timing
    assert timing
    print("  " + ", ".join(f"{phase.name} {phase.seconds:.1f} s" for phase in timing.phases), file=sys.stderr)
    return TimedJob(job, timing, seconds, max(peak.bytes, *(phase.peak_memory_bytes for phase in timing.phases)))


def model_of(job: Job) -> str:
    """Wait for a job, and return the id of the model that it made."""
    result = job.wait().result
    assert result
    assert result.model
    return result.model


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def _own_memory(process: psutil.Process) -> int:
    """Its resident bytes. On Linux, a page that a fork shares is divided among those who share it."""
    return int(process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss)


def _family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def await_idle(process: psutil.Process) -> None:
    before = -1.0
    while (now := sum(one.cpu_times().user for one in _family(process))) - before > 0.1:
        before = now
        time.sleep(0.5)
