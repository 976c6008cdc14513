from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.changes_renamed_classes import ChangesRenamedClasses


T = TypeVar("T", bound="Changes")


@_attrs_define(repr=False)
class Changes(Showable):
    """
    Attributes:
        added (int): Images.
        relabelled (int): Images with other labels or boxes, apart from a class's new name.
        removed (int):
        already_there (int): Added images that the parent had, and that are not held twice.
        renamed_classes (ChangesRenamedClasses):
        merged_classes (list[str]): The old names of those that have become one with another.
        new_classes (list[str]): Apart from the renamed ones.
        dropped_classes (list[str]): Those that have no image left.
        added_boxes (int): In added and relabelled images. A changed box is both removed and added.
        removed_boxes (int):
        examples (list[str]): Up to five images of each kind of change.
    """

    added: int
    relabelled: int
    removed: int
    already_there: int
    renamed_classes: ChangesRenamedClasses
    merged_classes: list[str]
    new_classes: list[str]
    dropped_classes: list[str]
    added_boxes: int
    removed_boxes: int
    examples: list[str]

    def to_dict(self) -> dict[str, Any]:
        added = self.added

        relabelled = self.relabelled

        removed = self.removed

        already_there = self.already_there

        renamed_classes = self.renamed_classes.to_dict()

        merged_classes = self.merged_classes

        new_classes = self.new_classes

        dropped_classes = self.dropped_classes

        added_boxes = self.added_boxes

        removed_boxes = self.removed_boxes

        examples = self.examples

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "added": added,
                "relabelled": relabelled,
                "removed": removed,
                "already_there": already_there,
                "renamed_classes": renamed_classes,
                "merged_classes": merged_classes,
                "new_classes": new_classes,
                "dropped_classes": dropped_classes,
                "added_boxes": added_boxes,
                "removed_boxes": removed_boxes,
                "examples": examples,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.changes_renamed_classes import ChangesRenamedClasses  # noqa: PLC0415

        d = dict(src_dict)
        added = d.pop("added")

        relabelled = d.pop("relabelled")

        removed = d.pop("removed")

        already_there = d.pop("already_there")

        renamed_classes = ChangesRenamedClasses.from_dict(d.pop("renamed_classes"))

        merged_classes = cast(list[str], d.pop("merged_classes"))

        new_classes = cast(list[str], d.pop("new_classes"))

        dropped_classes = cast(list[str], d.pop("dropped_classes"))

        added_boxes = d.pop("added_boxes")

        removed_boxes = d.pop("removed_boxes")

        examples = cast(list[str], d.pop("examples"))

        changes = cls(
            added=added,
            relabelled=relabelled,
            removed=removed,
            already_there=already_there,
            renamed_classes=renamed_classes,
            merged_classes=merged_classes,
            new_classes=new_classes,
            dropped_classes=dropped_classes,
            added_boxes=added_boxes,
            removed_boxes=removed_boxes,
            examples=examples,
        )

        return changes
