from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="Trial")


@_attrs_define
class Trial:
    """
    Attributes:
        recipe (str):
        validation_drop (float):
        seconds (float):
    """

    recipe: str
    validation_drop: float
    seconds: float

    def to_dict(self) -> dict[str, Any]:
        recipe = self.recipe

        validation_drop = self.validation_drop

        seconds = self.seconds

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "recipe": recipe,
                "validation_drop": validation_drop,
                "seconds": seconds,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        recipe = d.pop("recipe")

        validation_drop = d.pop("validation_drop")

        seconds = d.pop("seconds")

        trial = cls(
            recipe=recipe,
            validation_drop=validation_drop,
            seconds=seconds,
        )

        return trial
