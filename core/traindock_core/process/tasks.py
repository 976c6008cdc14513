"""The work that runs in child processes: where each kind lives, and what it is told and answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..entities import Dataset, DatasetContents, Job, Model, Result, StoredFile
from ..entities.hardware import Offer, Speed
from ..preprocessing import Preprocessing

T = TypeVar("T")

# For work that does no large algebra in NumPy: each of OpenBLAS's threads takes its buffers out of a memory limit.
_ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
# Read by glibc only as a process starts. Huge pages for the heap spare large tensors most TLB misses.
_HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}


@dataclass(frozen=True)
class Task(Generic[T]):
    """A function that runs in a child. It is named by its path, so that the parent never imports it."""

    path: str  # MODULE:FUNCTION, which takes an order and a `Send`
    returns: type[T]
    env_defaults: Mapping[str, str] = field(default_factory=dict)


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


WORK = Task("traindock_jobs.tasks.work:run", Outcome, _HUGE_PAGES)
INGEST = Task("traindock_jobs.tasks.ingest:run_confined", DatasetContents, _ONE_BLAS_THREAD)
SERVE = Task("traindock_jobs.tasks.serve:run", type(None), _ONE_BLAS_THREAD)
DISCOVER = Task("traindock_jobs.tasks.probe:discover", list[str])
SELF_TEST = Task("traindock_jobs.tasks.probe:self_test", Offer)
SURVEY = Task("traindock_jobs.tasks.probe:survey", dict[str, str])
