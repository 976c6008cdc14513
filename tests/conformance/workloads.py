"""A comparison's row, without the service. As a program, it gives stock torch's on the CPU from another process."""

import sys
from pathlib import Path

import msgspec

from traindock_core.kinds import ComparisonSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.plan import Plan
from traindock_core.planning.workload import workload_plan, workload_steps
from traindock_core.process.handlers import Target
from traindock_core.settings import Settings
from traindock_jobs.comparing.interface import Workload
from traindock_jobs.comparing.measurement import measure
from traindock_jobs.comparing.runtimes import open_engine
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.reporting.monitor import Monitor

SHORT = {"steps": 10, "batch_size": 18, "image_size": 32, "learning_rate": 3e-4, "precision": "fp32"}


def row(engine, folder, model, **options):
    spec, backbone = ComparisonSpec(dataset="ds", model=model, **options), BACKBONES[model]
    with StoredDataset(folder) as dataset:
        stats, train = dataset.manifest.stats, dataset.split("train")
        plan = Plan.of(workload_plan(spec, backbone, stats, engine.describe()))
        work = Workload(backbone=backbone, weights=None, classes=stats.classes, labels=train.labels, plan=plan, seed=0)
        steps = workload_steps(spec, backbone, len(train), plan.batch_size)
        return measure(engine, work, train, dataset.held_out(), steps, Monitor(engine, lambda *_: None))


if __name__ == "__main__":
    engine = open_engine(Target("cpu"), Settings.from_env().threads)
    rows = {model: row(engine, Path(sys.argv[1]), model, **SHORT).measurement.losses for model in ("lenet5", "cnn6")}
    sys.stdout.buffer.write(msgspec.json.encode(rows))
