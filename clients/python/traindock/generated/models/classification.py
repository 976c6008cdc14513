from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.classification_counts_type_0 import ClassificationCountsType0
    from ..models.explanation import Explanation
    from ..models.predicted_box import PredictedBox
    from ..models.prediction import Prediction
    from ..models.region import Region


T = TypeVar("T", bound="Classification")


@_attrs_define(repr=False)
class Classification(Showable):
    """
    Attributes:
        id (None | str): Of an endpoint's prediction, for feedback. Null for a model's own route.
        predictions (list[Prediction]): The likeliest first. Each of `labels` is among them, even beyond `top`.
        model (str): The id of the model that answered.
        task (str): The model's.
        unknown (bool | None): Whether it is unlike the training images. Null if the model cannot tell.
        similarity (float | None): To the training images. Below the model's threshold, it is unknown.
        explanation (Explanation | None): With explain=true.
        labels (list[str] | None): With several labels: those that reach their thresholds, likeliest first. Otherwise
            null.
        seen (bool | None): With check_seen=true: whether the model trained on it, or on a copy. Null if that is not
            known.
        anomaly_score (float | None): Of anomaly. A usual good part has 1. The model's line has the threshold.
        regions (list[Region] | None): Of anomaly: the worst first. A good part has none.
        boxes (list[PredictedBox] | None): Of detection: the likeliest first.
        counts (ClassificationCountsType0 | None): Of detection: how many of `boxes` each class has, even if none.
    """

    id: None | str
    predictions: list[Prediction]
    model: str
    task: str
    unknown: bool | None
    similarity: float | None
    explanation: Explanation | None
    labels: list[str] | None
    seen: bool | None
    anomaly_score: float | None
    regions: list[Region] | None
    boxes: list[PredictedBox] | None
    counts: ClassificationCountsType0 | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.classification_counts_type_0 import ClassificationCountsType0  # noqa: PLC0415
        from ..models.explanation import Explanation  # noqa: PLC0415

        id: None | str
        id = self.id

        predictions = []
        for predictions_item_data in self.predictions:
            predictions_item = predictions_item_data.to_dict()
            predictions.append(predictions_item)

        model = self.model

        task = self.task

        unknown: bool | None
        unknown = self.unknown

        similarity: float | None
        similarity = self.similarity

        explanation: dict[str, Any] | None
        if isinstance(self.explanation, Explanation):
            explanation = self.explanation.to_dict()
        else:
            explanation = self.explanation

        labels: list[str] | None
        if isinstance(self.labels, list):
            labels = self.labels

        else:
            labels = self.labels

        seen: bool | None
        seen = self.seen

        anomaly_score: float | None
        anomaly_score = self.anomaly_score

        regions: list[dict[str, Any]] | None
        if isinstance(self.regions, list):
            regions = []
            for regions_type_0_item_data in self.regions:
                regions_type_0_item = regions_type_0_item_data.to_dict()
                regions.append(regions_type_0_item)

        else:
            regions = self.regions

        boxes: list[dict[str, Any]] | None
        if isinstance(self.boxes, list):
            boxes = []
            for boxes_type_0_item_data in self.boxes:
                boxes_type_0_item = boxes_type_0_item_data.to_dict()
                boxes.append(boxes_type_0_item)

        else:
            boxes = self.boxes

        counts: dict[str, Any] | None
        if isinstance(self.counts, ClassificationCountsType0):
            counts = self.counts.to_dict()
        else:
            counts = self.counts

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "predictions": predictions,
                "model": model,
                "task": task,
                "unknown": unknown,
                "similarity": similarity,
                "explanation": explanation,
                "labels": labels,
                "seen": seen,
                "anomaly_score": anomaly_score,
                "regions": regions,
                "boxes": boxes,
                "counts": counts,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.classification_counts_type_0 import ClassificationCountsType0  # noqa: PLC0415
        from ..models.explanation import Explanation  # noqa: PLC0415
        from ..models.predicted_box import PredictedBox  # noqa: PLC0415
        from ..models.prediction import Prediction  # noqa: PLC0415
        from ..models.region import Region  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_id(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        id = _parse_id(d.pop("id"))

        predictions = []
        _predictions = d.pop("predictions")
        for predictions_item_data in _predictions:
            predictions_item = Prediction.from_dict(predictions_item_data)

            predictions.append(predictions_item)

        model = d.pop("model")

        task = d.pop("task")

        def _parse_unknown(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        unknown = _parse_unknown(d.pop("unknown"))

        def _parse_similarity(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        similarity = _parse_similarity(d.pop("similarity"))

        def _parse_explanation(data: object) -> Explanation | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                explanation_type_0 = Explanation.from_dict(data)

                return explanation_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Explanation | None, data)

        explanation = _parse_explanation(d.pop("explanation"))

        def _parse_labels(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                labels_type_0 = cast(list[str], data)

                return labels_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None, data)

        labels = _parse_labels(d.pop("labels"))

        def _parse_seen(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        seen = _parse_seen(d.pop("seen"))

        def _parse_anomaly_score(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        anomaly_score = _parse_anomaly_score(d.pop("anomaly_score"))

        def _parse_regions(data: object) -> list[Region] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                regions_type_0 = []
                _regions_type_0 = data
                for regions_type_0_item_data in _regions_type_0:
                    regions_type_0_item = Region.from_dict(regions_type_0_item_data)

                    regions_type_0.append(regions_type_0_item)

                return regions_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Region] | None, data)

        regions = _parse_regions(d.pop("regions"))

        def _parse_boxes(data: object) -> list[PredictedBox] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                boxes_type_0 = []
                _boxes_type_0 = data
                for boxes_type_0_item_data in _boxes_type_0:
                    boxes_type_0_item = PredictedBox.from_dict(boxes_type_0_item_data)

                    boxes_type_0.append(boxes_type_0_item)

                return boxes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[PredictedBox] | None, data)

        boxes = _parse_boxes(d.pop("boxes"))

        def _parse_counts(data: object) -> ClassificationCountsType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                counts_type_0 = ClassificationCountsType0.from_dict(data)

                return counts_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(ClassificationCountsType0 | None, data)

        counts = _parse_counts(d.pop("counts"))

        classification = cls(
            id=id,
            predictions=predictions,
            model=model,
            task=task,
            unknown=unknown,
            similarity=similarity,
            explanation=explanation,
            labels=labels,
            seen=seen,
            anomaly_score=anomaly_score,
            regions=regions,
            boxes=boxes,
            counts=counts,
        )

        return classification
