from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Choice")


@_attrs_define(repr=False)
class Choice(Showable):
    """
    Attributes:
        value (Any):
        reason (str):
    """

    value: Any
    reason: str

    def to_dict(self) -> dict[str, Any]:
        value = self.value

        reason = self.reason

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "value": value,
                "reason": reason,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        value = d.pop("value")

        reason = d.pop("reason")

        choice = cls(
            value=value,
            reason=reason,
        )

        return choice
