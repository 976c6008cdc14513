"""How many planted wrong labels are found."""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from traindock import Job

from .rig import await_idle, new_stack, print_table
from .suite import SETS

_SETS = ("flowers", "cats", "grocery", "cars49")
_PLANTED_SHARE = 0.05


def main(
    folder: Annotated[Path, typer.Argument(help="It holds the public datasets.")],
    seed: Annotated[int, typer.Option(help="Chooses the images and their wrong labels.")] = 1,
) -> None:
    """Plant 5% wrong labels, and count those among as many suspects, for a review and for a default training job."""
    rows: dict[str, list[tuple[float, str]]] = {"review": [], "training": []}
    for name in _SETS:
        with tempfile.TemporaryDirectory() as scratch, new_stack() as stack:
            truth = _plant(folder / SETS[name], Path(scratch), Random(seed))
            client = stack.client
            dataset = client.datasets.upload(scratch).wait().id
            for row, found in rows.items():
                await_idle(stack.process)
                started = time.perf_counter()
                job = client.datasets.review(dataset) if row == "review" else client.jobs.create(dataset=dataset)
                found.append(_measure(job.wait(), truth, time.perf_counter() - started))
                print(f"{name}, {row}: {found[-1][1]}", file=sys.stderr, flush=True)
    print_table(
        ("job", *_SETS, "mean"),
        (
            (row, *(words for _, words in found), f"{statistics.mean(share for share, _ in found):.1%}")
            for row, found in rows.items()
        ),
    )


def _plant(source: Path, target: Path, random: Random) -> dict[str, str]:
    """Copy class folders, with some images in another class's. Return those images' new names and true classes."""
    photos = sorted(source.rglob("*.jpg"))
    classes = sorted({photo.parent.name for photo in photos})
    planted, truth = set(random.sample(photos, round(_PLANTED_SHARE * len(photos)))), {}
    for number, photo in enumerate(photos):
        label = photo.parent.name
        given = random.choice([one for one in classes if one != label]) if photo in planted else label
        name = photo.parent.parent.relative_to(source) / given / f"{number}.jpg"
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(photo, target / name)
        if photo in planted:
            truth[name.as_posix()] = label
    return truth


def _measure(job: Job, truth: dict[str, str], seconds: float) -> tuple[float, str]:
    suspects = job.metrics().likely_wrong_labels
    found = [one for one in suspects[: len(truth)] if one.name in truth]
    mended, share = sum(one.suggested == truth[one.name] for one in found), len(found) / len(truth)
    listed = f"{sum(one.name in truth for one in suspects)} among all {len(suspects)}"
    return share, f"{share:.0%} of {len(truth)}, {mended} with the true label; {listed}; {seconds:.0f} s"
