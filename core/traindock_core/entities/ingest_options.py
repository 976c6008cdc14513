"""Define the options that say how a dataset's files are read."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from ..options import Option
from ..path_patterns import check_label_pattern
from ..preprocessing import PixelRange
from ..tasks import TASKS

LAYOUTS = (
    "folders",
    "csv",
    "list",
    "coco",
    "voc",
    "stanford_cars",
    "idx",
    "json",
    "cvat",
    "yolo",
    "parquet",
    "file_names",
    "traindock",
)
# The characters that each separator stands for. `semicolon` takes the bar too, as both are rare in names.
LABEL_SEPARATORS = {"semicolon": ";|", "comma": ",", "space": " ", "none": ""}
BOX_FORMATS = ("xywh", "cxcywh", "xyxy")  # as torchvision names them


def parse_pixel_range(text: str) -> PixelRange:
    """Return the two numbers of the `pixel_range` option, or raise `ValueError`."""
    number = r"\s*(-?\d{1,12}(?:\.\d+)?)\s*"
    if not (both := re.fullmatch(f"{number},{number}", text)) or float(both[1]) >= float(both[2]):
        raise ValueError("Give two numbers, the lower first, such as 0,4095.")
    return float(both[1]), float(both[2])


def format_pixel_range(pixel_range: PixelRange) -> str:
    """Return a range as the `pixel_range` option takes it."""
    return ",".join(f"{end:.17f}" for end in pixel_range)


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
    label_separator: Annotated[
        str | None,
        Option("What stands between the labels in one cell. By default, detected.", choices=tuple(LABEL_SEPARATORS)),
    ] = None
    no_label: Annotated[
        str | None,
        Option("Words that mean that an image has no label, such as nan, with commas between. `blank` means none do."),
    ] = None
    blank_rows: Annotated[
        str | None,
        Option(
            "With several labels or boxes, whether an image with none is an example of no class, or is left out.",
            choices=("negative", "skip"),
        ),
    ] = None
    uncertain: Annotated[
        str | None,
        Option(
            "What -1 or ? means in columns of 1 and 0: the label applies, it does not, or the image is left out.",
            choices=("positive", "negative", "skip"),
        ),
    ] = None
    annotators: Annotated[
        str | None,
        Option(
            "Where annotators disagree: take the majority's labels, take all their labels, or leave the image out.",
            choices=("majority", "union", "skip"),
        ),
    ] = None
    class_names: Annotated[
        str | None,
        Option("The file that names numbered or coded classes. By default, detected.", max_length=2000),
    ] = None
    encoding: Annotated[
        str | None,
        Option("The encoding of names and label files that are not Unicode, such as gbk.", check=_check_encoding),
    ] = None
    box_frame: Annotated[
        str | None,
        Option("Whether boxes were drawn after or before an image's EXIF turn.", choices=("upright", "stored")),
    ] = None
    box_format: Annotated[
        str | None,
        Option(
            "What a box's four numbers are, where a file leaves it open: a corner and a size, the centre and a size, "
            "or two corners.",
            choices=BOX_FORMATS,
        ),
    ] = None
    stated_size: Annotated[
        str | None,
        Option(
            "Where a label file states another size than its image has: stretch the boxes to fit, or ignore that size.",
            choices=("stretch", "ignore"),
        ),
    ] = None
    strict: Annotated[
        bool, Option("Refuse the dataset, where otherwise a damaged or missing file would be skipped.")
    ] = False
    label_pattern: Annotated[
        str | None,
        Option("Where each image's path has its class, such as {split}/{label}.*.jpg.", check=check_label_pattern),
    ] = None
    exclude: Annotated[
        str | None,
        Option(
            "Files and folders to leave out, as globs with commas between. A leading ! keeps them.", max_length=2000
        ),
    ] = None
    group_column: Annotated[
        str | None, Option("A table's column, such as a patient's id, whose groups a made split keeps whole.")
    ] = None
    pixel_range: Annotated[
        str | None,
        Option(
            "The values that become black and white in images of over 8 bits, such as 0,4095.", check=parse_pixel_range
        ),
    ] = None
    task: Annotated[
        str | None, Option("What a model is to learn from the dataset. By default, detected.", choices=tuple(TASKS))
    ] = None
    normal_class: Annotated[
        str | None,
        Option("With the task anomaly, the class of the good parts. By default, detected.", max_length=1000),
    ] = None
    multi_label: Annotated[
        bool | None,
        Option(
            "Whether an image may have several labels, or none. Boxes then label whole images. By default, detected."
        ),
    ] = None
    max_loss: Annotated[
        float, Option("The largest share of the labelled images that may be missing or damaged.", bounds=(0, 1))
    ] = 0.05
    find_relatives: Annotated[
        bool, Option("Find related images, such as a clip's frames, from tables, file names and the pictures.")
    ] = True

    @property
    def has_verdicts(self) -> bool:
        """Return whether they state a task that learns from good parts alone."""
        return bool(self.task and TASKS[self.task].verdicts)

    @property
    def has_boxes(self) -> bool:
        """Return whether they state a task in which each label has a place."""
        return bool(self.task and TASKS[self.task].has_boxes)

    @property
    def states_task(self) -> bool:
        """Return whether they say what a model is to learn."""
        return bool(self.task) or self.multi_label is not None

    @property
    def stated(self) -> dict[str, Any]:
        """Return the options that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != getattr(IngestOptions, name)}
