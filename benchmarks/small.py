"""The preset small beside the default job, and beside a student that has that job for its teacher."""

import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from traindock import Client, Job
from traindock_jobs.exports import open_runner
from traindock_jobs.models.runners import time_in_turns

from .rig import await_idle, model_of, new_stack, print_table
from .suite import SETS

_FEWEST_EPOCHS = 2


@dataclass(frozen=True)
class Row:
    """One set's figures. Scores are top-1 in percent, and the preset's is that of its LiteRT file."""

    default: float
    small: float
    distilled: float
    megabytes: float
    times_as_fast: float
    times_as_long: float  # as the default job
    distilled_time: float  # with its teacher's, over that of the preset's training


def main(
    folder: Annotated[Path, typer.Argument(help="It holds the public datasets.")],
    sets: Annotated[str, typer.Option(help="With commas between.")] = ",".join(SETS),
) -> None:
    """Accuracy, size, speed on one thread and training time of small models, with one seed."""
    rows = {name: _measure(folder / SETS[name]) for name in sets.split(",")}
    rows["mean"] = Row(*map(statistics.mean, zip(*(vars(one).values() for one in rows.values()), strict=True)))
    header = ("set", "default", "small", "distilled", "MB", "times as fast", "times as long", "distilled, of its time")
    print_table(header, ([name, *(f"{value:.1f}" for value in vars(row).values())] for name, row in rows.items()))


def _measure(folder: Path) -> Row:
    """The student gets as many epochs as fit in the preset's training time, after its teacher's, but at least two."""
    with new_stack() as stack, tempfile.TemporaryDirectory() as scratch:
        client, started = stack.client, time.perf_counter()
        dataset = client.datasets.upload(folder).wait().id
        upload = time.perf_counter() - started
        default, default_seconds = _timed(client, dataset=dataset)
        await_idle(stack.process)
        started = time.perf_counter()
        small, training = _timed(client, dataset=dataset, preset="small")
        assert small.result
        assert small.result.export
        export = client.jobs.get(small.result.export).wait()
        small_seconds = time.perf_counter() - started
        await_idle(stack.process)
        speed = _times_as_fast(client, default, export, Path(scratch))

        epochs = small.metrics().epochs
        each = statistics.mean(one.seconds for one in epochs)
        fitting = max(_FEWEST_EPOCHS, round(len(epochs) - default_seconds / each))
        student, student_seconds = _timed(
            client, dataset=dataset, preset="small", teacher=model_of(default), epochs=fitting
        )
        assert student.result
        assert student.result.export
        client.jobs.cancel(student.result.export)
        assert export.result
        assert export.result.file
    first, second, third = (100 * (one.result.top1 or 0) for one in (default, export, student) if one.result)
    longer = (upload + small_seconds) / (upload + default_seconds)
    row = Row(
        first,
        second,
        third,
        export.result.file.size / 1e6,
        speed,
        longer,
        (default_seconds + student_seconds) / training,
    )
    seconds = f"{default_seconds:.0f} s by default; {len(epochs)} epochs in {training:.0f} of {small_seconds:.0f} s"
    print(f"{folder.name}: {row}; {seconds}; {fitting} as a student", file=sys.stderr, flush=True)
    return row


def _timed(client: Client, **options: Any) -> tuple[Job, float]:
    started = time.perf_counter()
    return client.jobs.create(**options).wait(), time.perf_counter() - started


def _times_as_fast(client: Client, default: Job, export: Job, folder: Path) -> float:
    """The default model runs on ONNX Runtime, as it is served. Both have the same image size."""
    client.models.download(model_of(default), folder, names=["model.onnx"])
    export.download(folder)
    side = client.models.get(model_of(default)).image_size
    runners = [open_runner(folder, engine, "", "logits", 1) for engine in ("onnxruntime", "litert")]
    slow, quick = time_in_turns(runners, np.zeros((1, 3, side, side), np.float32))
    print(f"  {slow} ms against {quick} ms, at {side} px", file=sys.stderr)
    return slow / quick
