"""Define the records of an inbox, which holds images that await labels. Its contents are a log of changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Literal, Self

from ulid import ULID

from ..class_names import ClassNames
from ..options import Internal
from ..preprocessing import PixelRange
from ..tasks import CLASSIFICATION, GOOD, TASKS, verdict_of
from .base import Record, StoredFile, text_index
from .boxes import LabelledBox, PredictedBox
from .class_ids import ClassIds
from .datasets import LabelledBy
from .models import Model
from .predictions import Captured

NETWORKS = ("siglip2_base", "dinov2_small")  # the first is the default, and the only one that reads words
MOST_IMAGES = 200_000
MOST_CLASSES = 1000
UNSETTLED = "unsettled"  # the index of the inboxes that have work for the keeper
EXPIRING = "expiring"  # that of the inboxes with captured photos
CHANGES_BETWEEN_SNAPSHOTS = 300  # at least

Reason = Literal["variety", "unsure", "fits_no_class", "random", "likeliest", "feedback"]


@dataclass(frozen=True, kw_only=True)
class Label:
    """A label is a person's answer for one image."""

    classes: tuple[str, ...] = ()
    boxes: tuple[LabelledBox, ...] | None = None  # of a task with boxes, sorted. `classes` are then theirs
    is_skipped: bool = False  # the image is of no class, and no dataset is to have it
    asked_as: Reason | None = None  # why the inbox asked for it, if it did, or that an app sent it
    by: str | None = None  # the key's name

    def with_boxes(self, boxes: Iterable[LabelledBox]) -> Self:
        """Return the label with exactly these boxes, and their classes."""
        own = tuple(sorted(set(boxes)))
        return replace(self, classes=tuple(sorted({one.label for one in own})), boxes=own)


@dataclass(frozen=True)
class Committed:
    """This is the label with which an image was given to a dataset."""

    classes: tuple[str, ...]
    labelled_by: LabelledBy
    boxes: tuple[LabelledBox, ...] | None = None

    def is_same_as(self, label: Label) -> bool:
        """Return whether a label says the same of the image."""
        return (self.classes, self.boxes) == (label.classes, label.boxes)


@dataclass(frozen=True)
class Detected:
    """These are the boxes that a detector has found in an image, under the inbox's names for their classes."""

    model: str
    boxes: tuple[PredictedBox, ...]
    confidence: float  # in its least sure decision to keep a box or to drop it


@dataclass(frozen=True, kw_only=True)
class Edit:
    """An edit is what one change does to an inbox's contents. It names each image by its SHA-256."""

    added: tuple[StoredFile, ...] = ()  # for an image that is there already, another name or its bytes back
    aliases: dict[str, str] = field(default_factory=dict)  # the images that more names stand for
    pixel_range: PixelRange | None = None  # that the added images were decoded with
    copies: dict[str, str] = field(default_factory=dict)  # the image that each shows again
    captured: dict[str, Captured] = field(default_factory=dict)
    detected: dict[str, Detected] = field(default_factory=dict)
    detectors: dict[str, tuple[str, ...]] = field(default_factory=dict)  # their models' classes, in order
    examples: dict[str, tuple[str, ...]] | None = None  # the labels of some of the dataset's images, to learn from
    words: dict[str, bytes] = field(default_factory=dict)  # each phrase's features, as 16-bit floats
    renamed: dict[str, str] = field(default_factory=dict)  # classes
    labels: dict[str, Label | None] = field(default_factory=dict)
    removed: tuple[str, ...] = ()
    is_emptied: bool = False  # which removes every image
    offered: dict[str, Committed] | None = None  # to a dataset that is still being made
    is_accepted: bool = False  # whether the last offer has become a dataset
    uncommitted: tuple[str, ...] = ()  # whose dataset is being deleted
    holder: str | None = None  # a dataset that has the bytes of the `held`, so that the inbox need not keep them
    held: dict[str, int] = field(default_factory=dict)  # each image's row there


@dataclass(frozen=True, kw_only=True)
class Pack:
    """A pack is a folder in the bucket, with an edit that is too large for a record, and the files that it names."""

    folder: str  # its key, which ends in a slash
    edit: StoredFile
    features: StoredFile | None = None
    fingerprints: StoredFile | None = None  # of the images in `features`, in order
    is_snapshot: bool = False  # if so, `edit` holds the whole contents, and no earlier change is read

    @property
    def tables(self) -> list[StoredFile]:
        """Return its files, apart from the images."""
        return [file for file in (self.edit, self.features, self.fingerprints) if file]


@dataclass(frozen=True, kw_only=True)
class InboxChange(Record):
    """A change is one entry of an inbox's log. It is written in one transaction with the inbox's count of changes."""

    noun = "inbox_change"
    id_prefix = "change"

    inbox: str
    number: int  # from 1
    edit: Edit | None = None
    pack: Pack | None = None  # in place of `edit`
    job: str | None = None  # that made it

    def _indexes(self) -> set[str]:
        return {f"inbox:{self.inbox}", *([f"pack:{self.pack.folder}"] if self.pack else [])}

    @classmethod
    def id_for(cls, inbox: str, number: int) -> str:
        """Return the id of a change. Ids that are made in one millisecond differ only in their low bits."""
        start = int(ULID.from_str(inbox.rpartition("_")[2].upper()))
        return f"{cls.id_prefix}_{str(ULID.from_int(start + (number << 40))).lower()}"


@dataclass(frozen=True, kw_only=True)
class Inbox(Record):
    """An inbox holds images, suggests their labels, and gives the labelled ones to a dataset."""

    noun = "inbox"
    id_prefix = "inbox"

    name: str
    classes: tuple[str, ...] = ()
    descriptions: Annotated[dict[str, str], "What some classes look like, in words."] = field(default_factory=dict)
    fixed_classes: Annotated[bool, "Whether a label must be one of `classes`. If not, it makes a class."] = False
    feedback_classes: Internal[tuple[str, ...]] = ()  # that an app's feedback made. Each goes with its last label
    task: str = CLASSIFICATION.name
    normal_class: Internal[str | None] = None  # with verdicts, the class of the good parts. None stands for `good`
    is_task_stated: Internal[bool] = False
    model: Annotated[str, "The frozen network that looks at the images."] = NETWORKS[0]
    detector: Annotated[str | None, "The model that is named to suggest boxes."] = None
    dataset: Annotated[str | None, "The version that it was made for, or that its last commit made."] = None
    committing: Annotated[str | None, "The dataset that a commit is making."] = None
    committing_since: Internal[datetime | None] = None
    line: Internal[str | None] = None  # the first version of `dataset`
    class_ids: Internal[ClassIds] = field(default_factory=ClassIds)  # of `dataset`
    holders: Internal[tuple[str, ...]] = ()  # the versions that have the only bytes of some of its images
    owner: Internal[str | None] = None  # the adapter's record that decides its images and classes
    changes: Internal[int] = 0
    first_change: Internal[int] = 1  # that is still read, which is the last snapshot
    snapshot_due: Internal[int] = CHANGES_BETWEEN_SNAPSHOTS  # at this many changes
    has_spent_changes: Internal[bool] = False  # before `first_change`
    expires_at: Internal[datetime | None] = None  # when a captured photo is next too old
    has_spent_files: Internal[bool] = False
    spent_uploads: Internal[tuple[str, ...]] = ()  # whose images it now has

    def _indexes(self) -> set[str]:
        has_waste = self.has_spent_files or self.spent_uploads or self.has_spent_changes
        marks = {
            UNSETTLED: self.committing or has_waste or self.changes >= self.snapshot_due,
            EXPIRING: self.expires_at,
            f"line:{self.line}": self.line,
            text_index("name", self.name): True,
        }
        return {*(index for index, applies in marks.items() if applies), *(f"using:{id}" for id in self.inputs)}

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the datasets that it reads images from."""
        return set(self.holders)

    @property
    def multi_label(self) -> bool:
        """Return whether an image may have several labels, or none."""
        return TASKS[self.task].multi_label

    @property
    def has_boxes(self) -> bool:
        """Return whether a person's answer is a list of boxes."""
        return TASKS[self.task].has_boxes

    @property
    def has_verdicts(self) -> bool:
        """Return whether its task learns from good parts alone."""
        return bool(TASKS[self.task].verdicts)

    def class_for(self, label: str) -> str:
        """Return the class that a label stands for. With verdicts, `good` stands for the normal class."""
        is_good = self.has_verdicts and verdict_of(label, self.normal_class) == GOOD
        return self.normal_class or label if is_good else label

    def names_for(self, model: Model) -> dict[str, str]:
        """Return what it calls each of a model's classes, which may have been renamed since the model learned."""
        is_related = self.line and model.first_version == self.line
        names = model.class_ids.names_in(self.class_ids, model.classes) if is_related else model.classes
        known = ClassNames(self.classes)
        return {old: known.find(new) or new for old, new in zip(model.classes, names, strict=True)}

    @property
    def reads_words(self) -> bool:
        """Return whether its network can compare images with words."""
        return self.model == NETWORKS[0]

    @property
    def phrases(self) -> list[str]:
        """Return the words that stand for each class. Words cannot suggest a box."""
        if self.has_boxes:
            return []
        return [phrase_for(self.descriptions.get(name) or name.replace("_", " ")) for name in self.classes]

    def with_change(self, content: Edit | Pack, job: str | None = None) -> tuple["Inbox", InboxChange]:
        """Return the inbox after one more change, and that change. Store both in one transaction."""
        number = self.changes + 1
        edit, pack = (content, None) if isinstance(content, Edit) else (None, content)
        id = InboxChange.id_for(self.id, number)
        change = InboxChange(id=id, project=self.project, inbox=self.id, number=number, edit=edit, pack=pack, job=job)
        return replace(self, changes=number), change

    @classmethod
    def prefix(cls, id: str) -> str:
        return f"inboxes/{id}/"


def phrase_for(words: str) -> str:
    """Return some words as the captions that the network learned from would have them."""
    return f"a photo of {' '.join(words.lower().split()).rstrip('.')}."
