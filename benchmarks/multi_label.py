"""Several labels an image: the scores, and the time beside a job with one label on the same images."""

import csv
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from .rig import TimedJob, print_table, timed_job


def main(
    folder: Annotated[
        Path, typer.Argument(help="It has a labels.csv of file,labels,split, with semicolons in labels.")
    ],
    seeds: int = 3,
    options: Annotated[str, typer.Option(help="The jobs' options, as JSON.")] = "{}",
) -> None:
    """Train with several labels and with only each image's first, in turn, and compare their times."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        twin = _with_first_labels(folder, Path(scratch) / "one-label")
        for seed in range(seeds):
            several, one = (timed_job(data, seed=seed, **json.loads(options)) for data in (folder, twin))
            rows.append((*_scores(several), several.seconds, one.seconds, several.seconds / one.seconds))
            print(rows[-1], file=sys.stderr, flush=True)
    rows.append(tuple(map(statistics.mean, zip(*rows, strict=True))))
    formats = ("{:.3f}", "{:.3f}", "{:.3f}", "{:.0f}", "{:.0f}", "{:.2f}×")
    print_table(
        ("seed", "test mAP", "macro F1", "micro F1", "seconds", "with one label", "ratio"),
        ((seed, *map(str.format, formats, row)) for seed, row in zip([*range(seeds), "mean"], rows, strict=True)),
    )


def _with_first_labels(source: Path, target: Path) -> Path:
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    header, *rows = csv.reader((source / "labels.csv").read_text().splitlines())
    with (target / "labels.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *((name, labels.split(";")[0], split) for name, labels, split in rows)])
    return target


def _scores(timed: TimedJob) -> list[float]:
    assert timed.job.result
    return [getattr(timed.job.result, name) for name in ("mean_average_precision", "macro_f1", "micro_f1")]
