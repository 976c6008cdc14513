"""Define the records of jobs and of their webhook deliveries."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, Literal

from ..options import YEAR_SECONDS, Internal, Option
from .accounts import DeviceSpan, DeviceTime
from .base import Failure, Record, StoredFile, now
from .candidates import Standings
from .lanes import Lane
from .progress import Progress
from .results import Result
from .spec import Choice, Spec
from .trials import Trial

JobStatus = Literal["queued", "running", "paused", "succeeded", "failed", "cancelled"]
FINAL: tuple[JobStatus, ...] = ("succeeded", "failed", "cancelled")
CHECKPOINT = "checkpoint.safetensors"
METRICS = "metrics.json"
PROFILE = "profile.json"
BUNDLE = "bundle.zip"
REVIEW = "review.csv"
PREDICTIONS = "predictions.csv"
UNREADABLE = "unreadable.csv"

# The rankings of jobs, apart from the lanes. Each score is a time.
WAIT_DEADLINES = "wait_deadlines"
UNARCHIVED = "unarchived"
WAITING_FOR = "waiting:"  # and a `Lane.device`


@dataclass(frozen=True)
class Peer:
    """A peer is a further worker of an attempt that trains on several devices."""

    worker: str
    device: str


@dataclass(frozen=True)
class DeviceWait:
    """A wait is a time in which one of an attempt's workers could not use its device. The others stand still too."""

    worker: str
    started_at: datetime
    finished_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """An attempt is one run of a job. A job gets another each time it starts again."""

    number: int
    token: Internal[str]
    worker: str
    device: str
    started_at: datetime
    finished_at: datetime | None = None
    error: Failure | None = None
    first_step: Annotated[int, "The steps that it took over from a checkpoint."] = 0
    counted: Internal[bool] = True  # whether it counts towards TRAINDOCK_MAX_ATTEMPTS
    peers: Annotated[tuple[Peer, ...], "The workers that train together with `worker`."] = ()
    rendezvous: Internal[str | None] = None  # the address and port at which the peers meet `worker`
    peers_left_at: Internal[datetime | None] = None  # `worker` scores and exports the model alone
    waits: Annotated[tuple[DeviceWait, ...], "When it stood still, as other work had its device."] = ()

    @property
    def seconds(self) -> float:
        """Return how long the attempt ran, or has run so far."""
        return ((self.finished_at or now()) - self.started_at).total_seconds()

    @property
    def spans(self) -> list[DeviceSpan]:
        """Return when it held each of its devices, without its waits. One that is still held counts until now."""
        end = self.finished_at or now()
        others = (
            span for one in self.peers for span in self._spans_between_waits(one.device, self.peers_left_at or end)
        )
        return [*self._spans_between_waits(self.device, end), *others]

    def _spans_between_waits(self, device: str, end: datetime) -> Iterator[DeviceSpan]:
        start = self.started_at
        for wait in (*sorted(self.waits, key=lambda one: one.started_at), DeviceWait(self.worker, end)):
            if start < (stop := min(wait.started_at, end)):
                yield DeviceSpan(device, start, stop)
            start = max(start, wait.finished_at or end)

    @property
    def needed_peers(self) -> list[str]:
        """Return the names of the peers that have not yet done their part."""
        return [] if self.peers_left_at else [one.worker for one in self.peers]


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
    """A webhook is a URL that gets a signed message when its job or endpoint reaches one of `statuses`."""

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
    awaits_dataset: bool = False  # until the keeper has seen that its dataset is ready
    first_version: str | None = None  # of its dataset
    trial: Trial | None = None
    standings: Standings = field(default_factory=Standings)
    journal: StoredFile | None = None  # once a finished job's events and output have moved to the bucket
    last_progress: Progress | None = None  # from then on

    def _indexes(self) -> set[str]:
        using = (f"using:{id}" for id in self.inputs)
        tagged = (
            metadata_index(key, value) for key, value in self.metadata.items() if not isinstance(value, dict | list)
        )
        part = [f"{'sweep' if self.trial else 'comparison'}:{self.owner}"] if self.owner else []
        line = self.first_version or self.spec.dataset
        of_line = [f"line:{line}", *[f"unfinished:{line}"] * (self.status not in FINAL)] if line else []
        return {self.status, *part, *of_line, f"kind:{self.kind}", f"model:{self.spec.model}", *using, *tagged}

    def rankings(self) -> dict[str, float]:
        """Return its place in the queue and its deadline, or else when it finished, if its journal is in Redis."""
        if self.status != "queued":
            return {UNARCHIVED: self.finished_at.timestamp()} if self.finished_at and not self.journal else {}
        lane, since, limit = self.lane, self.queued_at.timestamp(), self.handling.max_wait_seconds
        deadline = {WAIT_DEADLINES: since + limit} if limit else {}
        # Equal scores are ordered by id, and so by age.
        return {lane.name: -self.handling.priority, WAITING_FOR + lane.device: since, **deadline}

    @property
    def lane(self) -> Lane:
        """Return the lane that it waits in while it is queued."""
        awaited = self.spec.dataset if self.awaits_dataset else None
        return Lane(self.project, self.spec.requirements, self.device_count, awaited, bool(self.spec.owner))

    @property
    def device_count(self) -> int:
        """Return how many workers its next attempt needs. A sweep's final has no steps left."""
        return 1 if self.trial and self.trial.final else self.spec.workers_needed

    @property
    def owner(self) -> str | None:
        """Return the id of the comparison or the sweep that it is a part of, and is deleted with."""
        return self.trial.sweep if self.trial else self.spec.owner

    @property
    def best_checkpoints(self) -> tuple[Checkpoint, ...]:
        """Return the checkpoint that has the last state of its best candidate, or nothing if there is none."""
        best = self.standings.best
        return tuple(one for one in self.checkpoints if best and one.step == best.step)

    @property
    def pruned(self) -> bool:
        """Return whether it is a trial that its sweep stopped early."""
        return any(one.pruned for one in self.standings.candidates)

    @property
    def stored_files(self) -> tuple[StoredFile, ...]:
        """Return all that it keeps in the bucket."""
        return (*self.files, *(one.file for one in self.checkpoints), *filter(None, [self.journal]))

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the records that the job needs. A finished job needs none."""
        return set() if self.status in FINAL else self.spec.inputs

    @property
    def spans(self) -> tuple[DeviceSpan, ...]:
        """Return when each attempt held its devices."""
        return tuple(span for one in self.attempts for span in one.spans)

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
    """A delivery is one message to the webhook of a job, a sweep or an endpoint, with every try at sending it."""

    noun = "delivery"
    id_prefix = "msg"

    job: str  # or a sweep's or an endpoint's id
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
