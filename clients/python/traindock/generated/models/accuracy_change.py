from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.accuracy_change_figures import AccuracyChangeFigures
    from ..models.accuracy_change_parent_figures import AccuracyChangeParentFigures
    from ..models.score import Score


T = TypeVar("T", bound="AccuracyChange")


@_attrs_define(repr=False)
class AccuracyChange(Showable):
    """
    Attributes:
        score (Score):
        parent_score (Score):
        figures (AccuracyChangeFigures): The task's other metrics, by name.
        parent_figures (AccuracyChangeParentFigures): The task's other metrics, by name.
        drop (float): Of the score. Below 0 for a gain.
        margin (float): Of the drop, at 95% confidence.
        changed_predictions (int):
        split (str):
        images (int):
        top1 (float | None): Of classification, as are the next two.
        top1_interval (list[float] | None):
        parent_top1 (float | None):
        mean_average_precision (float | None): Of multi_label, as are the next three.
        parent_mean_average_precision (float | None):
        macro_f1 (float | None):
        parent_macro_f1 (float | None):
    """

    score: Score
    parent_score: Score
    figures: AccuracyChangeFigures
    parent_figures: AccuracyChangeParentFigures
    drop: float
    margin: float
    changed_predictions: int
    split: str
    images: int
    top1: float | None
    top1_interval: list[float] | None
    parent_top1: float | None
    mean_average_precision: float | None
    parent_mean_average_precision: float | None
    macro_f1: float | None
    parent_macro_f1: float | None

    def to_dict(self) -> dict[str, Any]:
        score = self.score.to_dict()

        parent_score = self.parent_score.to_dict()

        figures = self.figures.to_dict()

        parent_figures = self.parent_figures.to_dict()

        drop = self.drop

        margin = self.margin

        changed_predictions = self.changed_predictions

        split = self.split

        images = self.images

        top1: float | None
        top1 = self.top1

        top1_interval: list[float] | None
        if isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        parent_top1: float | None
        parent_top1 = self.parent_top1

        mean_average_precision: float | None
        mean_average_precision = self.mean_average_precision

        parent_mean_average_precision: float | None
        parent_mean_average_precision = self.parent_mean_average_precision

        macro_f1: float | None
        macro_f1 = self.macro_f1

        parent_macro_f1: float | None
        parent_macro_f1 = self.parent_macro_f1

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "score": score,
                "parent_score": parent_score,
                "figures": figures,
                "parent_figures": parent_figures,
                "drop": drop,
                "margin": margin,
                "changed_predictions": changed_predictions,
                "split": split,
                "images": images,
                "top1": top1,
                "top1_interval": top1_interval,
                "parent_top1": parent_top1,
                "mean_average_precision": mean_average_precision,
                "parent_mean_average_precision": parent_mean_average_precision,
                "macro_f1": macro_f1,
                "parent_macro_f1": parent_macro_f1,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.accuracy_change_figures import AccuracyChangeFigures  # noqa: PLC0415
        from ..models.accuracy_change_parent_figures import AccuracyChangeParentFigures  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        score = Score.from_dict(d.pop("score"))

        parent_score = Score.from_dict(d.pop("parent_score"))

        figures = AccuracyChangeFigures.from_dict(d.pop("figures"))

        parent_figures = AccuracyChangeParentFigures.from_dict(d.pop("parent_figures"))

        drop = d.pop("drop")

        margin = d.pop("margin")

        changed_predictions = d.pop("changed_predictions")

        split = d.pop("split")

        images = d.pop("images")

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

        def _parse_top1_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                top1_interval_type_0 = cast(list[float], data)

                return top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        top1_interval = _parse_top1_interval(d.pop("top1_interval"))

        def _parse_parent_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        parent_top1 = _parse_parent_top1(d.pop("parent_top1"))

        def _parse_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_average_precision = _parse_mean_average_precision(d.pop("mean_average_precision"))

        def _parse_parent_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        parent_mean_average_precision = _parse_parent_mean_average_precision(d.pop("parent_mean_average_precision"))

        def _parse_macro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        macro_f1 = _parse_macro_f1(d.pop("macro_f1"))

        def _parse_parent_macro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        parent_macro_f1 = _parse_parent_macro_f1(d.pop("parent_macro_f1"))

        accuracy_change = cls(
            score=score,
            parent_score=parent_score,
            figures=figures,
            parent_figures=parent_figures,
            drop=drop,
            margin=margin,
            changed_predictions=changed_predictions,
            split=split,
            images=images,
            top1=top1,
            top1_interval=top1_interval,
            parent_top1=parent_top1,
            mean_average_precision=mean_average_precision,
            parent_mean_average_precision=parent_mean_average_precision,
            macro_f1=macro_f1,
            parent_macro_f1=parent_macro_f1,
        )

        return accuracy_change
