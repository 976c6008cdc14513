"""Measure one job on two CPU workers of one core each, against the same job on one of them."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Annotated, Any

import typer

from harness.cluster import Cluster
from harness.servers import until
from traindock import Job
from traindock.scores import short_score, validation_cell

from .rig import print_table


def main(
    folder: Annotated[Path, typer.Argument(help="A dataset.")],
    model: str = "resnet50",
    image_size: int | None = None,
    epochs: int | None = None,
    seeds: int = 1,
) -> None:
    """Train every layer on one core, and then on two workers of one core each. It needs Linux and two cores."""
    options: dict[str, Any] = {"model": model, "strategy": "full", "image_size": image_size, "epochs": epochs}
    with tempfile.TemporaryDirectory() as name, Cluster(Path(name)) as cluster:
        for core in sorted(os.sched_getaffinity(0))[:2]:
            cluster.add_worker(f"core{core}", python=["taskset", "-c", str(core), sys.executable], lock_dir=name)
        client = cluster.client
        dataset = client.datasets.upload(folder).wait().id
        until(lambda: len(client.workers.list()) == 2, 300)
        rows = []
        for seed in range(seeds):
            jobs = [client.jobs.create(dataset=dataset, device_count=n, seed=seed, **options).wait() for n in (1, 2)]
            (alone_seconds, alone_rate), _ = figures = [_figures(job) for job in jobs]
            for job, (seconds, rate) in zip(jobs, figures, strict=True):
                assert job.result
                speed = f"{rate:.1f}", f"{rate / alone_rate:.2f}×", f"{seconds:.0f}", f"{alone_seconds / seconds:.2f}×"
                scores = validation_cell(job.result), short_score(job.result.score if job.result else None)
                rows.append((seed, job.spec.device_count, *speed, *scores))
    print_table(("seed", "devices", "images a second", "ratio", "job's seconds", "ratio", "validation", "test"), rows)


def _figures(job: Job) -> tuple[float, float]:
    """Return a job's seconds from its start to its end, and the images a second of its training steps."""
    timing = job.metrics().timing
    assert timing
    assert job.finished_at
    assert job.started_at
    print("  " + ", ".join(f"{phase.name} {phase.seconds:.1f} s" for phase in timing.phases), file=sys.stderr)
    return (job.finished_at - job.started_at).total_seconds(), timing.steady.images_per_second or 0
