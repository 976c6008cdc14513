from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

T = TypeVar("T", bound="InboxCommitRequest")


@_attrs_define(repr=False)
class InboxCommitRequest(Showable):
    """
    Attributes:
        accept_suggestions (bool | Unset): Give the unlabelled images too, with a model's labels. They are only trained
            on.
        min_probability (float | Unset): Accept only the suggestions that are at least so probable.
        name (str | Unset): The dataset's name. By default that of the version before, or else the inbox's.
    """

    accept_suggestions: bool | Unset = UNSET
    min_probability: float | Unset = UNSET
    name: str | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        accept_suggestions = self.accept_suggestions

        min_probability = self.min_probability

        name = self.name

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if accept_suggestions is not UNSET:
            field_dict["accept_suggestions"] = accept_suggestions
        if min_probability is not UNSET:
            field_dict["min_probability"] = min_probability
        if name is not UNSET:
            field_dict["name"] = name

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        accept_suggestions = d.pop("accept_suggestions", UNSET)

        min_probability = d.pop("min_probability", UNSET)

        name = d.pop("name", UNSET)

        inbox_commit_request = cls(
            accept_suggestions=accept_suggestions,
            min_probability=min_probability,
            name=name,
        )

        return inbox_commit_request
