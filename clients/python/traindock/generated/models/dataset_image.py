from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="DatasetImage")


@_attrs_define
class DatasetImage:
    """
    Attributes:
        number (int): From 1.
        name (str): The file's, in the dataset as it was given.
        label (str): Several have semicolons between them. With none, it is empty.
        split (str):
        labels (list[str]):
        labelled_by (str): Empty if the label came with the files. From an inbox: person, person_hard or model.
    """

    number: int
    name: str
    label: str
    split: str
    labels: list[str]
    labelled_by: str

    def to_dict(self) -> dict[str, Any]:
        number = self.number

        name = self.name

        label = self.label

        split = self.split

        labels = self.labels

        labelled_by = self.labelled_by

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "name": name,
                "label": label,
                "split": split,
                "labels": labels,
                "labelled_by": labelled_by,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        number = d.pop("number")

        name = d.pop("name")

        label = d.pop("label")

        split = d.pop("split")

        labels = cast(list[str], d.pop("labels"))

        labelled_by = d.pop("labelled_by")

        dataset_image = cls(
            number=number,
            name=name,
            label=label,
            split=split,
            labels=labels,
            labelled_by=labelled_by,
        )

        return dataset_image
