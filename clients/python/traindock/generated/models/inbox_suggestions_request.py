from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

T = TypeVar("T", bound="InboxSuggestionsRequest")


@_attrs_define(repr=False)
class InboxSuggestionsRequest(Showable):
    """
    Attributes:
        detector (str | Unset): A model to name as the inbox's `detector` first.
    """

    detector: str | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        detector = self.detector

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if detector is not UNSET:
            field_dict["detector"] = detector

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        detector = d.pop("detector", UNSET)

        inbox_suggestions_request = cls(
            detector=detector,
        )

        return inbox_suggestions_request
