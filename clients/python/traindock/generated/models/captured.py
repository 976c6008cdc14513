from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.prediction import Prediction


T = TypeVar("T", bound="Captured")


@_attrs_define
class Captured:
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
        shadow_model (None | str): A shadow model that gave another answer.
        shadow_labels (list[str] | None):
        feedback (list[str] | None): The labels that the app sent.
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
    shadow_model: None | str
    shadow_labels: list[str] | None
    feedback: list[str] | None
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

        shadow_model: None | str
        shadow_model = self.shadow_model

        shadow_labels: list[str] | None
        if isinstance(self.shadow_labels, list):
            shadow_labels = self.shadow_labels

        else:
            shadow_labels = self.shadow_labels

        feedback: list[str] | None
        if isinstance(self.feedback, list):
            feedback = self.feedback

        else:
            feedback = self.feedback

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
                "shadow_model": shadow_model,
                "shadow_labels": shadow_labels,
                "feedback": feedback,
                "application": application,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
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
            shadow_model=shadow_model,
            shadow_labels=shadow_labels,
            feedback=feedback,
            application=application,
        )

        return captured
