"""Measure adding images through Custom Vision's API, as a project grows."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from harness.cluster import KEY, Cluster
from harness.custom_vision import add_images, trainer

from .rig import print_table

_BATCH = 64
_PARTS = 5


def main(folder: Annotated[Path, typer.Argument(help="JPEG photos in class folders.")], images: int = 5000) -> None:
    """Add photos in batches of 64 with Microsoft's SDK, and time each fifth of them."""
    paths = sorted(folder.rglob("*.jpg"))
    with tempfile.TemporaryDirectory() as name, Cluster(Path(name)) as cluster:
        client, seconds = trainer(cluster.url, KEY), []
        project = client.create_project("benchmark").id
        for start in range(0, images, _BATCH):
            numbers = range(start, min(images, start + _BATCH))
            # A number after a JPEG's end makes it a new file, where the folder has too few.
            batch = [(paths[n % len(paths)].read_bytes() + b"%d" % n, [f"tag {n % 10}"]) for n in numbers]
            started = time.perf_counter()
            if {result.status for result in add_images(client, project, batch)} != {"OK"}:
                raise SystemExit("An image was not added.")
            seconds += [(time.perf_counter() - started) / len(batch)] * len(batch)
        started = time.perf_counter()
        client.train_project(project)
        training = time.perf_counter() - started
    step = images // _PARTS
    means = [statistics.fmean(seconds[start : start + step]) for start in range(0, step * _PARTS, step)]
    print_table(
        ("images", "seconds so far", "ms an image", "against the first"),
        (
            (f"{step * at:,}", f"{sum(seconds[: step * at]):.1f}", f"{1000 * mean:.1f}", f"{mean / means[0]:.2f}×")
            for at, mean in enumerate(means, 1)
        ),
    )
    print(f"\n`train_project` then answered in {training:.1f} s.")
