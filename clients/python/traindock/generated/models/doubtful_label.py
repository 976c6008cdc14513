from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="DoubtfulLabel")


@_attrs_define(repr=False)
class DoubtfulLabel(Showable):
    """
    Attributes:
        name (str): The file's, in the dataset as it was given.
        label (str):
        suggested (str):
        margin (float): Its label's score less the strongest other's. In training, its mean logit's.
        split (None | str):
    """

    name: str
    label: str
    suggested: str
    margin: float
    split: None | str

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        label = self.label

        suggested = self.suggested

        margin = self.margin

        split: None | str
        split = self.split

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "label": label,
                "suggested": suggested,
                "margin": margin,
                "split": split,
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

        def _parse_split(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        split = _parse_split(d.pop("split"))

        doubtful_label = cls(
            name=name,
            label=label,
            suggested=suggested,
            margin=margin,
            split=split,
        )

        return doubtful_label
