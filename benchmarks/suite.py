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

from .rig import await_idle, new_stack, peer_python, print_table, run_peer

# Each set's folder, under the one that holds the public datasets.
SETS = {
    "cars49": "cars49",
    "flowers": "flowers",
    "eggs": "layouts/roboflow_eggs",
    "cats": "suite/cats",
    "grocery": "suite/grocery",
    "steel": "suite/steel",
}
# Later releases of openxlab pin packages that AutoGluon needs newer, and pip searches among them without end.
_AUTOGLUON = ("autogluon.multimodal==1.6.*", "torch==2.12.*", "torchvision==0.27.*", "openxlab==0.0.11")
_AUTOGLUON_SETS = ("cars49", "cats", "steel")  # each has the folders train and test
_AUTOGLUON_LIMITS = (1, 10)  # as multiples of the first row's seconds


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
    autogluon: Annotated[bool, typer.Option(help=f"Run it too, on {', '.join(_AUTOGLUON_SETS)}.")] = False,
) -> None:
    """Top-1 and time on each of six datasets. Choose settings by the validation figure, which is in brackets."""
    names = sets.split(",")
    if missing := [name for name in names if name not in SETS or not (folder / SETS[name]).is_dir()]:
        raise typer.BadParameter(f"{folder} has no set {missing[0]!r}. It should have: {', '.join(SETS.values())}.")
    table: list[list[str]] = []
    first_row: list[Cell] = []
    for text in row or ["{}", '{"preset": "accurate"}']:
        cells = [_measure(folder / SETS[name], seeds, device=device, **json.loads(text)) for name in names]
        first_row = first_row or cells
        mean = Cell(
            sum(one.seconds for one in cells),
            statistics.mean(one.top1 for one in cells),
            statistics.mean(one.validation_top1 for one in cells),
        )
        table.append(
            [text, *(f"{one.top1:.1%} ({one.validation_top1:.1%}), {one.seconds:.0f} s" for one in (*cells, mean))]
        )
    for times in _AUTOGLUON_LIMITS if autogluon else ():
        limits = zip(names, (times * one.seconds for one in first_row), strict=True)
        figures = [
            _autogluon(folder / SETS[name], device, limit) if name in _AUTOGLUON_SETS else "" for name, limit in limits
        ]
        table.append([f"AutoGluon, {times}× the time", *figures, ""])
    print_table(("options", *names, "mean, and total time"), table)


def _autogluon(folder: Path, device: str, limit: float) -> str:
    python = peer_python("autogluon", *_AUTOGLUON)
    found = json.loads(run_peer("with_autogluon.py", str(folder), device, str(round(limit)), python=python))
    print(f"{folder.name}, AutoGluon within {limit:.0f} s: {found}", file=sys.stderr, flush=True)
    return f"{found['top1']:.1%}, {found['seconds']:.0f} s"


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
    plan += f" ({job.plan['skip_last_blocks'].reason})"
    for one in metrics.screening or ():
        plan += (
            f"; {one.method} of {one.model} {one.score.value:.1%} on {one.score.images}{', chosen' * bool(one.chosen)}"
        )
    print(
        f"  {folder.name}, seed {options['seed']}: {metrics.evaluation.top1:.1%}; {plan}", file=sys.stderr, flush=True
    )
    return metrics.evaluation.score.value, metrics.epochs[metrics.kept_epoch - 1].validation_score.value
