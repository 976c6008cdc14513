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
    """

    number: int
    name: str
    label: str
    split: str
    labels: list[str]

    def to_dict(self) -> dict[str, Any]:
        number = self.number

        name = self.name

        label = self.label

        split = self.split

        labels = self.labels

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "name": name,
                "label": label,
                "split": split,
                "labels": labels,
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

        dataset_image = cls(
            number=number,
            name=name,
            label=label,
            split=split,
            labels=labels,
        )

        return dataset_image
