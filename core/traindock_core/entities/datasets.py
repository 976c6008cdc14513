"""Define the records of datasets and of uploads that are sent in parts."""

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
    """A warning describes one kind of problem that ingest found, with a count and examples."""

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
    """These options let a user say how a dataset should be read."""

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
    """The contents list the classes and splits that ingest found, and the files that it stored."""

    layout: str | None = None
    classes: tuple[str, ...] = ()
    splits: dict[str, int] = field(default_factory=dict)
    warnings: tuple[DatasetWarning, ...] = ()
    median_side: int | None = None
    content_hash: str | None = None
    files: tuple[StoredFile, ...] = ()

    @property
    def images(self) -> int:
        """Return the number of images in all splits."""
        return sum(self.splits.values())


@dataclass(frozen=True, kw_only=True)
class Dataset(Record):
    """A dataset is a set of labelled images. Jobs can use it once ingest has made it `ready`."""

    noun = "dataset"
    id_prefix = "ds"

    name: str
    source: str  # "upload", an s3:// address, or a built-in's name
    upload: str | None = None  # the upload's id, if the dataset was sent in parts
    options: IngestOptions = IngestOptions()
    status: DatasetStatus = "ingesting"
    contents: DatasetContents = field(default_factory=DatasetContents)
    error: Failure | None = None
    attempt: int = 0
    token: str | None = None

    def _indexes(self) -> set[str]:
        return {self.status}

    @classmethod
    def upload_key(cls, id: str) -> str:
        """Return the bucket key where a directly uploaded archive waits for ingest."""
        return f"{cls.prefix(id)}upload"


@dataclass(frozen=True, kw_only=True)
class Upload(Record):
    """An upload is a large file that a client sends in numbered parts, so that sending can be resumed."""

    noun = "upload"
    id_prefix = "upload"

    size: int
    part_size: int
    dataset: str | None = None  # the id of the latest dataset that was imported from it

    @property
    def part_count(self) -> int:
        """Return the number of parts in the complete upload."""
        return math.ceil(self.size / self.part_size)
