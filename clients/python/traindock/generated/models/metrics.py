from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.class_metrics import ClassMetrics
    from ..models.curve_point import CurvePoint
    from ..models.doubtful_label import DoubtfulLabel
    from ..models.environment import Environment
    from ..models.epoch import Epoch
    from ..models.evaluation import Evaluation
    from ..models.screened import Screened
    from ..models.timing import Timing
    from ..models.training_candidate import TrainingCandidate
    from ..models.versus import Versus


T = TypeVar("T", bound="Metrics")


@_attrs_define(repr=False)
class Metrics(Showable):
    """
    Attributes:
        environment (Environment | None):
        epochs (list[Epoch]):
        curve (list[CurvePoint]): The steps so far, averaged down to at most 400 points.
        kept_epoch (int | None): The last, or with early stopping the best.
        timing (None | Timing):
        evaluation (Evaluation | None):
        faults (list[ClassMetrics]): Of anomaly: each class of fault, whose `recall` is the share caught.
        likely_wrong_labels (list[DoubtfulLabel]): Of all splits, the most doubtful first.
        unmatched_classes (list[str]): Of an evaluation: the dataset's classes that a model lacks.
        skipped_images (int | None): Of those classes, if they were left out. Since release 0.3.0, they count as wrong.
        against (None | Versus):
        candidates (list[TrainingCandidate]): With try_candidates, on success. All else here is of the one kept.
        screening (list[Screened]): How the preset accurate chose the candidate to train, on success.
        seen_images (int | None): Of an evaluation: left out, as a model trained on them.
    """

    environment: Environment | None
    epochs: list[Epoch]
    curve: list[CurvePoint]
    kept_epoch: int | None
    timing: None | Timing
    evaluation: Evaluation | None
    faults: list[ClassMetrics]
    likely_wrong_labels: list[DoubtfulLabel]
    unmatched_classes: list[str]
    skipped_images: int | None
    against: None | Versus
    candidates: list[TrainingCandidate]
    screening: list[Screened]
    seen_images: int | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.environment import Environment  # noqa: PLC0415
        from ..models.evaluation import Evaluation  # noqa: PLC0415
        from ..models.timing import Timing  # noqa: PLC0415
        from ..models.versus import Versus  # noqa: PLC0415

        environment: dict[str, Any] | None
        if isinstance(self.environment, Environment):
            environment = self.environment.to_dict()
        else:
            environment = self.environment

        epochs = []
        for epochs_item_data in self.epochs:
            epochs_item = epochs_item_data.to_dict()
            epochs.append(epochs_item)

        curve = []
        for curve_item_data in self.curve:
            curve_item = curve_item_data.to_dict()
            curve.append(curve_item)

        kept_epoch: int | None
        kept_epoch = self.kept_epoch

        timing: dict[str, Any] | None
        if isinstance(self.timing, Timing):
            timing = self.timing.to_dict()
        else:
            timing = self.timing

        evaluation: dict[str, Any] | None
        if isinstance(self.evaluation, Evaluation):
            evaluation = self.evaluation.to_dict()
        else:
            evaluation = self.evaluation

        faults = []
        for faults_item_data in self.faults:
            faults_item = faults_item_data.to_dict()
            faults.append(faults_item)

        likely_wrong_labels = []
        for likely_wrong_labels_item_data in self.likely_wrong_labels:
            likely_wrong_labels_item = likely_wrong_labels_item_data.to_dict()
            likely_wrong_labels.append(likely_wrong_labels_item)

        unmatched_classes = self.unmatched_classes

        skipped_images: int | None
        skipped_images = self.skipped_images

        against: dict[str, Any] | None
        if isinstance(self.against, Versus):
            against = self.against.to_dict()
        else:
            against = self.against

        candidates = []
        for candidates_item_data in self.candidates:
            candidates_item = candidates_item_data.to_dict()
            candidates.append(candidates_item)

        screening = []
        for screening_item_data in self.screening:
            screening_item = screening_item_data.to_dict()
            screening.append(screening_item)

        seen_images: int | None
        seen_images = self.seen_images

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "environment": environment,
                "epochs": epochs,
                "curve": curve,
                "kept_epoch": kept_epoch,
                "timing": timing,
                "evaluation": evaluation,
                "faults": faults,
                "likely_wrong_labels": likely_wrong_labels,
                "unmatched_classes": unmatched_classes,
                "skipped_images": skipped_images,
                "against": against,
                "candidates": candidates,
                "screening": screening,
                "seen_images": seen_images,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.class_metrics import ClassMetrics  # noqa: PLC0415
        from ..models.curve_point import CurvePoint  # noqa: PLC0415
        from ..models.doubtful_label import DoubtfulLabel  # noqa: PLC0415
        from ..models.environment import Environment  # noqa: PLC0415
        from ..models.epoch import Epoch  # noqa: PLC0415
        from ..models.evaluation import Evaluation  # noqa: PLC0415
        from ..models.screened import Screened  # noqa: PLC0415
        from ..models.timing import Timing  # noqa: PLC0415
        from ..models.training_candidate import TrainingCandidate  # noqa: PLC0415
        from ..models.versus import Versus  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_environment(data: object) -> Environment | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                environment_type_0 = Environment.from_dict(data)

                return environment_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Environment | None, data)

        environment = _parse_environment(d.pop("environment"))

        epochs = []
        _epochs = d.pop("epochs")
        for epochs_item_data in _epochs:
            epochs_item = Epoch.from_dict(epochs_item_data)

            epochs.append(epochs_item)

        curve = []
        _curve = d.pop("curve")
        for curve_item_data in _curve:
            curve_item = CurvePoint.from_dict(curve_item_data)

            curve.append(curve_item)

        def _parse_kept_epoch(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        kept_epoch = _parse_kept_epoch(d.pop("kept_epoch"))

        def _parse_timing(data: object) -> None | Timing:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                timing_type_0 = Timing.from_dict(data)

                return timing_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Timing, data)

        timing = _parse_timing(d.pop("timing"))

        def _parse_evaluation(data: object) -> Evaluation | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                evaluation_type_0 = Evaluation.from_dict(data)

                return evaluation_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Evaluation | None, data)

        evaluation = _parse_evaluation(d.pop("evaluation"))

        faults = []
        _faults = d.pop("faults")
        for faults_item_data in _faults:
            faults_item = ClassMetrics.from_dict(faults_item_data)

            faults.append(faults_item)

        likely_wrong_labels = []
        _likely_wrong_labels = d.pop("likely_wrong_labels")
        for likely_wrong_labels_item_data in _likely_wrong_labels:
            likely_wrong_labels_item = DoubtfulLabel.from_dict(likely_wrong_labels_item_data)

            likely_wrong_labels.append(likely_wrong_labels_item)

        unmatched_classes = cast(list[str], d.pop("unmatched_classes"))

        def _parse_skipped_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        skipped_images = _parse_skipped_images(d.pop("skipped_images"))

        def _parse_against(data: object) -> None | Versus:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                against_type_0 = Versus.from_dict(data)

                return against_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Versus, data)

        against = _parse_against(d.pop("against"))

        candidates = []
        _candidates = d.pop("candidates")
        for candidates_item_data in _candidates:
            candidates_item = TrainingCandidate.from_dict(candidates_item_data)

            candidates.append(candidates_item)

        screening = []
        _screening = d.pop("screening")
        for screening_item_data in _screening:
            screening_item = Screened.from_dict(screening_item_data)

            screening.append(screening_item)

        def _parse_seen_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        seen_images = _parse_seen_images(d.pop("seen_images"))

        metrics = cls(
            environment=environment,
            epochs=epochs,
            curve=curve,
            kept_epoch=kept_epoch,
            timing=timing,
            evaluation=evaluation,
            faults=faults,
            likely_wrong_labels=likely_wrong_labels,
            unmatched_classes=unmatched_classes,
            skipped_images=skipped_images,
            against=against,
            candidates=candidates,
            screening=screening,
            seen_images=seen_images,
        )

        return metrics
