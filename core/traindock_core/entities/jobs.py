"""Define the records of jobs and of their webhook deliveries."""

import hashlib
import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal

from ..options import YEAR_SECONDS, Internal, Option
from .accounts import DeviceSpan, DeviceTime
from .base import Failure, Record, StoredFile, now
from .results import Result
from .spec import Choice, Spec

JobStatus = Literal["queued", "running", "paused", "succeeded", "failed", "cancelled"]
FINAL: tuple[JobStatus, ...] = ("succeeded", "failed", "cancelled")
CHECKPOINT = "checkpoint.safetensors"
METRICS = "metrics.json"
PROFILE = "profile.json"
BUNDLE = "bundle.zip"
REVIEW = "review.csv"
PREDICTIONS = "predictions.csv"
UNREADABLE = "unreadable.csv"


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """An attempt is one run of a job on one worker. A job gets another each time it starts again."""

    number: int
    token: Internal[str]
    worker: str
    device: str
    started_at: datetime
    finished_at: datetime | None = None
    error: Failure | None = None
    first_step: Annotated[int, "The steps that it took over from a checkpoint."] = 0
    counted: Internal[bool] = True  # whether it counts towards TRAINDOCK_MAX_ATTEMPTS

    @property
    def seconds(self) -> float:
        """Return how long the attempt ran, or has run so far."""
        return ((self.finished_at or now()) - self.started_at).total_seconds()


@dataclass(frozen=True, kw_only=True)
class Environment:
    """The environment names the device, precision and library versions that a job ran with."""

    device: str
    device_name: str
    precision: str
    threads: int
    versions: dict[str, str]
    runtime: str = "torch"


@dataclass(frozen=True, kw_only=True)
class Checkpoint:
    """A checkpoint is a stored training state from which a job can resume."""

    step: int
    file: Internal[StoredFile]
    created_at: datetime = field(default_factory=now)


@dataclass(frozen=True, kw_only=True)
class Webhook:
    """A webhook is a URL that gets a signed message when its job reaches one of `statuses`."""

    url: str
    secret: str = field(repr=False)
    statuses: tuple[str, ...] = FINAL


@dataclass(frozen=True, kw_only=True)
class Handling:
    """These options control how the service schedules a job. They do not change what the job computes."""

    priority: Annotated[int, Option("A higher one starts first, but stops no running job.", bounds=(-100, 100))] = 0
    max_wait_seconds: Annotated[
        float | None, Option("Fail if the job is queued for this long at a stretch.", bounds=(1, YEAR_SECONDS))
    ] = None
    max_run_seconds: Annotated[
        float | None, Option("Fail once its attempts have run for this long in all.", bounds=(1, YEAR_SECONDS))
    ] = None


@dataclass(frozen=True, kw_only=True)
class Job(Record):
    """A job is one piece of work for a worker. `spec` is what was asked for, and `attempts` is its history."""

    noun = "job"
    id_prefix = "job"

    status: JobStatus = "queued"
    spec: Spec
    metadata: dict[str, Any] = field(default_factory=dict)
    handling: Handling = Handling()
    webhook: Webhook | None = None
    retry_of: str | None = None
    pausing: bool = False
    requeued_at: datetime | None = None
    checkpoints: tuple[Checkpoint, ...] = ()  # the newest first
    plan: dict[str, Choice] | None = None
    environment: Environment | None = None
    cpu_fallbacks: tuple[str, ...] = ()  # operations that its device left to the CPU
    attempts: tuple[Attempt, ...] = ()
    result: Result | None = None
    error: Failure | None = None
    files: tuple[StoredFile, ...] = ()
    finished_at: datetime | None = None

    def _indexes(self) -> set[str]:
        using = (f"using:{id}" for id in self.inputs)
        tagged = (
            metadata_index(key, value) for key, value in self.metadata.items() if not isinstance(value, dict | list)
        )
        limited = ["queued:limited"] if self.status == "queued" and self.handling.max_wait_seconds else []
        row = [f"comparison:{owner}"] if (owner := self.spec.owner) else []
        pinned = ["queued:pinned"] if row and self.status == "queued" else []
        return {self.status, *row, *pinned, f"kind:{self.kind}", f"model:{self.spec.model}", *using, *tagged, *limited}

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the records that the job needs. A finished job needs none."""
        return set() if self.status in FINAL else self.spec.inputs

    @property
    def spans(self) -> tuple[DeviceSpan, ...]:
        """Return when each attempt held its device. One that is running counts until now."""
        return tuple(DeviceSpan(one.device, one.started_at, one.finished_at or now()) for one in self.attempts)

    def remains(self) -> tuple[Record, ...]:
        """Return its use of devices, if it had any."""
        id = self.id.replace(self.id_prefix, DeviceTime.id_prefix, 1)
        return (DeviceTime(id=id, project=self.project, spans=self.spans),) if self.attempts else ()

    @property
    def kind(self) -> str:
        return self.spec.kind

    @property
    def queued_at(self) -> datetime:
        """Return when the job last entered the queue."""
        return self.requeued_at or self.created_at

    @property
    def token(self) -> str | None:
        """Return the token of the one attempt that may change this job, or None if it is not running."""
        return self.attempts[-1].token if self.status == "running" else None


@dataclass(frozen=True, kw_only=True)
class Try:
    """A try records the outcome of one HTTP request to a webhook."""

    time: datetime
    status_code: int | None = None
    error: Annotated[str | None, "Why there was no answer."] = None


@dataclass(frozen=True, kw_only=True)
class Delivery(Record):
    """A delivery is one message to a job's webhook, with every try at sending it."""

    noun = "delivery"
    id_prefix = "msg"

    job: str
    type: str
    data: dict[str, Any]
    status: Literal["pending", "delivered", "failed"] = "pending"
    tries: tuple[Try, ...] = ()
    next_try_at: datetime | None = field(default_factory=now)

    def _indexes(self) -> set[str]:
        return {self.status, f"job:{self.job}"}


def metadata_index(key: str, value: object) -> str:
    """Return the name of the index of jobs that have this metadata key and value.

    The number 1 and the text "1" share an index, because a query string cannot tell them apart.
    """
    text = value if isinstance(value, str) else json.dumps(value)
    return f"metadata:{hashlib.sha256(json.dumps([key, text]).encode()).hexdigest()[:24]}"
