import math
from dataclasses import dataclass, field
from typing import Annotated, Literal

from ..options import Option
from .base import Failure, Record, StoredFile

DatasetStatus = Literal["ingesting", "ready", "failed"]
LAYOUTS = ("folders", "csv", "list", "coco", "voc", "stanford_cars", "idx")
BUILT_IN_DATASETS = ("digits", "mnist", "fashion-mnist", "stanford-cars")
REPORT = "report.json"


@dataclass(frozen=True, kw_only=True)
class DatasetWarning:
    code: str
    message: str
    count: int
    examples: tuple[str, ...] = ()


def _check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError(f"{name!r} is not an encoding. Use a name such as gbk, cp437 or cp1252.") from None


@dataclass(frozen=True, kw_only=True)
class IngestOptions:
    """What a user can say about how to read a dataset."""

    validation_fraction: Annotated[
        float | None,
        Option("The share of each class to validate on, where there is no validation split.", bounds=(0.001, 0.9)),
    ] = None
    split_seed: Annotated[int, Option("Chooses the validation images.", bounds=(0, 2**32 - 1))] = 0
    layout: Annotated[str | None, Option("How the labels are given. By default it is detected.", choices=LAYOUTS)] = (
        None
    )
    labels: Annotated[
        str | None,
        Option("The label files to use, with commas between. By default, all that name images.", max_length=2000),
    ] = None
    file_column: Annotated[
        str | None, Option("The table's column of file names: its header, or its number from 1.")
    ] = None
    label_column: Annotated[
        str | None, Option("The table's column of labels, or its one-hot columns with commas between.", max_length=2000)
    ] = None
    encoding: Annotated[
        str | None,
        Option("The encoding of names and label files that are not Unicode, such as gbk.", check=_check_encoding),
    ] = None
    box_frame: Annotated[
        str | None,
        Option("Whether boxes were drawn after or before an image's EXIF turn.", choices=("upright", "stored")),
    ] = None
    strict: Annotated[
        bool, Option("Refuse the dataset, where otherwise a damaged or missing file would be skipped.")
    ] = False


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
