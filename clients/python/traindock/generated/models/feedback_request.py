from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.box_request import BoxRequest


T = TypeVar("T", bound="FeedbackRequest")


@_attrs_define(repr=False)
class FeedbackRequest(Showable):
    """
    Attributes:
        prediction (str): The `id` of one of this endpoint's predictions, however old.
        label (Any | Unset): The true label, or a list. It may be a new class.
        boxes (list[BoxRequest] | Unset): For a detector, in place of `label`: all the true boxes, or an empty list.
        random (bool | Unset): Whether the app picked this prediction at random, and not because it was wrong.
    """

    prediction: str
    label: Any | Unset = UNSET
    boxes: list[BoxRequest] | Unset = UNSET
    random: bool | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        prediction = self.prediction

        label = self.label

        boxes: list[dict[str, Any]] | Unset = UNSET
        if not isinstance(self.boxes, Unset):
            boxes = []
            for boxes_item_data in self.boxes:
                boxes_item = boxes_item_data.to_dict()
                boxes.append(boxes_item)

        random = self.random

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "prediction": prediction,
            }
        )
        if label is not UNSET:
            field_dict["label"] = label
        if boxes is not UNSET:
            field_dict["boxes"] = boxes
        if random is not UNSET:
            field_dict["random"] = random

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.box_request import BoxRequest  # noqa: PLC0415

        d = dict(src_dict)
        prediction = d.pop("prediction")

        label = d.pop("label", UNSET)

        _boxes = d.pop("boxes", UNSET)
        boxes: list[BoxRequest] | Unset = UNSET
        if _boxes is not UNSET:
            boxes = []
            for boxes_item_data in _boxes:
                boxes_item = BoxRequest.from_dict(boxes_item_data)

                boxes.append(boxes_item)

        random = d.pop("random", UNSET)

        feedback_request = cls(
            prediction=prediction,
            label=label,
            boxes=boxes,
            random=random,
        )

        return feedback_request
