"""The work that runs in child processes: where each kind lives, and what it is told and answers."""

from dataclasses import dataclass

from .entities import Dataset, Environment, Job, Model, StoredFile, TrainResult
from .spec import Choice

INGEST = "traindock_jobs.tasks.ingest:run_confined"
DISCOVER = "traindock_jobs.tasks.probe:discover"
DESCRIBE = "traindock_jobs.tasks.probe:describe"
TRAIN = "traindock_jobs.tasks.train:run"

BUILT_IN_DATASETS = ("digits", "mnist", "fashion-mnist", "stanford-cars")


@dataclass(frozen=True, kw_only=True)
class IngestOrder:
    dataset: Dataset
    prefix: str


@dataclass(frozen=True, kw_only=True)
class TrainOrder:
    job: Job
    device: str
    dataset: Dataset
    parent: Model | None


@dataclass(frozen=True, kw_only=True)
class Planned:
    plan: dict[str, Choice]
    environment: Environment
    first_step: int = 0


@dataclass(frozen=True, kw_only=True)
class Trained:
    result: TrainResult
    files: tuple[StoredFile, ...]
    model: Model
