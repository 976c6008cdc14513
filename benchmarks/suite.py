"""Accuracy and time on datasets of several kinds."""

import json
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from traindock import Client

from .rig import await_idle, new_stack, print_table

# Each set's folder, under the one that holds the public datasets.
SETS = {
    "cars49": "cars49",
    "flowers": "flowers",
    "eggs": "layouts/roboflow_eggs",
    "cats": "suite/cats",
    "grocery": "suite/grocery",
    "steel": "suite/steel",
}


@dataclass(frozen=True)
class Cell:
    """One row's figures on one set."""

    seconds: float  # of the first seed, from the start of the upload
    top1: float  # the mean of the seeds
    validation_top1: float


def main(
    folder: Annotated[Path, typer.Argument(help="It holds the public datasets.")],
    row: Annotated[list[str] | None, typer.Option(help="A job's options as JSON. May be repeated.")] = None,
    sets: Annotated[str, typer.Option(help="With commas between.")] = ",".join(SETS),
    seeds: Annotated[int, typer.Option(min=1)] = 3,
    device: Annotated[str, typer.Option(help="Such as cpu or cuda.")] = "cpu",
) -> None:
    """Top-1 and time on each of six datasets. Choose settings by the validation figure, which is in brackets."""
    names = sets.split(",")
    if missing := [name for name in names if name not in SETS or not (folder / SETS[name]).is_dir()]:
        raise typer.BadParameter(f"{folder} has no set {missing[0]!r}. It should have: {', '.join(SETS.values())}.")
    table = []
    for text in row or ["{}", '{"preset": "accurate"}']:
        cells = [_measure(folder / SETS[name], seeds, device=device, **json.loads(text)) for name in names]
        mean = Cell(
            sum(one.seconds for one in cells),
            statistics.mean(one.top1 for one in cells),
            statistics.mean(one.validation_top1 for one in cells),
        )
        table.append(
            [text, *(f"{one.top1:.1%} ({one.validation_top1:.1%}), {one.seconds:.0f} s" for one in (*cells, mean))]
        )
    print_table(("options", *names, "mean, and total time"), table)


def _measure(folder: Path, seeds: int, **options: Any) -> Cell:
    """The first seed has cold caches, and gives the time. The others find its features, which changes no weight."""
    with new_stack() as stack:
        stack.worker(options["device"])
        started = time.perf_counter()
        options["dataset"] = stack.client.datasets.upload(folder).id
        scores = [_train(stack.client, folder, seed=0, **options)]
        seconds = time.perf_counter() - started
        for seed in range(1, seeds):
            await_idle(stack.process)
            scores.append(_train(stack.client, folder, seed=seed, **options))
    print(f"{folder.name}: {seconds:.0f} s", file=sys.stderr, flush=True)
    return Cell(seconds, *map(statistics.mean, zip(*scores, strict=True)))


def _train(client: Client, folder: Path, **options: Any) -> tuple[float, float]:
    """Return a job's top-1 on the held-out split, and on the validation split."""
    job = client.jobs.create(**options).wait()
    metrics = job.metrics()
    assert metrics.evaluation
    assert metrics.kept_epoch
    assert job.plan
    plan = ", ".join(
        f"{name} {job.plan[name].value}" for name in ("strategy", "image_size", "skip_last_blocks", "epochs")
    )
    print(
        f"  {folder.name}, seed {options['seed']}: {metrics.evaluation.top1:.1%}; {plan}", file=sys.stderr, flush=True
    )
    return metrics.evaluation.top1, metrics.epochs[metrics.kept_epoch - 1].validation_top1
