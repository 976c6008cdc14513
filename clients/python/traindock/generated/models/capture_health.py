from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="CaptureHealth")


@_attrs_define(repr=False)
class CaptureHealth(Showable):
    """
    Attributes:
        inbox (str):
        photos (int): Captured from the live model's traffic.
        unlabelled (int): Of those.
        new_labels (int): People's labels that the next retraining will learn from.
        drifted (list[str]): The ids of up to 24 images that showed a drift, the newest first.
    """

    inbox: str
    photos: int
    unlabelled: int
    new_labels: int
    drifted: list[str]

    def to_dict(self) -> dict[str, Any]:
        inbox = self.inbox

        photos = self.photos

        unlabelled = self.unlabelled

        new_labels = self.new_labels

        drifted = self.drifted

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "inbox": inbox,
                "photos": photos,
                "unlabelled": unlabelled,
                "new_labels": new_labels,
                "drifted": drifted,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        inbox = d.pop("inbox")

        photos = d.pop("photos")

        unlabelled = d.pop("unlabelled")

        new_labels = d.pop("new_labels")

        drifted = cast(list[str], d.pop("drifted"))

        capture_health = cls(
            inbox=inbox,
            photos=photos,
            unlabelled=unlabelled,
            new_labels=new_labels,
            drifted=drifted,
        )

        return capture_health
