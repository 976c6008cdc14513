from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

T = TypeVar("T", bound="RollbackRequest")


@_attrs_define(repr=False)
class RollbackRequest(Showable):
    """
    Attributes:
        expected_model (str | Unset): The id of the model that must be live. If another is, the answer is 409.
        expected_previous (str | Unset): The id of the model to go back to. If the previous one is another, the answer
            is 409.
    """

    expected_model: str | Unset = UNSET
    expected_previous: str | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        expected_model = self.expected_model

        expected_previous = self.expected_previous

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if expected_model is not UNSET:
            field_dict["expected_model"] = expected_model
        if expected_previous is not UNSET:
            field_dict["expected_previous"] = expected_previous

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        expected_model = d.pop("expected_model", UNSET)

        expected_previous = d.pop("expected_previous", UNSET)

        rollback_request = cls(
            expected_model=expected_model,
            expected_previous=expected_previous,
        )

        return rollback_request
