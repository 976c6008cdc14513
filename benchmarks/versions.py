"""What a new version of a dataset costs."""

import io
import shutil
import tarfile
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer
from PIL import Image

from .rig import Stack, await_idle, new_stack, print_table

_RELABELLED, _ADDED = 20, 50


def main(
    folder: Annotated[Path, typer.Argument(help="JPEG photos in class folders, under train/ and test/.")],
    images: Annotated[int, typer.Option(help="In the large dataset that is relabelled. 0 leaves it out.")] = 100_000,
    precision: Annotated[str, typer.Option(help="Of the head jobs.")] = "auto",
) -> None:
    """Time a head job before and after a small change, and a version of a large dataset that only relabels."""
    with tempfile.TemporaryDirectory() as scratch:
        rows = _grow(folder, Path(scratch), precision) + (_relabel(images, Path(scratch)) if images else [])
    print_table(("", "first version", "second", "ratio"), rows)


def _grow(source: Path, scratch: Path, precision: str) -> list[tuple[str, ...]]:
    folder, random = shutil.copytree(source, scratch / "photos"), Random(0)
    chosen = random.sample(sorted(folder.glob("train/*/*.jpg")), _ADDED + _RELABELLED)
    held_back = {path: path.read_bytes() for path in chosen[:_ADDED]}
    for path in held_back:
        path.unlink()
    with new_stack() as stack:
        first = stack.client.datasets.upload(folder).wait()
        first.delete_upload()  # which is only kept for a time
        seconds, sizes = [_head_job(stack, first.id, precision)], [_dataset_bytes(stack)]
        for path, content in held_back.items():
            path.write_bytes(content)
        labels = {
            path.relative_to(folder).as_posix(): random.choice([c for c in first.classes if c != path.parent.name])
            for path in chosen[_ADDED:]
        }
        second = stack.client.datasets.update(first.id, add=folder, labels=labels).wait()
        seconds.append(_head_job(stack, second.id, precision))
        sizes.append(_dataset_bytes(stack) - sizes[0])
    added = sum(map(len, held_back.values()))
    return [
        ("a head job, from its submission", *(f"{one:.1f} s" for one in seconds), f"{seconds[0] / seconds[1]:.1f}×"),
        ("added to the bucket", *(f"{one / 1e6:.2f} MB" for one in sizes), f"{sizes[1] / added:.2f}× the new images"),
    ]


def _head_job(stack: Stack, dataset: str, precision: str) -> float:
    await_idle(stack.process)
    job = stack.client.jobs.create(dataset=dataset, strategy="head", device="cpu", precision=precision).wait()
    timing = job.metrics().timing
    assert timing
    assert job.finished_at
    typer.echo("  " + ", ".join(f"{phase.name} {phase.seconds:.1f} s" for phase in timing.phases), err=True)
    return (job.finished_at - job.created_at).total_seconds()


def _dataset_bytes(stack: Stack) -> int:
    folders = (stack.folder / "bucket" / name for name in ("datasets", "uploads", "records/dataset"))
    return sum(path.stat().st_size for folder in folders for path in folder.rglob("*") if path.is_file())


def _relabel(count: int, scratch: Path) -> list[tuple[str, ...]]:
    random = np.random.default_rng(0)
    with tarfile.open(archive := scratch / "large.tar", "w") as tar:
        for number in range(count):
            picture = Image.fromarray(random.integers(0, 256, (8, 8, 3), np.uint8)).resize((64, 64))
            picture.save(file := io.BytesIO(), "JPEG")
            entry = tarfile.TarInfo(f"{number % 100}/{number}.jpg")
            entry.size = file.tell()
            tar.addfile(entry, io.BytesIO(file.getvalue()))
    labels = {f"{number % 100}/{number}.jpg": str((number + 1) % 100) for number in range(0, count, 99)}
    with new_stack("--no-worker") as stack:
        started = time.perf_counter()
        first = stack.client.datasets.upload(archive).wait()
        seconds = [time.perf_counter() - started]
        await_idle(stack.process)
        started = time.perf_counter()
        stack.client.datasets.update(first.id, labels=labels).wait()
        seconds.append(time.perf_counter() - started)
    what = f"{count:,} images, and then {len(labels):,} new labels"
    return [(what, *(f"{one:.1f} s" for one in seconds), f"{seconds[0] / seconds[1]:.1f}×")]
