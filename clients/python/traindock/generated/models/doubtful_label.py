from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="DoubtfulLabel")


@_attrs_define
class DoubtfulLabel:
    """
    Attributes:
        name (str): The file's, in the dataset as it was given.
        label (str):
        suggested (str):
        margin (float): Its label's logit less the strongest other's, averaged over training.
    """

    name: str
    label: str
    suggested: str
    margin: float

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        label = self.label

        suggested = self.suggested

        margin = self.margin

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "label": label,
                "suggested": suggested,
                "margin": margin,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        label = d.pop("label")

        suggested = d.pop("suggested")

        margin = d.pop("margin")

        doubtful_label = cls(
            name=name,
            label=label,
            suggested=suggested,
            margin=margin,
        )

        return doubtful_label
