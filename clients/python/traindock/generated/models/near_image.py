from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="NearImage")


@_attrs_define(repr=False)
class NearImage(Showable):
    """
    Attributes:
        dataset (str):
        number (int): In that dataset, for its thumbnail.
        name (str):
        label (str):
        similarity (float): The cosine of their features.
    """

    dataset: str
    number: int
    name: str
    label: str
    similarity: float

    def to_dict(self) -> dict[str, Any]:
        dataset = self.dataset

        number = self.number

        name = self.name

        label = self.label

        similarity = self.similarity

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
                "number": number,
                "name": name,
                "label": label,
                "similarity": similarity,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        dataset = d.pop("dataset")

        number = d.pop("number")

        name = d.pop("name")

        label = d.pop("label")

        similarity = d.pop("similarity")

        near_image = cls(
            dataset=dataset,
            number=number,
            name=name,
            label=label,
            similarity=similarity,
        )

        return near_image
