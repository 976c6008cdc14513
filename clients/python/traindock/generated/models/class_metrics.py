from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.mistake import Mistake


T = TypeVar("T", bound="ClassMetrics")


@_attrs_define
class ClassMetrics:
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
        )

        return class_metrics
