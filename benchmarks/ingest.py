import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import httpx
import psutil
import pyarrow
import typer
from PIL import Image
from pyarrow import parquet

from traindock import Dataset
from traindock_core.host.cpus import usable_cores

from .pictures import write_noise, write_variations
from .rig import KEY, Stack, await_idle, new_stack, peak_memory, print_table

ROWS = ("rate", "scale", "tiny", "parquet", "upload")
Row = tuple[str, str, str]


@dataclass(frozen=True)
class Ingest:
    seconds: float
    upload_seconds: float
    memory: int
    dataset: Dataset


def main(
    folder: Annotated[Path | None, typer.Argument(help="JPEG photos in class folders. Default: cars49.")] = None,
    rows: Annotated[str, typer.Option(help="Which to run, with commas between.")] = ",".join(ROWS),
) -> None:
    """Ingest against bare decoding, at ten times the size, of tiny images and Parquet; and a 2 GB upload."""
    chosen = rows.split(",")
    folder = folder or Path(os.environ.get("TRAINDOCK_TEST_DATA", "."), "cars49")
    if unknown := set(chosen) - set(ROWS):
        raise typer.BadParameter(f"{unknown.pop()!r} is not a row. Allowed: {', '.join(ROWS)}.")
    if {"rate", "scale", "parquet"} & set(chosen) and not folder.is_dir():
        raise typer.BadParameter("Give a folder of photos, or set TRAINDOCK_TEST_DATA to one that holds cars49.")
    runs = {"rate": _rate, "scale": _scale, "tiny": _tiny, "parquet": _parquet, "upload": _upload}
    results: list[Row] = []
    for name in chosen:
        with new_stack("--no-worker") as stack, tempfile.TemporaryDirectory() as scratch:
            results += runs[name](stack, folder, Path(scratch))
    print_table(("measure", "figures", "result"), results)


def _rate(stack: Stack, folder: Path, scratch: Path) -> Iterator[Row]:
    files = list(folder.rglob("*.jpg"))
    pairs = [(_bare_seconds(files), _ingest(stack, folder)) for _ in range(5)]
    bare = statistics.median(seconds for seconds, _ in pairs)
    ours = statistics.median(run.seconds for _, run in pairs)
    whole = statistics.median(run.seconds + run.upload_seconds for _, run in pairs)
    yield "rate against bare Pillow", f"{len(files):,} images: {ours:.2f} s against {bare:.2f} s", f"{bare / ours:.0%}"
    yield "the same, with the upload", f"{whole:.2f} s", f"{bare / whole:.0%}"


def _scale(stack: Stack, folder: Path, scratch: Path) -> Iterator[Row]:
    """Both sets are saved anew, so that their files are alike in size."""
    runs = []
    for copies in (1, 10):
        write_variations(folder, scratch / str(copies), copies)
        runs.append(sorted((_ingest(stack, scratch / str(copies)) for _ in range(3)), key=lambda run: run.seconds)[1])
    small, large = runs
    yield (
        "time at ten times",
        f"{large.seconds:.1f} s against {small.seconds:.1f} s",
        f"{large.seconds / small.seconds:.1f}×",
    )
    yield (
        "memory at ten times",
        f"{_mb(large.memory)} against {_mb(small.memory)}",
        f"{large.memory / small.memory:.2f}×",
    )


def _tiny(stack: Stack, folder: Path, scratch: Path) -> Iterator[Row]:
    run = _ingest(stack, write_noise(scratch, 70_000, side=28, suffix="png"))
    yield "memory for tiny images", f"{sum(run.dataset.splits.values()):,} in {run.seconds:.0f} s", _mb(run.memory)


def _parquet(stack: Stack, folder: Path, scratch: Path) -> Iterator[Row]:
    """Each file is one row group, which a reader that is not bounded would hold whole."""
    photos, figures = sorted(folder.rglob("*.jpg")), []
    for copies in (1, 10):
        # Bytes after a JPEG's end make each copy distinct, so that Parquet cannot store it once.
        images = [
            {"bytes": path.read_bytes() + bytes([copy]), "path": None} for copy in range(copies) for path in photos
        ]
        table = pyarrow.table({"image": images, "label": [path.parent.name for path in photos] * copies})
        (file := scratch / str(copies) / "train.parquet").parent.mkdir()
        parquet.write_table(table, file, write_batch_size=100)
        figures.append((file.stat().st_size, _ingest(stack, file.parent).memory))
    (small, least), (large, most) = figures
    text = f"{_mb(most)} for a file of {_mb(large)}, against {_mb(least)} for {_mb(small)}"
    yield "memory for Parquet", text, f"{most / least:.2f}×"


def _upload(stack: Stack, folder: Path, scratch: Path) -> Iterator[Row]:
    archive = scratch / "zeros.tar"
    with archive.open("wb") as file:
        file.truncate(2 << 30)
    api = stack.part("api")

    def in_one_request() -> None:
        with archive.open("rb") as body:
            url, headers = f"{stack.client.url}/v1/datasets", {"Authorization": f"Bearer {KEY}"}
            httpx.post(url, content=body, headers=headers, timeout=600).raise_for_status()

    for how, send in (("in one request", in_one_request), ("in parts", lambda: stack.client.datasets.upload(archive))):
        stack.client.workers.list()
        with peak_memory(api) as before:
            pass
        with peak_memory(api) as during:
            send()
        figures = f"{_mb(during.bytes)} against {_mb(before.bytes)} before"
        yield f"the API's memory, 2 GB {how}", figures, f"{during.bytes / before.bytes:.2f}×"


def _ingest(stack: Stack, folder: Path) -> Ingest:
    """From the upload's acceptance to `ready`. Memory is that of the child that did it."""
    await_idle(stack.process)
    children: list[psutil.Process] = stack.part("keeper").children()
    with peak_memory(children[0]) as first, peak_memory(children[1]) as second:
        started = time.perf_counter()
        dataset = stack.client.datasets.upload(folder)
        uploaded = time.perf_counter()
        while (dataset := stack.client.datasets.get(dataset.id)).status == "ingesting":
            time.sleep(0.05)
        ready = time.perf_counter()
    dataset.wait()  # raises if it failed
    stack.client.datasets.delete(dataset.id)
    return Ingest(ready - uploaded, uploaded - started, max(first.bytes, second.bytes), dataset)


def _bare_seconds(files: list[Path]) -> float:
    def decode(path: Path) -> None:
        with Image.open(path) as image:
            image.convert("RGB")

    started = time.perf_counter()
    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(decode, files))
    return time.perf_counter() - started


def _mb(count: int) -> str:
    return f"{count / 1e6:.0f} MB"
