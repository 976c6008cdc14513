from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.mistake import Mistake


T = TypeVar("T", bound="ClassMetrics")


@_attrs_define(repr=False)
class ClassMetrics(Showable):
    """
    Attributes:
        label (str):
        images (int):
        precision (float | None): Null if the class was never predicted.
        recall (float | None): Null if the split has no image of it.
        threshold (float | None): With several labels, as are the next four.
        f1 (float | None):
        average_precision (float | None):
        false_positives (list[Mistake] | None): The five most confident.
        false_negatives (list[Mistake] | None):
        boxes (int | None): Of detection, as are the next three. `average_precision` is then AP50.
        ap (float | None): The mean average precision over the IoUs 0.5, 0.55, … and 0.95.
        count_error (float | None): The mean absolute error of an image's count.
        count_bias (float | None): The mean error of an image's count. Above 0, it counts too many.
    """

    label: str
    images: int
    precision: float | None
    recall: float | None
    threshold: float | None
    f1: float | None
    average_precision: float | None
    false_positives: list[Mistake] | None
    false_negatives: list[Mistake] | None
    boxes: int | None
    ap: float | None
    count_error: float | None
    count_bias: float | None

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        images = self.images

        precision: float | None
        precision = self.precision

        recall: float | None
        recall = self.recall

        threshold: float | None
        threshold = self.threshold

        f1: float | None
        f1 = self.f1

        average_precision: float | None
        average_precision = self.average_precision

        false_positives: list[dict[str, Any]] | None
        if isinstance(self.false_positives, list):
            false_positives = []
            for false_positives_type_0_item_data in self.false_positives:
                false_positives_type_0_item = false_positives_type_0_item_data.to_dict()
                false_positives.append(false_positives_type_0_item)

        else:
            false_positives = self.false_positives

        false_negatives: list[dict[str, Any]] | None
        if isinstance(self.false_negatives, list):
            false_negatives = []
            for false_negatives_type_0_item_data in self.false_negatives:
                false_negatives_type_0_item = false_negatives_type_0_item_data.to_dict()
                false_negatives.append(false_negatives_type_0_item)

        else:
            false_negatives = self.false_negatives

        boxes: int | None
        boxes = self.boxes

        ap: float | None
        ap = self.ap

        count_error: float | None
        count_error = self.count_error

        count_bias: float | None
        count_bias = self.count_bias

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "label": label,
                "images": images,
                "precision": precision,
                "recall": recall,
                "threshold": threshold,
                "f1": f1,
                "average_precision": average_precision,
                "false_positives": false_positives,
                "false_negatives": false_negatives,
                "boxes": boxes,
                "ap": ap,
                "count_error": count_error,
                "count_bias": count_bias,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.mistake import Mistake  # noqa: PLC0415

        d = dict(src_dict)
        label = d.pop("label")

        images = d.pop("images")

        def _parse_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        precision = _parse_precision(d.pop("precision"))

        def _parse_recall(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        recall = _parse_recall(d.pop("recall"))

        def _parse_threshold(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        threshold = _parse_threshold(d.pop("threshold"))

        def _parse_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        f1 = _parse_f1(d.pop("f1"))

        def _parse_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        average_precision = _parse_average_precision(d.pop("average_precision"))

        def _parse_false_positives(data: object) -> list[Mistake] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                false_positives_type_0 = []
                _false_positives_type_0 = data
                for false_positives_type_0_item_data in _false_positives_type_0:
                    false_positives_type_0_item = Mistake.from_dict(false_positives_type_0_item_data)

                    false_positives_type_0.append(false_positives_type_0_item)

                return false_positives_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Mistake] | None, data)

        false_positives = _parse_false_positives(d.pop("false_positives"))

        def _parse_false_negatives(data: object) -> list[Mistake] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                false_negatives_type_0 = []
                _false_negatives_type_0 = data
                for false_negatives_type_0_item_data in _false_negatives_type_0:
                    false_negatives_type_0_item = Mistake.from_dict(false_negatives_type_0_item_data)

                    false_negatives_type_0.append(false_negatives_type_0_item)

                return false_negatives_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Mistake] | None, data)

        false_negatives = _parse_false_negatives(d.pop("false_negatives"))

        def _parse_boxes(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        boxes = _parse_boxes(d.pop("boxes"))

        def _parse_ap(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        ap = _parse_ap(d.pop("ap"))

        def _parse_count_error(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        count_error = _parse_count_error(d.pop("count_error"))

        def _parse_count_bias(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        count_bias = _parse_count_bias(d.pop("count_bias"))

        class_metrics = cls(
            label=label,
            images=images,
            precision=precision,
            recall=recall,
            threshold=threshold,
            f1=f1,
            average_precision=average_precision,
            false_positives=false_positives,
            false_negatives=false_negatives,
            boxes=boxes,
            ap=ap,
            count_error=count_error,
            count_bias=count_bias,
        )

        return class_metrics
