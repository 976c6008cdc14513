"""The work that runs in child processes: where each kind lives, and what it is told and answers."""

from dataclasses import dataclass, field

from .entities import Dataset, Environment, Failure, Job, Model, Result, StoredFile
from .hardware import Speed
from .preprocessing import Preprocessing
from .spec import Choice

INGEST = "traindock_jobs.tasks.ingest:run_confined"
DISCOVER = "traindock_jobs.tasks.probe:discover"
SELF_TEST = "traindock_jobs.tasks.probe:self_test"
SURVEY = "traindock_jobs.tasks.probe:survey"
SERVE = "traindock_jobs.tasks.serve:run"
WORK = "traindock_jobs.tasks.work:run"

BUILT_IN_DATASETS = ("digits", "mnist", "fashion-mnist", "stanford-cars")

# What an ingest says as it goes. The second ends the watch for a hang, as the storage has time limits of its own.
ADVANCED = "advanced"
STORING = "storing"


@dataclass(frozen=True, kw_only=True)
class IngestOrder:
    dataset: Dataset
    prefix: str


@dataclass(frozen=True)
class Target:
    device: str
    runtime: str = "torch"


@dataclass(frozen=True, kw_only=True)
class JobOrder:
    job: Job
    target: Target
    speed: Speed = field(default_factory=Speed)
    dataset: Dataset | None
    models: dict[str, Model]  # those that the job names, by id


@dataclass(frozen=True, kw_only=True)
class Planned:
    plan: dict[str, Choice]
    environment: Environment
    first_step: int = 0


@dataclass(frozen=True, kw_only=True)
class Outcome:
    result: Result
    files: tuple[StoredFile, ...] = ()
    model: Model | None = None


@dataclass(frozen=True, kw_only=True)
class PredictionOrder:
    model: str
    files: tuple[StoredFile, ...]
    engine: str
    precision: str
    outputs: str
    preprocessing: Preprocessing
    temperature: float | None
    image: bytes
    top: int


@dataclass(frozen=True, kw_only=True)
class Answer:
    best: tuple[tuple[int, float], ...] = ()  # classes by position, with their probabilities
    error: Failure | None = None
    loaded: tuple[str, ...]  # the models that the process now holds
