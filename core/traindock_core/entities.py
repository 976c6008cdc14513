"""The stored records. A field added later needs a default, so that older records still open."""

import hashlib
import json
import math
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, ClassVar, Literal

from .formats import FORMAT
from .spec import Choice, TrainSpec

JobStatus = Literal["queued", "running", "paused", "succeeded", "failed", "cancelled"]
DatasetStatus = Literal["ingesting", "ready", "failed"]
FINAL: tuple[JobStatus, ...] = ("succeeded", "failed", "cancelled")

LAYOUTS = ("folders", "csv", "list", "coco", "voc", "stanford_cars", "idx")
CHECKPOINT = "checkpoint.safetensors"
DEFAULT_PROJECT = "default"
REPORT = "report.json"


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Failure:
    code: str
    message: str


@dataclass(frozen=True, kw_only=True)
class StoredFile:
    name: str
    key: str
    size: int
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Request:
    """Hashes of a creating request's Idempotency-Key, and of what it asked for."""

    key: str
    content: str

    @property
    def list(self) -> str:
        return f"request:{self.key}"


@dataclass(frozen=True, kw_only=True)
class Record:
    noun: ClassVar[str]

    format: int = FORMAT
    id: str
    revision: int = 0
    project: str = DEFAULT_PROJECT
    request: Request | None = None
    created_at: datetime = field(default_factory=now)

    def lists(self) -> set[str]:
        """The indexes that this record appears in."""
        return {"all", *self._lists(), *([self.request.list] if self.request else [])}

    def _lists(self) -> set[str]:
        return set()

    @classmethod
    def prefix(cls, id: str) -> str:
        """Where a record's files lie in the bucket. They are removed with it."""
        return f"{cls.noun}s/{id}/"


@dataclass(frozen=True, kw_only=True)
class DatasetWarning:
    code: str
    message: str
    count: int
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class IngestOptions:
    validation_fraction: float | None = None
    seed: int = 0
    layout: str | None = None
    labels: str | None = None
    file_column: str | None = None
    label_column: str | None = None
    encoding: str | None = None
    box_frame: str | None = None
    strict: bool = False


@dataclass(frozen=True, kw_only=True)
class DatasetContents:
    """What ingest found, and where it put it."""

    layout: str | None = None
    classes: tuple[str, ...] = ()
    splits: dict[str, int] = field(default_factory=dict)
    warnings: tuple[DatasetWarning, ...] = ()
    content_hash: str | None = None
    files: tuple[StoredFile, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Dataset(Record):
    noun = "dataset"

    name: str
    source: str  # "upload", an s3:// address, or a built-in's name
    upload: str | None = None  # its id, if it was sent in parts
    options: IngestOptions = IngestOptions()
    status: DatasetStatus = "ingesting"
    contents: DatasetContents = field(default_factory=DatasetContents)
    error: Failure | None = None
    attempt: int = 0
    token: str | None = None

    def _lists(self) -> set[str]:
        return {self.status}

    @classmethod
    def upload_key(cls, id: str) -> str:
        return f"{cls.prefix(id)}upload"


@dataclass(frozen=True, kw_only=True)
class Upload(Record):
    noun = "upload"

    size: int
    part_size: int
    dataset: str | None = None  # the last that it was imported as

    @property
    def part_count(self) -> int:
        return math.ceil(self.size / self.part_size)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    number: int
    token: str
    worker: str
    device: str
    started_at: datetime
    finished_at: datetime | None = None
    error: Failure | None = None
    first_step: int = 0  # the steps that it took over from a checkpoint
    counted: bool = True  # against the limit on attempts


@dataclass(frozen=True, kw_only=True)
class Environment:
    """Where a job ran."""

    device: str
    device_name: str
    precision: str
    threads: int
    versions: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class TrainResult:
    model: str
    top1: float
    top5: float | None
    balanced_accuracy: float | None = None
    split: str
    images: int


@dataclass(frozen=True, kw_only=True)
class Checkpoint:
    step: int
    file: StoredFile
    created_at: datetime = field(default_factory=now)


@dataclass(frozen=True, kw_only=True)
class Webhook:
    url: str
    secret: str = field(repr=False)
    statuses: tuple[str, ...] = FINAL


@dataclass(frozen=True, kw_only=True)
class Handling:
    """How the service treats a job, as against what the job computes."""

    priority: int = 0
    max_wait_seconds: float | None = None
    max_run_seconds: float | None = None


@dataclass(frozen=True, kw_only=True)
class Job(Record):
    noun = "job"

    kind: str = "train"
    status: JobStatus = "queued"
    spec: TrainSpec
    metadata: dict[str, Any] = field(default_factory=dict)
    handling: Handling = Handling()
    webhook: Webhook | None = None
    retry_of: str | None = None
    pausing: bool = False
    requeued_at: datetime | None = None
    checkpoints: tuple[Checkpoint, ...] = ()  # the newest first
    plan: dict[str, Choice] | None = None
    environment: Environment | None = None
    attempts: tuple[Attempt, ...] = ()
    result: TrainResult | None = None
    error: Failure | None = None
    files: tuple[StoredFile, ...] = ()
    finished_at: datetime | None = None

    def _lists(self) -> set[str]:
        using = () if self.status in FINAL else (f"using:{self.spec.dataset}", f"using:{self.spec.model}")
        tagged = (
            metadata_list(key, value) for key, value in self.metadata.items() if not isinstance(value, dict | list)
        )
        limited = ["queued:limited"] if self.status == "queued" and self.handling.max_wait_seconds else []
        return {self.status, *using, *tagged, *limited}

    @property
    def queued_at(self) -> datetime:
        return self.requeued_at or self.created_at

    @property
    def token(self) -> str | None:
        """The token of the one attempt that may change this job."""
        return self.attempts[-1].token if self.status == "running" else None


@dataclass(frozen=True, kw_only=True)
class Model(Record):
    noun = "model"

    backbone: str
    classes: tuple[str, ...]
    image_size: int
    top1: float
    split: str
    job: str
    dataset: str
    parent: str | None = None
    files: tuple[StoredFile, ...]


@dataclass(frozen=True, kw_only=True)
class Try:
    time: datetime
    status_code: int | None = None
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class Delivery(Record):
    """One message to a job's webhook."""

    noun = "delivery"

    job: str
    type: str
    data: dict[str, Any]
    status: Literal["pending", "delivered", "failed"] = "pending"
    tries: tuple[Try, ...] = ()
    next_try_at: datetime | None = field(default_factory=now)

    def _lists(self) -> set[str]:
        return {self.status, f"job:{self.job}"}


@dataclass(frozen=True, kw_only=True)
class Key(Record):
    """An API key. Revoking it is deleting it."""

    noun = "key"

    name: str
    sha256: str
    read_only: bool


def metadata_list(key: str, value: object) -> str:
    """A number and the text that spells it share a list, as a query cannot tell them apart."""
    text = value if isinstance(value, str) else json.dumps(value)
    return f"metadata:{hashlib.sha256(json.dumps([key, text]).encode()).hexdigest()[:24]}"


RECORD_TYPES: dict[str, type[Record]] = {kind.noun: kind for kind in (Dataset, Upload, Job, Model, Delivery, Key)}
