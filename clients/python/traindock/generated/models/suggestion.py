from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.suggestion_options import SuggestionOptions
    from ..models.suggestion_splits import SuggestionSplits


T = TypeVar("T", bound="Suggestion")


@_attrs_define(repr=False)
class Suggestion(Showable):
    """
    Attributes:
        options (SuggestionOptions): To import with. They include the reading options that were set before.
        classes (list[str]): The first 100.
        class_count (int):
        splits (SuggestionSplits): Labelled images, before any is decoded or moved to a made validation split.
    """

    options: SuggestionOptions
    classes: list[str]
    class_count: int
    splits: SuggestionSplits

    def to_dict(self) -> dict[str, Any]:
        options = self.options.to_dict()

        classes = self.classes

        class_count = self.class_count

        splits = self.splits.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "options": options,
                "classes": classes,
                "class_count": class_count,
                "splits": splits,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.suggestion_options import SuggestionOptions  # noqa: PLC0415
        from ..models.suggestion_splits import SuggestionSplits  # noqa: PLC0415

        d = dict(src_dict)
        options = SuggestionOptions.from_dict(d.pop("options"))

        classes = cast(list[str], d.pop("classes"))

        class_count = d.pop("class_count")

        splits = SuggestionSplits.from_dict(d.pop("splits"))

        suggestion = cls(
            options=options,
            classes=classes,
            class_count=class_count,
            splits=splits,
        )

        return suggestion
