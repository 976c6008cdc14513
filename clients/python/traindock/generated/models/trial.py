from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Trial")


@_attrs_define(repr=False)
class Trial(Showable):
    """
    Attributes:
        recipe (str):
        validation_drop (float):
        seconds (float):
        test_drop (float | None): Set if it met the bound on validation, and there is a test split.
        refusal (None | str): Why it was passed over, in words.
    """

    recipe: str
    validation_drop: float
    seconds: float
    test_drop: float | None
    refusal: None | str

    def to_dict(self) -> dict[str, Any]:
        recipe = self.recipe

        validation_drop = self.validation_drop

        seconds = self.seconds

        test_drop: float | None
        test_drop = self.test_drop

        refusal: None | str
        refusal = self.refusal

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "recipe": recipe,
                "validation_drop": validation_drop,
                "seconds": seconds,
                "test_drop": test_drop,
                "refusal": refusal,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        recipe = d.pop("recipe")

        validation_drop = d.pop("validation_drop")

        seconds = d.pop("seconds")

        def _parse_test_drop(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        test_drop = _parse_test_drop(d.pop("test_drop"))

        def _parse_refusal(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        refusal = _parse_refusal(d.pop("refusal"))

        trial = cls(
            recipe=recipe,
            validation_drop=validation_drop,
            seconds=seconds,
            test_drop=test_drop,
            refusal=refusal,
        )

        return trial
