"""Measure a default sweep against one default job."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from traindock import Job
from traindock.scores import short_score, validation_cell

from .rig import new_stack, print_table, timed_job


def main(folder: Annotated[Path, typer.Argument(help="A dataset.")], trials: int = 12, seed: int = 0) -> None:
    """A sweep with no stated search, and a default job. Each is timed from the upload, on a new stack."""
    single = timed_job(folder, seed=seed)
    with new_stack() as stack:
        started = time.perf_counter()
        dataset = stack.client.datasets.upload(folder)
        sweep = stack.client.sweeps.create(dataset=dataset.id, device="cpu", trials=trials, seed=seed).wait()
        seconds, best = time.perf_counter() - started, sweep.best_job()
        for trial in sweep.trials:
            attempt = stack.client.jobs.get(trial.job).attempts[0]
            took = ((attempt.finished_at or attempt.started_at) - attempt.started_at).total_seconds()
            score = f"{validation_cell(trial)}, loss {trial.validation_loss}, after {trial.epochs} epochs"
            print(f"  {trial.number}: {trial.options.to_dict()}: {score}, {took:.0f} s", file=sys.stderr)
    pruned = sum(trial.pruned for trial in sweep.trials)
    print_table(
        ("", "seconds", "ratio", "validation", "test"),
        [
            ("one default job", f"{single.seconds:.0f}", "1×", *_scores(single.job)),
            (f"{trials} trials, {pruned} pruned", f"{seconds:.0f}", f"{seconds / single.seconds:.1f}×", *_scores(best)),
        ],
    )


def _scores(job: Job) -> tuple[str, str | None]:
    assert job.result
    return validation_cell(job.result), short_score(job.result.score if job.result else None)
