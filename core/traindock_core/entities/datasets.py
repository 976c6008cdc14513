"""Define the records of datasets and of uploads that are sent in parts."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from ..preprocessing import PixelRange
from ..tasks import CLASSIFICATION, TASKS, labelling_task
from .base import Failure, Record, StoredFile, text_index
from .boxes import BoxSizes, LabelledBox
from .ingest_options import IngestOptions

DatasetStatus = Literal["ingesting", "ready", "failed"]
KnownImages = Literal["follow", "keep", "overwrite"]
# Who gave an image its label. Empty if it came with the dataset's files, and otherwise from an inbox: a person's, a
# person's for an image that was asked about for being hard, or a suggestion. Stored data holds their positions.
LabelledBy = Literal["", "person", "person_hard", "model"]
LABELLERS: tuple[LabelledBy, ...] = get_args(LabelledBy)
LABELLED_BY = "labelled_by"  # the further column of a download that has labels from an inbox
BUILT_IN_DATASETS = ("sample-photos", "digits", "mnist", "fashion-mnist", "stanford-cars")
STORED = "stored"  # the source of a first version that is made of a `Change`'s files and table
FIRST_VERSIONS = "first"  # the index of the datasets that begin a line
REPORT = "report.json"
ANNOTATIONS = "annotations.json"  # the COCO file of a download that has boxes
DOWNLOAD_MARK = "traindock"  # the key in that file's `info`
KNOWN_IMAGES = "traindock-known-images.json"  # in an upload that adds to a dataset: path -> SHA-256 of what is not sent
DOWNLOAD_COLUMNS = ("file", "label", "split", "original_name", "group", "pixel_range", "sha256")
VERDICT_COLUMNS = ("task", "normal_class")  # the further columns of a download whose task has verdicts
MULTI_LABEL_COLUMNS = ("file", "labels", *DOWNLOAD_COLUMNS[2:])


@dataclass(frozen=True, kw_only=True)
class DatasetWarning:
    """A warning describes one kind of problem that ingest found, with a count and examples."""

    code: str
    message: str
    count: int
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class FileRole:
    """A role says what ingest made of some files. Every file of a dataset has exactly one."""

    role: Annotated[str, "images, labels, splits, names, groups or set_aside."]
    where: Annotated[str, "The files, or their folders."]
    files: int
    detail: Annotated[str, "How they were read, or why they were set aside."]


@dataclass(frozen=True, kw_only=True)
class Grouping:
    """A grouping says which images one kind of evidence showed to be related. A made split keeps those together."""

    by: Annotated[str, "copies, crops, given groups, file names, pictures or faint likeness."]
    groups: Annotated[int, "How many groups this evidence made or enlarged."]
    images: Annotated[int, "In those groups."]
    example: Annotated[str, "Two images of the largest."]


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A suggestion has options that were tried on a refused dataset's labels, and what they gave."""

    options: Annotated[dict[str, Any], "To import with. They include the reading options that were set before."]
    classes: Annotated[tuple[str, ...], "The first 100."]
    class_count: int
    splits: Annotated[dict[str, int], "Labelled images, before any is decoded or moved to a made validation split."]


@dataclass(frozen=True, kw_only=True)
class Change:
    """A change says how a new version differs from its parent. It may be large, so it waits in the bucket."""

    labels: dict[str, str | list[str]] = field(default_factory=dict)
    boxes: dict[str, tuple[LabelledBox, ...]] = field(default_factory=dict)  # all of an image's, by its name or path
    labels_table: bytes | None = None  # a CSV file or a workbook with more of them
    remove: tuple[str, ...] = ()
    rename_classes: dict[str, str] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)  # for reading the added files
    files: tuple[StoredFile, ...] = ()  # to add, which lie in the bucket already. Each one's name is its path
    tables: dict[str, bytes] = field(default_factory=dict)  # the label files of `files`, by path
    validate_on: frozenset[str] = frozenset()  # the checksums of the added images that validation should take first
    train_on: frozenset[str] = frozenset()  # the checksums of the images that must be in the training split
    add_to: str | list[str] | None = None  # the labels of each added image that `labels` and the table do not name
    known_images: KnownImages = "follow"  # what added files do to images that the dataset has, or has removed


@dataclass(frozen=True, kw_only=True)
class Changes:
    """The differences between a version and its parent."""

    added: Annotated[int, "Images."]
    relabelled: Annotated[int, "Images with other labels or boxes, apart from a class's new name."]
    removed: int
    already_there: Annotated[int, "Added images that the parent had, and that are not held twice."]
    renamed_classes: dict[str, str]
    merged_classes: Annotated[tuple[str, ...], "The old names of those that have become one with another."] = ()
    new_classes: Annotated[tuple[str, ...], "Apart from the renamed ones."]
    dropped_classes: Annotated[tuple[str, ...], "Those that have no image left."]
    added_boxes: Annotated[int, "In added and relabelled images. A changed box is both removed and added."] = 0
    removed_boxes: int = 0
    examples: Annotated[tuple[str, ...], "Up to five images of each kind of change."]


@dataclass(frozen=True, kw_only=True)
class DatasetContents:
    """The contents list the classes and splits that ingest found, and the files that it stored."""

    layout: str | None = None
    read_with: dict[str, Any] = field(default_factory=dict)  # the options that its labels were read with
    classes: tuple[str, ...] = ()
    splits: dict[str, int] = field(default_factory=dict)
    warnings: tuple[DatasetWarning, ...] = ()
    median_side: int | None = None
    content_hash: str | None = None
    pixel_range: PixelRange | None = None
    roles: tuple[FileRole, ...] = ()
    relatives: tuple[Grouping, ...] = ()
    files: tuple[StoredFile, ...] = ()
    changes: Changes | None = None
    task: str = CLASSIFICATION.name
    normal_class: str | None = None  # of a task with verdicts, if it is known. Every other class is a fault
    box_sizes: BoxSizes | None = None  # of a task with boxes
    offers_detection: bool = False  # whether its files have boxes, and it has another task because none was stated
    model_labelled: int = 0  # images, which are all in the training split
    is_pooled: bool = False  # whether its images lie in its line's `ImagePool`. If not, `files` has its shards

    @property
    def multi_label(self) -> bool:
        """Return whether an image may have several labels, or none."""
        return TASKS[self.task].multi_label

    @property
    def has_verdicts(self) -> bool:
        """Return whether its task learns from good parts alone."""
        return bool(TASKS[self.task].verdicts)

    @property
    def has_boxes(self) -> bool:
        """Return whether each label has a place."""
        return TASKS[self.task].has_boxes

    def task_after(self, options: dict[str, Any]) -> str:
        """Return the task of a version that is made with these options."""
        is_kept = options.get("multi_label") in (None, self.multi_label)
        return options.get("task") or (self.task if is_kept else labelling_task(not self.multi_label))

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
    source: str  # "upload", "version", STORED, an s3:// address, or a built-in's name
    upload: str | None = None  # the id of the upload that it is read from, which may since have been deleted
    read_from: str | None = None  # the dataset whose source it reads again
    options: IngestOptions = field(default_factory=IngestOptions)
    status: DatasetStatus = "ingesting"
    contents: DatasetContents = field(default_factory=DatasetContents)
    error: Failure | None = None
    suggestions: tuple[Suggestion, ...] = ()
    attempt: int = 0
    token: str | None = None  # of the ingest that may write files for it
    parent: str | None = None
    written_for: str | None = None  # the earlier version that its change was written for, if that is not its parent
    version: int = 1
    first_version: str | None = None  # None for the first version itself

    def _indexes(self) -> set[str]:
        common = {self.status, *(f"using:{id}" for id in self.inputs)}
        if self.first_version:
            return {*common, self.line_index(self.first_version)}
        first = {*common, FIRST_VERSIONS, text_index("name", self.name)}
        if self.status == "failed":
            return {*first, text_index("failed", self.name)}
        return {*first, f"read_from:{self.read_from}"} if self.read_from else first

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the datasets and the upload that this one is still being made from."""
        ids = (self.parent, self.written_for, self.read_from, self.upload)
        return {id for id in ids if id and self.status == "ingesting"}

    @property
    def files_owner(self) -> str:
        """Return the id of the first version. The images of all versions lie under it, even once it is deleted."""
        return self.first_version or self.id

    @staticmethod
    def line_index(first_version: str) -> str:
        """Return the name of the index of a dataset's later versions."""
        return f"line:{first_version}"

    @classmethod
    def upload_key(cls, id: str) -> str:
        """Return the bucket key where the dataset's `Change` waits, or an archive that has no `Upload`."""
        return f"{cls.prefix(id)}upload"


@dataclass(frozen=True, kw_only=True)
class ImagePool(Record):
    """A pool holds the images of all the versions in a line, each image once. A lone first version has no pool."""

    noun = "image_pool"
    id_prefix = "pool"

    files: tuple[StoredFile, ...] = ()  # its table, which lists the shards
    size: int = 0  # of its table and its shards, in bytes
    token: str | None = None  # of the one editor that may change it
    is_complete: bool = False  # whether every ready version of the line is pooled

    @classmethod
    def id_for(cls, line: str) -> str:
        """Return the id of a line's pool."""
        return f"{cls.id_prefix}_{line.removeprefix(f'{Dataset.id_prefix}_')}"


@dataclass(frozen=True, kw_only=True)
class Upload(Record):
    """An upload is a large file that a client sends in numbered parts, so that sending can be resumed."""

    noun = "upload"
    id_prefix = "upload"

    size: int
    part_size: int
    dataset: str | None = None  # the id of the dataset that it belongs to. It passes on only from one that has failed

    @property
    def part_count(self) -> int:
        """Return the number of parts in the complete upload."""
        return math.ceil(self.size / self.part_size)
