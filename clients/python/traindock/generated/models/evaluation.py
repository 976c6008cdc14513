from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.class_metrics import ClassMetrics
    from ..models.evaluation_figures import EvaluationFigures
    from ..models.mistake import Mistake
    from ..models.score import Score


T = TypeVar("T", bound="Evaluation")


@_attrs_define(repr=False)
class Evaluation(Showable):
    """
    Attributes:
        task (str):
        score (Score):
        figures (EvaluationFigures): The task's other metrics, by name.
        split (str):
        images (int):
        top1 (float | None): Of classification, as are the next three.
        top1_interval (list[float] | None):
        top5 (float | None): Null with five classes or fewer.
        balanced_accuracy (float | None): The mean of the classes' recalls.
        mean_average_precision (float | None): Of multi_label, as are the next three.
        mean_average_precision_interval (list[float] | None):
        macro_f1 (float | None): The mean of the labels' F1 scores, at their thresholds.
        micro_f1 (float | None): The F1 score of all labels' decisions together.
        loss (float):
        mistakes (list[Mistake]): The 100 most confident.
        classes (list[ClassMetrics]):
        confusion_matrix (list[list[int]] | None): A row for each true class. Null above 1,000 classes, or with several
            labels.
    """

    task: str
    score: Score
    figures: EvaluationFigures
    split: str
    images: int
    top1: float | None
    top1_interval: list[float] | None
    top5: float | None
    balanced_accuracy: float | None
    mean_average_precision: float | None
    mean_average_precision_interval: list[float] | None
    macro_f1: float | None
    micro_f1: float | None
    loss: float
    mistakes: list[Mistake]
    classes: list[ClassMetrics]
    confusion_matrix: list[list[int]] | None

    def to_dict(self) -> dict[str, Any]:
        task = self.task

        score = self.score.to_dict()

        figures = self.figures.to_dict()

        split = self.split

        images = self.images

        top1: float | None
        top1 = self.top1

        top1_interval: list[float] | None
        if isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        top5: float | None
        top5 = self.top5

        balanced_accuracy: float | None
        balanced_accuracy = self.balanced_accuracy

        mean_average_precision: float | None
        mean_average_precision = self.mean_average_precision

        mean_average_precision_interval: list[float] | None
        if isinstance(self.mean_average_precision_interval, list):
            mean_average_precision_interval = self.mean_average_precision_interval

        else:
            mean_average_precision_interval = self.mean_average_precision_interval

        macro_f1: float | None
        macro_f1 = self.macro_f1

        micro_f1: float | None
        micro_f1 = self.micro_f1

        loss = self.loss

        mistakes = []
        for mistakes_item_data in self.mistakes:
            mistakes_item = mistakes_item_data.to_dict()
            mistakes.append(mistakes_item)

        classes = []
        for classes_item_data in self.classes:
            classes_item = classes_item_data.to_dict()
            classes.append(classes_item)

        confusion_matrix: list[list[int]] | None
        if isinstance(self.confusion_matrix, list):
            confusion_matrix = []
            for confusion_matrix_type_0_item_data in self.confusion_matrix:
                confusion_matrix_type_0_item = confusion_matrix_type_0_item_data

                confusion_matrix.append(confusion_matrix_type_0_item)

        else:
            confusion_matrix = self.confusion_matrix

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "task": task,
                "score": score,
                "figures": figures,
                "split": split,
                "images": images,
                "top1": top1,
                "top1_interval": top1_interval,
                "top5": top5,
                "balanced_accuracy": balanced_accuracy,
                "mean_average_precision": mean_average_precision,
                "mean_average_precision_interval": mean_average_precision_interval,
                "macro_f1": macro_f1,
                "micro_f1": micro_f1,
                "loss": loss,
                "mistakes": mistakes,
                "classes": classes,
                "confusion_matrix": confusion_matrix,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.class_metrics import ClassMetrics  # noqa: PLC0415
        from ..models.evaluation_figures import EvaluationFigures  # noqa: PLC0415
        from ..models.mistake import Mistake  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        task = d.pop("task")

        score = Score.from_dict(d.pop("score"))

        figures = EvaluationFigures.from_dict(d.pop("figures"))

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

        def _parse_top5(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top5 = _parse_top5(d.pop("top5"))

        def _parse_balanced_accuracy(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        balanced_accuracy = _parse_balanced_accuracy(d.pop("balanced_accuracy"))

        def _parse_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_average_precision = _parse_mean_average_precision(d.pop("mean_average_precision"))

        def _parse_mean_average_precision_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                mean_average_precision_interval_type_0 = cast(list[float], data)

                return mean_average_precision_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        mean_average_precision_interval = _parse_mean_average_precision_interval(
            d.pop("mean_average_precision_interval")
        )

        def _parse_macro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        macro_f1 = _parse_macro_f1(d.pop("macro_f1"))

        def _parse_micro_f1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        micro_f1 = _parse_micro_f1(d.pop("micro_f1"))

        loss = d.pop("loss")

        mistakes = []
        _mistakes = d.pop("mistakes")
        for mistakes_item_data in _mistakes:
            mistakes_item = Mistake.from_dict(mistakes_item_data)

            mistakes.append(mistakes_item)

        classes = []
        _classes = d.pop("classes")
        for classes_item_data in _classes:
            classes_item = ClassMetrics.from_dict(classes_item_data)

            classes.append(classes_item)

        def _parse_confusion_matrix(data: object) -> list[list[int]] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                confusion_matrix_type_0 = []
                _confusion_matrix_type_0 = data
                for confusion_matrix_type_0_item_data in _confusion_matrix_type_0:
                    confusion_matrix_type_0_item = cast(list[int], confusion_matrix_type_0_item_data)

                    confusion_matrix_type_0.append(confusion_matrix_type_0_item)

                return confusion_matrix_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[list[int]] | None, data)

        confusion_matrix = _parse_confusion_matrix(d.pop("confusion_matrix"))

        evaluation = cls(
            task=task,
            score=score,
            figures=figures,
            split=split,
            images=images,
            top1=top1,
            top1_interval=top1_interval,
            top5=top5,
            balanced_accuracy=balanced_accuracy,
            mean_average_precision=mean_average_precision,
            mean_average_precision_interval=mean_average_precision_interval,
            macro_f1=macro_f1,
            micro_f1=micro_f1,
            loss=loss,
            mistakes=mistakes,
            classes=classes,
            confusion_matrix=confusion_matrix,
        )

        return evaluation
