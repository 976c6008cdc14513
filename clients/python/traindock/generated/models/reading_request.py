from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.reading_request_annotators import (
    ReadingRequestAnnotators,
    check_reading_request_annotators,
)
from ..models.reading_request_blank_rows import (
    ReadingRequestBlankRows,
    check_reading_request_blank_rows,
)
from ..models.reading_request_box_format import (
    ReadingRequestBoxFormat,
    check_reading_request_box_format,
)
from ..models.reading_request_box_frame import (
    ReadingRequestBoxFrame,
    check_reading_request_box_frame,
)
from ..models.reading_request_label_separator import (
    ReadingRequestLabelSeparator,
    check_reading_request_label_separator,
)
from ..models.reading_request_layout import (
    ReadingRequestLayout,
    check_reading_request_layout,
)
from ..models.reading_request_stated_size import (
    ReadingRequestStatedSize,
    check_reading_request_stated_size,
)
from ..models.reading_request_task import ReadingRequestTask, check_reading_request_task
from ..models.reading_request_uncertain import (
    ReadingRequestUncertain,
    check_reading_request_uncertain,
)
from ..types import UNSET, Unset

T = TypeVar("T", bound="ReadingRequest")


@_attrs_define(repr=False)
class ReadingRequest(Showable):
    """
    Attributes:
        validation_fraction (float | None | Unset): The share of each class to validate on, where there is no validation
            split.
        split_seed (int | Unset): Chooses the validation images. Default 0.
        layout (ReadingRequestLayout | Unset): How the labels are given. By default it is detected.
        labels (str | Unset): The label files to use, with commas between. By default, all that name images.
        file_column (str | Unset): The table's column of file names: its header, or its number from 1.
        label_column (str | Unset): The table's column of labels, or its one-hot columns with commas between.
        label_separator (ReadingRequestLabelSeparator | Unset): What stands between the labels in one cell. By default,
            detected.
        no_label (str | Unset): Words that mean that an image has no label, such as nan, with commas between. `blank`
            means none do.
        blank_rows (ReadingRequestBlankRows | Unset): With several labels or boxes, whether an image with none is an
            example of no class, or is left out.
        uncertain (ReadingRequestUncertain | Unset): What -1 or ? means in columns of 1 and 0: the label applies, it
            does not, or the image is left out.
        annotators (ReadingRequestAnnotators | Unset): Where annotators disagree: take the majority's labels, take all
            their labels, or leave the image out.
        class_names (str | Unset): The file that names numbered or coded classes. By default, detected.
        encoding (str | Unset): The encoding of names and label files that are not Unicode, such as gbk.
        box_frame (ReadingRequestBoxFrame | Unset): Whether boxes were drawn after or before an image's EXIF turn.
        box_format (ReadingRequestBoxFormat | Unset): What a box's four numbers are, where a file leaves it open: a
            corner and a size, the centre and a size, or two corners.
        stated_size (ReadingRequestStatedSize | Unset): Where a label file states another size than its image has:
            stretch the boxes to fit, or ignore that size.
        strict (bool | Unset): Refuse the dataset, where otherwise a damaged or missing file would be skipped.
        label_pattern (str | Unset): Where each image's path has its class, such as {split}/{label}.*.jpg.
        exclude (str | Unset): Files and folders to leave out, as globs with commas between. A leading ! keeps them.
        group_column (str | Unset): A table's column, such as a patient's id, whose groups a made split keeps whole.
        pixel_range (str | Unset): The values that become black and white in images of over 8 bits, such as 0,4095.
        task (ReadingRequestTask | Unset): What a model is to learn from the dataset. By default, detected.
        normal_class (str | Unset): With the task anomaly, the class of the good parts. By default, detected.
        multi_label (bool | None | Unset): Whether an image may have several labels, or none. Boxes then label whole
            images. By default, detected.
        max_loss (float | Unset): The largest share of the labelled images that may be missing or damaged. Default 0.05.
        find_relatives (bool | Unset): Find related images, such as a clip's frames, from tables, file names and the
            pictures. Default True.
    """

    validation_fraction: float | None | Unset = UNSET
    split_seed: int | Unset = UNSET
    layout: ReadingRequestLayout | Unset = UNSET
    labels: str | Unset = UNSET
    file_column: str | Unset = UNSET
    label_column: str | Unset = UNSET
    label_separator: ReadingRequestLabelSeparator | Unset = UNSET
    no_label: str | Unset = UNSET
    blank_rows: ReadingRequestBlankRows | Unset = UNSET
    uncertain: ReadingRequestUncertain | Unset = UNSET
    annotators: ReadingRequestAnnotators | Unset = UNSET
    class_names: str | Unset = UNSET
    encoding: str | Unset = UNSET
    box_frame: ReadingRequestBoxFrame | Unset = UNSET
    box_format: ReadingRequestBoxFormat | Unset = UNSET
    stated_size: ReadingRequestStatedSize | Unset = UNSET
    strict: bool | Unset = UNSET
    label_pattern: str | Unset = UNSET
    exclude: str | Unset = UNSET
    group_column: str | Unset = UNSET
    pixel_range: str | Unset = UNSET
    task: ReadingRequestTask | Unset = UNSET
    normal_class: str | Unset = UNSET
    multi_label: bool | None | Unset = UNSET
    max_loss: float | Unset = UNSET
    find_relatives: bool | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        validation_fraction: float | None | Unset
        if isinstance(self.validation_fraction, Unset):
            validation_fraction = UNSET
        else:
            validation_fraction = self.validation_fraction

        split_seed = self.split_seed

        layout: str | Unset = UNSET
        if not isinstance(self.layout, Unset):
            layout = self.layout

        labels = self.labels

        file_column = self.file_column

        label_column = self.label_column

        label_separator: str | Unset = UNSET
        if not isinstance(self.label_separator, Unset):
            label_separator = self.label_separator

        no_label = self.no_label

        blank_rows: str | Unset = UNSET
        if not isinstance(self.blank_rows, Unset):
            blank_rows = self.blank_rows

        uncertain: str | Unset = UNSET
        if not isinstance(self.uncertain, Unset):
            uncertain = self.uncertain

        annotators: str | Unset = UNSET
        if not isinstance(self.annotators, Unset):
            annotators = self.annotators

        class_names = self.class_names

        encoding = self.encoding

        box_frame: str | Unset = UNSET
        if not isinstance(self.box_frame, Unset):
            box_frame = self.box_frame

        box_format: str | Unset = UNSET
        if not isinstance(self.box_format, Unset):
            box_format = self.box_format

        stated_size: str | Unset = UNSET
        if not isinstance(self.stated_size, Unset):
            stated_size = self.stated_size

        strict = self.strict

        label_pattern = self.label_pattern

        exclude = self.exclude

        group_column = self.group_column

        pixel_range = self.pixel_range

        task: str | Unset = UNSET
        if not isinstance(self.task, Unset):
            task = self.task

        normal_class = self.normal_class

        multi_label: bool | None | Unset
        if isinstance(self.multi_label, Unset):
            multi_label = UNSET
        else:
            multi_label = self.multi_label

        max_loss = self.max_loss

        find_relatives = self.find_relatives

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if validation_fraction is not UNSET:
            field_dict["validation_fraction"] = validation_fraction
        if split_seed is not UNSET:
            field_dict["split_seed"] = split_seed
        if layout is not UNSET:
            field_dict["layout"] = layout
        if labels is not UNSET:
            field_dict["labels"] = labels
        if file_column is not UNSET:
            field_dict["file_column"] = file_column
        if label_column is not UNSET:
            field_dict["label_column"] = label_column
        if label_separator is not UNSET:
            field_dict["label_separator"] = label_separator
        if no_label is not UNSET:
            field_dict["no_label"] = no_label
        if blank_rows is not UNSET:
            field_dict["blank_rows"] = blank_rows
        if uncertain is not UNSET:
            field_dict["uncertain"] = uncertain
        if annotators is not UNSET:
            field_dict["annotators"] = annotators
        if class_names is not UNSET:
            field_dict["class_names"] = class_names
        if encoding is not UNSET:
            field_dict["encoding"] = encoding
        if box_frame is not UNSET:
            field_dict["box_frame"] = box_frame
        if box_format is not UNSET:
            field_dict["box_format"] = box_format
        if stated_size is not UNSET:
            field_dict["stated_size"] = stated_size
        if strict is not UNSET:
            field_dict["strict"] = strict
        if label_pattern is not UNSET:
            field_dict["label_pattern"] = label_pattern
        if exclude is not UNSET:
            field_dict["exclude"] = exclude
        if group_column is not UNSET:
            field_dict["group_column"] = group_column
        if pixel_range is not UNSET:
            field_dict["pixel_range"] = pixel_range
        if task is not UNSET:
            field_dict["task"] = task
        if normal_class is not UNSET:
            field_dict["normal_class"] = normal_class
        if multi_label is not UNSET:
            field_dict["multi_label"] = multi_label
        if max_loss is not UNSET:
            field_dict["max_loss"] = max_loss
        if find_relatives is not UNSET:
            field_dict["find_relatives"] = find_relatives

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_validation_fraction(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        validation_fraction = _parse_validation_fraction(d.pop("validation_fraction", UNSET))

        split_seed = d.pop("split_seed", UNSET)

        _layout = d.pop("layout", UNSET)
        layout: ReadingRequestLayout | Unset
        if isinstance(_layout, Unset):
            layout = UNSET
        else:
            layout = check_reading_request_layout(_layout)

        labels = d.pop("labels", UNSET)

        file_column = d.pop("file_column", UNSET)

        label_column = d.pop("label_column", UNSET)

        _label_separator = d.pop("label_separator", UNSET)
        label_separator: ReadingRequestLabelSeparator | Unset
        if isinstance(_label_separator, Unset):
            label_separator = UNSET
        else:
            label_separator = check_reading_request_label_separator(_label_separator)

        no_label = d.pop("no_label", UNSET)

        _blank_rows = d.pop("blank_rows", UNSET)
        blank_rows: ReadingRequestBlankRows | Unset
        if isinstance(_blank_rows, Unset):
            blank_rows = UNSET
        else:
            blank_rows = check_reading_request_blank_rows(_blank_rows)

        _uncertain = d.pop("uncertain", UNSET)
        uncertain: ReadingRequestUncertain | Unset
        if isinstance(_uncertain, Unset):
            uncertain = UNSET
        else:
            uncertain = check_reading_request_uncertain(_uncertain)

        _annotators = d.pop("annotators", UNSET)
        annotators: ReadingRequestAnnotators | Unset
        if isinstance(_annotators, Unset):
            annotators = UNSET
        else:
            annotators = check_reading_request_annotators(_annotators)

        class_names = d.pop("class_names", UNSET)

        encoding = d.pop("encoding", UNSET)

        _box_frame = d.pop("box_frame", UNSET)
        box_frame: ReadingRequestBoxFrame | Unset
        if isinstance(_box_frame, Unset):
            box_frame = UNSET
        else:
            box_frame = check_reading_request_box_frame(_box_frame)

        _box_format = d.pop("box_format", UNSET)
        box_format: ReadingRequestBoxFormat | Unset
        if isinstance(_box_format, Unset):
            box_format = UNSET
        else:
            box_format = check_reading_request_box_format(_box_format)

        _stated_size = d.pop("stated_size", UNSET)
        stated_size: ReadingRequestStatedSize | Unset
        if isinstance(_stated_size, Unset):
            stated_size = UNSET
        else:
            stated_size = check_reading_request_stated_size(_stated_size)

        strict = d.pop("strict", UNSET)

        label_pattern = d.pop("label_pattern", UNSET)

        exclude = d.pop("exclude", UNSET)

        group_column = d.pop("group_column", UNSET)

        pixel_range = d.pop("pixel_range", UNSET)

        _task = d.pop("task", UNSET)
        task: ReadingRequestTask | Unset
        if isinstance(_task, Unset):
            task = UNSET
        else:
            task = check_reading_request_task(_task)

        normal_class = d.pop("normal_class", UNSET)

        def _parse_multi_label(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        multi_label = _parse_multi_label(d.pop("multi_label", UNSET))

        max_loss = d.pop("max_loss", UNSET)

        find_relatives = d.pop("find_relatives", UNSET)

        reading_request = cls(
            validation_fraction=validation_fraction,
            split_seed=split_seed,
            layout=layout,
            labels=labels,
            file_column=file_column,
            label_column=label_column,
            label_separator=label_separator,
            no_label=no_label,
            blank_rows=blank_rows,
            uncertain=uncertain,
            annotators=annotators,
            class_names=class_names,
            encoding=encoding,
            box_frame=box_frame,
            box_format=box_format,
            stated_size=stated_size,
            strict=strict,
            label_pattern=label_pattern,
            exclude=exclude,
            group_column=group_column,
            pixel_range=pixel_range,
            task=task,
            normal_class=normal_class,
            multi_label=multi_label,
            max_loss=max_loss,
            find_relatives=find_relatives,
        )

        return reading_request
