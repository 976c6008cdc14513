from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="InboxWordsRequest")


@_attrs_define(repr=False)
class InboxWordsRequest(Showable):
    """
    Attributes:
        words (str): What to look for, such as `a torn label`.
    """

    words: str

    def to_dict(self) -> dict[str, Any]:
        words = self.words

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "words": words,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        words = d.pop("words")

        inbox_words_request = cls(
            words=words,
        )

        return inbox_words_request
