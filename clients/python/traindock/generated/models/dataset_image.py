from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.labelled_box import LabelledBox


T = TypeVar("T", bound="DatasetImage")


@_attrs_define(repr=False)
class DatasetImage(Showable):
    """
    Attributes:
        number (int): From 1.
        name (str): The file's, in the dataset as it was given.
        label (str): Several have semicolons between them. With none, it is empty.
        split (str):
        labels (list[str]):
        labelled_by (str): Empty if the label came with the files. From an inbox: person, person_hard or model.
        boxes (list[LabelledBox] | None): Null unless the task has boxes.
    """

    number: int
    name: str
    label: str
    split: str
    labels: list[str]
    labelled_by: str
    boxes: list[LabelledBox] | None

    def to_dict(self) -> dict[str, Any]:
        number = self.number

        name = self.name

        label = self.label

        split = self.split

        labels = self.labels

        labelled_by = self.labelled_by

        boxes: list[dict[str, Any]] | None
        if isinstance(self.boxes, list):
            boxes = []
            for boxes_type_0_item_data in self.boxes:
                boxes_type_0_item = boxes_type_0_item_data.to_dict()
                boxes.append(boxes_type_0_item)

        else:
            boxes = self.boxes

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "name": name,
                "label": label,
                "split": split,
                "labels": labels,
                "labelled_by": labelled_by,
                "boxes": boxes,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.labelled_box import LabelledBox  # noqa: PLC0415

        d = dict(src_dict)
        number = d.pop("number")

        name = d.pop("name")

        label = d.pop("label")

        split = d.pop("split")

        labels = cast(list[str], d.pop("labels"))

        labelled_by = d.pop("labelled_by")

        def _parse_boxes(data: object) -> list[LabelledBox] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                boxes_type_0 = []
                _boxes_type_0 = data
                for boxes_type_0_item_data in _boxes_type_0:
                    boxes_type_0_item = LabelledBox.from_dict(boxes_type_0_item_data)

                    boxes_type_0.append(boxes_type_0_item)

                return boxes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[LabelledBox] | None, data)

        boxes = _parse_boxes(d.pop("boxes"))

        dataset_image = cls(
            number=number,
            name=name,
            label=label,
            split=split,
            labels=labels,
            labelled_by=labelled_by,
            boxes=boxes,
        )

        return dataset_image
