from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.inbox_labels_request_boxes import InboxLabelsRequestBoxes
    from ..models.inbox_labels_request_labels import InboxLabelsRequestLabels


T = TypeVar("T", bound="InboxLabelsRequest")


@_attrs_define(repr=False)
class InboxLabelsRequest(Showable):
    """
    Attributes:
        labels (InboxLabelsRequestLabels | Unset): By the images' names or ids: a label, a list, or null to take the
            answer back.
        boxes (InboxLabelsRequestBoxes | Unset): Of detection, in place of `labels`: all of an image's boxes, [] for
            none, or null.
        skip (list[str] | Unset): Images that are of no class. They are not asked about again, or committed.
    """

    labels: InboxLabelsRequestLabels | Unset = UNSET
    boxes: InboxLabelsRequestBoxes | Unset = UNSET
    skip: list[str] | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        labels: dict[str, Any] | Unset = UNSET
        if not isinstance(self.labels, Unset):
            labels = self.labels.to_dict()

        boxes: dict[str, Any] | Unset = UNSET
        if not isinstance(self.boxes, Unset):
            boxes = self.boxes.to_dict()

        skip: list[str] | Unset = UNSET
        if not isinstance(self.skip, Unset):
            skip = self.skip

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if labels is not UNSET:
            field_dict["labels"] = labels
        if boxes is not UNSET:
            field_dict["boxes"] = boxes
        if skip is not UNSET:
            field_dict["skip"] = skip

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.inbox_labels_request_boxes import InboxLabelsRequestBoxes  # noqa: PLC0415
        from ..models.inbox_labels_request_labels import InboxLabelsRequestLabels  # noqa: PLC0415

        d = dict(src_dict)
        _labels = d.pop("labels", UNSET)
        labels: InboxLabelsRequestLabels | Unset
        if isinstance(_labels, Unset):
            labels = UNSET
        else:
            labels = InboxLabelsRequestLabels.from_dict(_labels)

        _boxes = d.pop("boxes", UNSET)
        boxes: InboxLabelsRequestBoxes | Unset
        if isinstance(_boxes, Unset):
            boxes = UNSET
        else:
            boxes = InboxLabelsRequestBoxes.from_dict(_boxes)

        skip = cast(list[str], d.pop("skip", UNSET))

        inbox_labels_request = cls(
            labels=labels,
            boxes=boxes,
            skip=skip,
        )

        return inbox_labels_request
