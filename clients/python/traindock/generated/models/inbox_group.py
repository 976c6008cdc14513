from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.inbox_image import InboxImage


T = TypeVar("T", bound="InboxGroup")


@_attrs_define(repr=False)
class InboxGroup(Showable):
    """
    Attributes:
        number (int): From 1, for the largest. The groups change when images are added or deleted.
        images (int):
        unlabelled (int):
        examples (list[InboxImage]): The most typical, unlabelled ones first.
    """

    number: int
    images: int
    unlabelled: int
    examples: list[InboxImage]

    def to_dict(self) -> dict[str, Any]:
        number = self.number

        images = self.images

        unlabelled = self.unlabelled

        examples = []
        for examples_item_data in self.examples:
            examples_item = examples_item_data.to_dict()
            examples.append(examples_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "images": images,
                "unlabelled": unlabelled,
                "examples": examples,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.inbox_image import InboxImage  # noqa: PLC0415

        d = dict(src_dict)
        number = d.pop("number")

        images = d.pop("images")

        unlabelled = d.pop("unlabelled")

        examples = []
        _examples = d.pop("examples")
        for examples_item_data in _examples:
            examples_item = InboxImage.from_dict(examples_item_data)

            examples.append(examples_item)

        inbox_group = cls(
            number=number,
            images=images,
            unlabelled=unlabelled,
            examples=examples,
        )

        return inbox_group
