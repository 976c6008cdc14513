from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="DatasetWarning")


@_attrs_define(repr=False)
class DatasetWarning(Showable):
    """
    Attributes:
        code (str):
        message (str):
        count (int):
        examples (list[str]):
    """

    code: str
    message: str
    count: int
    examples: list[str]

    def to_dict(self) -> dict[str, Any]:
        code = self.code

        message = self.message

        count = self.count

        examples = self.examples

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "code": code,
                "message": message,
                "count": count,
                "examples": examples,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        code = d.pop("code")

        message = d.pop("message")

        count = d.pop("count")

        examples = cast(list[str], d.pop("examples"))

        dataset_warning = cls(
            code=code,
            message=message,
            count=count,
            examples=examples,
        )

        return dataset_warning
