from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.explanation import Explanation
    from ..models.prediction import Prediction


T = TypeVar("T", bound="Classification")


@_attrs_define
class Classification:
    """
    Attributes:
        predictions (list[Prediction]): The likeliest first. Each of `labels` is among them, even beyond `top`.
        model (str | Unset): The id of the model that answered.
        unknown (bool | None | Unset): Whether it is unlike the training images. Null if the model cannot tell.
        similarity (float | None | Unset): To the training images. Below the model's threshold, it is unknown.
        explanation (Explanation | None | Unset): With explain=true.
        labels (list[str] | None | Unset): With several labels: those that reach their thresholds, likeliest first.
            Otherwise null.
        seen (bool | None | Unset): With check_seen=true: whether the model trained on it, or on a copy. Null if that is
            not known.
    """

    predictions: list[Prediction]
    model: str | Unset = UNSET
    unknown: bool | None | Unset = UNSET
    similarity: float | None | Unset = UNSET
    explanation: Explanation | None | Unset = UNSET
    labels: list[str] | None | Unset = UNSET
    seen: bool | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        from ..models.explanation import Explanation  # noqa: PLC0415

        predictions = []
        for predictions_item_data in self.predictions:
            predictions_item = predictions_item_data.to_dict()
            predictions.append(predictions_item)

        model = self.model

        unknown: bool | None | Unset
        if isinstance(self.unknown, Unset):
            unknown = UNSET
        else:
            unknown = self.unknown

        similarity: float | None | Unset
        if isinstance(self.similarity, Unset):
            similarity = UNSET
        else:
            similarity = self.similarity

        explanation: dict[str, Any] | None | Unset
        if isinstance(self.explanation, Unset):
            explanation = UNSET
        elif isinstance(self.explanation, Explanation):
            explanation = self.explanation.to_dict()
        else:
            explanation = self.explanation

        labels: list[str] | None | Unset
        if isinstance(self.labels, Unset):
            labels = UNSET
        elif isinstance(self.labels, list):
            labels = self.labels

        else:
            labels = self.labels

        seen: bool | None | Unset
        if isinstance(self.seen, Unset):
            seen = UNSET
        else:
            seen = self.seen

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "predictions": predictions,
            }
        )
        if model is not UNSET:
            field_dict["model"] = model
        if unknown is not UNSET:
            field_dict["unknown"] = unknown
        if similarity is not UNSET:
            field_dict["similarity"] = similarity
        if explanation is not UNSET:
            field_dict["explanation"] = explanation
        if labels is not UNSET:
            field_dict["labels"] = labels
        if seen is not UNSET:
            field_dict["seen"] = seen

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.explanation import Explanation  # noqa: PLC0415
        from ..models.prediction import Prediction  # noqa: PLC0415

        d = dict(src_dict)
        predictions = []
        _predictions = d.pop("predictions")
        for predictions_item_data in _predictions:
            predictions_item = Prediction.from_dict(predictions_item_data)

            predictions.append(predictions_item)

        model = d.pop("model", UNSET)

        def _parse_unknown(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        unknown = _parse_unknown(d.pop("unknown", UNSET))

        def _parse_similarity(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        similarity = _parse_similarity(d.pop("similarity", UNSET))

        def _parse_explanation(data: object) -> Explanation | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                explanation_type_0 = Explanation.from_dict(data)

                return explanation_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Explanation | None | Unset, data)

        explanation = _parse_explanation(d.pop("explanation", UNSET))

        def _parse_labels(data: object) -> list[str] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                labels_type_0 = cast(list[str], data)

                return labels_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[str] | None | Unset, data)

        labels = _parse_labels(d.pop("labels", UNSET))

        def _parse_seen(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        seen = _parse_seen(d.pop("seen", UNSET))

        classification = cls(
            predictions=predictions,
            model=model,
            unknown=unknown,
            similarity=similarity,
            explanation=explanation,
            labels=labels,
            seen=seen,
        )

        return classification
