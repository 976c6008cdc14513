import math
from dataclasses import dataclass, field
from typing import Literal

from .base import Failure, Record, StoredFile

DatasetStatus = Literal["ingesting", "ready", "failed"]
LAYOUTS = ("folders", "csv", "list", "coco", "voc", "stanford_cars", "idx")
REPORT = "report.json"


@dataclass(frozen=True, kw_only=True)
class DatasetWarning:
    code: str
    message: str
    count: int
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class IngestOptions:
    validation_fraction: float | None = None
    split_seed: int = 0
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
    median_side: int | None = None
    content_hash: str | None = None
    files: tuple[StoredFile, ...] = ()

    @property
    def images(self) -> int:
        return sum(self.splits.values())


@dataclass(frozen=True, kw_only=True)
class Dataset(Record):
    noun = "dataset"
    id_prefix = "ds"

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
    id_prefix = "upload"

    size: int
    part_size: int
    dataset: str | None = None  # the last that it was imported as

    @property
    def part_count(self) -> int:
        return math.ceil(self.size / self.part_size)
