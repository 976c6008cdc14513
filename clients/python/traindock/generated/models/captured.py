from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.labelled_box import LabelledBox
    from ..models.predicted_box import PredictedBox
    from ..models.prediction import Prediction


T = TypeVar("T", bound="Captured")


@_attrs_define(repr=False)
class Captured(Showable):
    """
    Attributes:
        endpoint (str): Its id.
        prediction (str): Its id.
        model (str):
        time (datetime.datetime):
        reasons (list[str]): doubtful, unknown, drifted, random, feedback, disagreement or requested.
        labels (list[str]): The model's answer.
        predictions (list[Prediction]): Its likeliest classes.
        unknown (bool | None):
        boxes (list[PredictedBox] | None): A detector's, at its own thresholds.
        shadow_model (None | str): A shadow model that gave another answer.
        shadow_labels (list[str] | None):
        shadow_boxes (list[PredictedBox] | None):
        feedback (list[str] | None): The labels that the app sent.
        feedback_boxes (list[LabelledBox] | None):
        application (None | str): As Custom Vision's API names the caller.
    """

    endpoint: str
    prediction: str
    model: str
    time: datetime.datetime
    reasons: list[str]
    labels: list[str]
    predictions: list[Prediction]
    unknown: bool | None
    boxes: list[PredictedBox] | None
    shadow_model: None | str
    shadow_labels: list[str] | None
    shadow_boxes: list[PredictedBox] | None
    feedback: list[str] | None
    feedback_boxes: list[LabelledBox] | None
    application: None | str

    def to_dict(self) -> dict[str, Any]:
        endpoint = self.endpoint

        prediction = self.prediction

        model = self.model

        time = self.time.isoformat()

        reasons = self.reasons

        labels = self.labels

        predictions = []
        for predictions_item_data in self.predictions:
            predictions_item = predictions_item_data.to_dict()
            predictions.append(predictions_item)

        unknown: bool | None
        unknown = self.unknown

        boxes: list[dict[str, Any]] | None
        if isinstance(self.boxes, list):
            boxes = []
            for boxes_type_0_item_data in self.boxes:
                boxes_type_0_item = boxes_type_0_item_data.to_dict()
                boxes.append(boxes_type_0_item)

        else:
            boxes = self.boxes

        shadow_model: None | str
        shadow_model = self.shadow_model

        shadow_labels: list[str] | None
        if isinstance(self.shadow_labels, list):
            shadow_labels = self.shadow_labels

        else:
            shadow_labels = self.shadow_labels

        shadow_boxes: list[dict[str, Any]] | None
        if isinstance(self.shadow_boxes, list):
            shadow_boxes = []
            for shadow_boxes_type_0_item_data in self.shadow_boxes:
                shadow_boxes_type_0_item = shadow_boxes_type_0_item_data.to_dict()
                shadow_boxes.append(shadow_boxes_type_0_item)

        else:
            shadow_boxes = self.shadow_boxes

        feedback: list[str] | None
        if isinstance(self.feedback, list):
            feedback = self.feedback

        else:
            feedback = self.feedback

        feedback_boxes: list[dict[str, Any]] | None
        if isinstance(self.feedback_boxes, list):
            feedback_boxes = []
            for feedback_boxes_type_0_item_data in self.feedback_boxes:
                feedback_boxes_type_0_item = feedback_boxes_type_0_item_data.to_dict()
                feedback_boxes.append(feedback_boxes_type_0_item)

        else:
            feedback_boxes = self.feedback_boxes

        application: None | str
        application = self.application

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "endpoint": endpoint,
                "prediction": prediction,
                "model": model,
                "time": time,
                "reasons": reasons,
                "labels": labels,
                "predictions": predictions,
                "unknown": unknown,
                "boxes": boxes,
                "shadow_model": shadow_model,
                "shadow_labels": shadow_labels,
                "shadow_boxes": shadow_boxes,
                "feedback": feedback,
                "feedback_boxes": feedback_boxes,
                "application": application,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.labelled_box import LabelledBox  # noqa: PLC0415
        from ..models.predicted_box import PredictedBox  # noqa: PLC0415
        from ..models.prediction import Prediction  # noqa: PLC0415

        d = dict(src_dict)
        endpoint = d.pop("endpoint")

        prediction = d.pop("prediction")

        model = d.pop("model")

        time = datetime.datetime.fromisoformat(d.pop("time"))

        reasons = cast(list[str], d.pop("reasons"))

        labels = cast(list[str], d.pop("labels"))

        predictions = []
        _predictions = d.pop("predictions")
        for predictions_item_data in _predictions:
            predictions_item = Prediction.from_dict(predictions_item_data)

            predictions.append(predictions_item)

        def _parse_unknown(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        unknown = _parse_unknown(d.pop("unknown"))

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

        def _parse_shadow_model(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        shadow_model = _parse_shadow_model(d.pop("shadow_model"))

        def _parse_shadow_labels(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                shadow_labels_type_0 = cast(list[str], data)

                return shadow_labels_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None, data)

        shadow_labels = _parse_shadow_labels(d.pop("shadow_labels"))

        def _parse_shadow_boxes(data: object) -> list[PredictedBox] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                shadow_boxes_type_0 = []
                _shadow_boxes_type_0 = data
                for shadow_boxes_type_0_item_data in _shadow_boxes_type_0:
                    shadow_boxes_type_0_item = PredictedBox.from_dict(shadow_boxes_type_0_item_data)

                    shadow_boxes_type_0.append(shadow_boxes_type_0_item)

                return shadow_boxes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[PredictedBox] | None, data)

        shadow_boxes = _parse_shadow_boxes(d.pop("shadow_boxes"))

        def _parse_feedback(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                feedback_type_0 = cast(list[str], data)

                return feedback_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None, data)

        feedback = _parse_feedback(d.pop("feedback"))

        def _parse_feedback_boxes(data: object) -> list[LabelledBox] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                feedback_boxes_type_0 = []
                _feedback_boxes_type_0 = data
                for feedback_boxes_type_0_item_data in _feedback_boxes_type_0:
                    feedback_boxes_type_0_item = LabelledBox.from_dict(feedback_boxes_type_0_item_data)

                    feedback_boxes_type_0.append(feedback_boxes_type_0_item)

                return feedback_boxes_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[LabelledBox] | None, data)

        feedback_boxes = _parse_feedback_boxes(d.pop("feedback_boxes"))

        def _parse_application(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        application = _parse_application(d.pop("application"))

        captured = cls(
            endpoint=endpoint,
            prediction=prediction,
            model=model,
            time=time,
            reasons=reasons,
            labels=labels,
            predictions=predictions,
            unknown=unknown,
            boxes=boxes,
            shadow_model=shadow_model,
            shadow_labels=shadow_labels,
            shadow_boxes=shadow_boxes,
            feedback=feedback,
            feedback_boxes=feedback_boxes,
            application=application,
        )

        return captured
