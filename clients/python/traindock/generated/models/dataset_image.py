from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="DatasetImage")


@_attrs_define
class DatasetImage:
    """
    Attributes:
        number (int): From 1.
        name (str): The file's, in the dataset as it was given.
        label (str):
        split (str):
    """

    number: int
    name: str
    label: str
    split: str

    def to_dict(self) -> dict[str, Any]:
        number = self.number

        name = self.name

        label = self.label

        split = self.split

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "name": name,
                "label": label,
                "split": split,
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

        dataset_image = cls(
            number=number,
            name=name,
            label=label,
            split=split,
        )

        return dataset_image
