"""The work that the chaos benchmark posts among its faults, and the checks of what became of it."""

import csv
import hashlib
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness.cluster import Cluster
from harness.pictures import shape_files, write_files
from traindock import Dataset, Job, Sweep
from traindock_core.entities import FINAL, Model
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend

from .faults import insist
from .rig import model_of

SMALL: dict[str, Any] = {"model": "resnet18", "image_size": 32}
SPECS: list[dict[str, Any]] = [
    {"strategy": "head", "epochs": 60, "batch_size": 2},
    {"strategy": "top", "epochs": 6, "batch_size": 8, "device_count": 2},
    {"strategy": "head", "epochs": 80, "batch_size": 3, "early_stopping": 70, "optimizer": "sgd"},
    {"strategy": "top", "epochs": 6, "batch_size": 8},
    {"strategy": "full", "epochs": 3, "batch_size": 8, "device_count": 2},
    {"strategy": "full", "epochs": 3, "batch_size": 8},
    {"preset": "plain", "epochs": 12, "batch_size": 8},
]
_HEAD = {"strategy": "head", "epochs": 40, "batch_size": 4}
SWEEPS: list[dict[str, Any]] = [
    {**_HEAD, "search": {"learning_rate": [1e-5, 3e-3, 1e-4]}, "prune": False},  # which has one right outcome
    {**_HEAD, "trials": 4},
]
FAULTS_OF_OURS = (
    *("lost", "stuck", "failed", "made or finished twice"),
    *("other weights", "steps amiss", "other images", "other labels"),
)


def has_succeeded(found: Job | Sweep | Dataset | None, verdict: Counter[str]) -> bool:
    """Return whether some work has succeeded. If not, count what became of it."""
    if found and found.status in ("succeeded", "ready"):
        return True
    verdict["lost" if not found else "failed" if found.status in FINAL else "stuck"] += 1
    print(found and (found.id, found.status, found.error), file=sys.stderr)
    return False


class Work:
    """Posts jobs, sweeps and dataset updates. The first of each kind runs undisturbed, to compare the rest with."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster, self._client, self._folder = cluster, cluster.client, cluster.folder
        self._images = shape_files(20)
        self._dataset = self._client.datasets.upload(write_files(self._folder / "shapes", self._images)).wait().id
        self.jobs: list[Job] = []
        self.sweeps: list[Sweep] = []
        self.versions: list[Dataset] = []
        create = self._client.jobs.create
        self._calm = [job.wait(600) for job in [create(dataset=self._dataset, **SMALL, **spec) for spec in SPECS]]
        self._calm_sweep = self._client.sweeps.create(dataset=self._dataset, **SMALL, **SWEEPS[0]).wait(600)

    @property
    def model(self) -> str:
        """Return a model that was trained undisturbed."""
        return model_of(self._calm[0])

    def post_job(self) -> None:
        """Post the next kind of training job."""
        number = len(self.jobs)
        options: dict[str, Any] = SMALL | SPECS[number % len(SPECS)] | {"idempotency_key": f"job {number}"}
        self.jobs.append(insist(lambda: self._client.jobs.create(dataset=self._dataset, **options)))

    def post_sweep(self) -> None:
        """Post the next kind of sweep."""
        number = len(self.sweeps)
        options: dict[str, Any] = SMALL | SWEEPS[number % len(SWEEPS)] | {"idempotency_key": f"sweep {number}"}
        self.sweeps.append(insist(lambda: self._client.sweeps.create(dataset=self._dataset, **options)))

    def post_update(self) -> None:
        """Post a version with new images, and without one of the old."""
        number = len(self.versions)
        added, removed = self._change(number)
        folder = write_files(self._folder / f"added-{number}", added)
        update = self._client.datasets.update
        self.versions.append(insist(lambda: update(self._dataset, add=folder, remove=[removed], branch=True)))

    def count_unfinished(self) -> int:
        """Return how many jobs are queued or running."""
        return insist(lambda: sum(1 for status in ("queued", "running") for _ in self._client.jobs.list(status=status)))

    def has_settled(self) -> bool:
        """Return whether all the work has ended."""
        return not self.count_unfinished() and insist(
            lambda: (
                all(one.status in FINAL for one in self._client.sweeps.list())
                and all(one.status != "ingesting" for one in self._client.datasets.list())
            )
        )

    def judge(self, others: Sequence[Job]) -> Counter[str]:
        """Count what was done, and each of `FAULTS_OF_OURS`. `others` are jobs that other work has posted."""
        jobs = {job.id: job for job in self._client.jobs.list()}
        attempts = [one for job in jobs.values() for one in job.attempts]
        verdict = Counter(
            {
                "training jobs": len(self.jobs),
                "of them on two devices": sum(job.spec.device_count == 2 for job in self.jobs),
                "sweeps": len(self.sweeps),
                "dataset updates": len(self.versions),
                "attempts that were cut short": sum(bool(one.error) for one in attempts),
                "of those, on two devices": sum(bool(one.error and one.peers) for one in attempts),
                "of those, in trials": sum(
                    bool(one.error) for job in jobs.values() if job.sweep for one in job.attempts
                ),
                "attempts that went on from a checkpoint": sum(
                    bool(one.first_step) for job in jobs.values() if not job.sweep for one in job.attempts
                ),
            }
            | dict.fromkeys(FAULTS_OF_OURS, 0)
        )
        models = Counter(one.job for one in Backend(Settings.from_env(self._cluster.env())).records.scan(Model, "all"))
        known = {job.id for job in (*self._calm, *self.jobs, *others)}
        for number, posted in enumerate(self.jobs):
            if has_succeeded(job := jobs.get(posted.id), verdict) and job:
                verdict["made or finished twice"] += models[job.id] != 1
                self._compare(job, self._calm[number % len(SPECS)], verdict)
        sweeps = {sweep.id: sweep for sweep in self._client.sweeps.list()}
        for number, started in enumerate(self.sweeps):
            if has_succeeded(sweep := sweeps.get(started.id), verdict) and sweep and sweep.best:
                verdict["failed"] += sum(not trial.epochs for trial in sweep.trials)
                verdict["lost"] += max(0, sweep.total_trials - len(sweep.trials))
                verdict["made or finished twice"] += max(0, len(sweep.trials) - sweep.total_trials)
                verdict["made or finished twice"] += sum(models[trial.job] for trial in sweep.trials) != 1
                if number % len(SWEEPS) == 0:
                    self._compare(sweep.best_job(), self._calm_sweep.best_job(), verdict)
        verdict["made or finished twice"] += sum(not job.sweep and id not in known for id, job in jobs.items())
        verdict["made or finished twice"] += len(sweeps.keys() - {one.id for one in (self._calm_sweep, *self.sweeps)})
        datasets = {one.id: one for one in self._client.datasets.list()}
        for number, version in enumerate(self.versions):
            if has_succeeded(datasets.get(version.id), verdict):
                verdict["other images"] += self._stored_images(version) != self._expected_images(number)
        return verdict

    def _compare(self, job: Job, calm: Job, verdict: Counter[str]) -> None:
        (weights, steps), (calm_weights, calm_steps) = self._outputs(job), self._outputs(calm)
        verdict["other weights"] += weights != calm_weights
        verdict["steps amiss"] += steps != calm_steps
        if (weights, steps) != (calm_weights, calm_steps):
            usual: Any = calm.plan or {}
            choices = {name: one for name, one in (job.plan or {}).items() if one != usual.get(name)}
            print(job.id, choices, [one.error for one in job.attempts], file=sys.stderr)

    def _outputs(self, job: Job) -> tuple[str, list[tuple[str, str]]]:
        job.download(folder := self._folder / "download", names=["model.safetensors", "steps.csv"])
        steps = csv.DictReader((folder / "steps.csv").read_text().splitlines())
        weights = hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest()
        return weights, [(row["step"], row["loss"]) for row in steps]

    def _change(self, number: int) -> tuple[dict[str, bytes], str]:
        new = shape_files(30, f"{number}/")
        added = {name.removeprefix(f"{number}/").replace(".png", f"-{number}.png"): one for name, one in new.items()}
        return added, sorted(self._images)[number % len(self._images)]

    def _expected_images(self, number: int) -> set[bytes]:
        added, removed = self._change(number)
        return {one for name, one in (self._images | added).items() if name != removed}

    def _stored_images(self, version: Dataset) -> set[bytes]:
        self._client.datasets.download(version.id, folder := self._folder / version.id)
        return {path.read_bytes() for path in Path(folder).rglob("*.png")}
