from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.advice import Advice
    from ..models.candidate import Candidate
    from ..models.diagnosis import Diagnosis
    from ..models.evidence import Evidence
    from ..models.optimization import Optimization
    from ..models.profile_summary import ProfileSummary


T = TypeVar("T", bound="JobResult")


@_attrs_define
class JobResult:
    """
    Attributes:
        model (None | str): The id of the model that it made.
        top1 (float | None): From 0 to 1. Null with several labels.
        top5 (float | None): Null with five classes or fewer.
        balanced_accuracy (float | None): The mean of the classes' recalls.
        split (None | str): Where it was scored: test, or validation if there is no test split.
        images (int | None): How many images it was scored on.
        diagnosis (Diagnosis | None): Of training.
        optimization (None | Optimization): Of optimize and ship.
        profile (None | ProfileSummary): Of profile and ship. /v1/profiles/{id} has the detail.
        candidates (list[Candidate] | None): The precisions that ship weighed.
        top1_interval (list[float] | None | Unset): Low and high, at 95% confidence.
        validation_top1 (float | None | Unset): The score to choose among models by.
        validation_images (int | None | Unset):
        validation_interval (list[float] | None | Unset):
        seen_images (int | None | Unset): Left out of the scores, as a model trained on them or on their likes.
        verdict (None | str | Unset): Of a model against another: better, worse or undecided.
        likely_wrong_labels (int | None | Unset): How many the job's metrics list.
        warnings (list[Advice] | Unset): Why the score may mean less than it seems to.
        promoted (bool | None | Unset): Of promote: whether the endpoint moved.
        evidence (Evidence | None | Unset): Of promote: how the model did against the live one.
        promotion (None | str | Unset): Of training with an `endpoint`: the id of the job that may move it.
        labelled_images (int | None | Unset): Of label: the rows of predictions.csv.
        unknown_images (int | None | Unset): How many of those are unlike the training images.
        unreadable_files (int | None | Unset): Of label: the rows of unreadable.csv.
        mean_average_precision (float | None | Unset): With several labels, as are the next four.
        mean_average_precision_interval (list[float] | None | Unset): Low and high, at 95% confidence.
        macro_f1 (float | None | Unset): The mean of the labels' F1 scores, at their thresholds.
        micro_f1 (float | None | Unset): The F1 score of all labels' decisions together.
        validation_mean_average_precision (float | None | Unset): The score to choose among models by.
    """

    model: None | str
    top1: float | None
    top5: float | None
    balanced_accuracy: float | None
    split: None | str
    images: int | None
    diagnosis: Diagnosis | None
    optimization: None | Optimization
    profile: None | ProfileSummary
    candidates: list[Candidate] | None
    top1_interval: list[float] | None | Unset = UNSET
    validation_top1: float | None | Unset = UNSET
    validation_images: int | None | Unset = UNSET
    validation_interval: list[float] | None | Unset = UNSET
    seen_images: int | None | Unset = UNSET
    verdict: None | str | Unset = UNSET
    likely_wrong_labels: int | None | Unset = UNSET
    warnings: list[Advice] | Unset = UNSET
    promoted: bool | None | Unset = UNSET
    evidence: Evidence | None | Unset = UNSET
    promotion: None | str | Unset = UNSET
    labelled_images: int | None | Unset = UNSET
    unknown_images: int | None | Unset = UNSET
    unreadable_files: int | None | Unset = UNSET
    mean_average_precision: float | None | Unset = UNSET
    mean_average_precision_interval: list[float] | None | Unset = UNSET
    macro_f1: float | None | Unset = UNSET
    micro_f1: float | None | Unset = UNSET
    validation_mean_average_precision: float | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        from ..models.diagnosis import Diagnosis  # noqa: PLC0415
        from ..models.evidence import Evidence  # noqa: PLC0415
        from ..models.optimization import Optimization  # noqa: PLC0415
        from ..models.profile_summary import ProfileSummary  # noqa: PLC0415

        model: None | str
        model = self.model

        top1: float | None
        top1 = self.top1

        top5: float | None
        top5 = self.top5

        balanced_accuracy: float | None
        balanced_accuracy = self.balanced_accuracy

        split: None | str
        split = self.split

        images: int | None
        images = self.images

        diagnosis: dict[str, Any] | None
        if isinstance(self.diagnosis, Diagnosis):
            diagnosis = self.diagnosis.to_dict()
        else:
            diagnosis = self.diagnosis

        optimization: dict[str, Any] | None
        if isinstance(self.optimization, Optimization):
            optimization = self.optimization.to_dict()
        else:
            optimization = self.optimization

        profile: dict[str, Any] | None
        if isinstance(self.profile, ProfileSummary):
            profile = self.profile.to_dict()
        else:
            profile = self.profile

        candidates: list[dict[str, Any]] | None
        if isinstance(self.candidates, list):
            candidates = []
            for candidates_type_0_item_data in self.candidates:
                candidates_type_0_item = candidates_type_0_item_data.to_dict()
                candidates.append(candidates_type_0_item)

        else:
            candidates = self.candidates

        top1_interval: list[float] | None | Unset
        if isinstance(self.top1_interval, Unset):
            top1_interval = UNSET
        elif isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        validation_top1: float | None | Unset
        if isinstance(self.validation_top1, Unset):
            validation_top1 = UNSET
        else:
            validation_top1 = self.validation_top1

        validation_images: int | None | Unset
        if isinstance(self.validation_images, Unset):
            validation_images = UNSET
        else:
            validation_images = self.validation_images

        validation_interval: list[float] | None | Unset
        if isinstance(self.validation_interval, Unset):
            validation_interval = UNSET
        elif isinstance(self.validation_interval, list):
            validation_interval = self.validation_interval

        else:
            validation_interval = self.validation_interval

        seen_images: int | None | Unset
        if isinstance(self.seen_images, Unset):
            seen_images = UNSET
        else:
            seen_images = self.seen_images

        verdict: None | str | Unset
        if isinstance(self.verdict, Unset):
            verdict = UNSET
        else:
            verdict = self.verdict

        likely_wrong_labels: int | None | Unset
        if isinstance(self.likely_wrong_labels, Unset):
            likely_wrong_labels = UNSET
        else:
            likely_wrong_labels = self.likely_wrong_labels

        warnings: list[dict[str, Any]] | Unset = UNSET
        if not isinstance(self.warnings, Unset):
            warnings = []
            for warnings_item_data in self.warnings:
                warnings_item = warnings_item_data.to_dict()
                warnings.append(warnings_item)

        promoted: bool | None | Unset
        if isinstance(self.promoted, Unset):
            promoted = UNSET
        else:
            promoted = self.promoted

        evidence: dict[str, Any] | None | Unset
        if isinstance(self.evidence, Unset):
            evidence = UNSET
        elif isinstance(self.evidence, Evidence):
            evidence = self.evidence.to_dict()
        else:
            evidence = self.evidence

        promotion: None | str | Unset
        if isinstance(self.promotion, Unset):
            promotion = UNSET
        else:
            promotion = self.promotion

        labelled_images: int | None | Unset
        if isinstance(self.labelled_images, Unset):
            labelled_images = UNSET
        else:
            labelled_images = self.labelled_images

        unknown_images: int | None | Unset
        if isinstance(self.unknown_images, Unset):
            unknown_images = UNSET
        else:
            unknown_images = self.unknown_images

        unreadable_files: int | None | Unset
        if isinstance(self.unreadable_files, Unset):
            unreadable_files = UNSET
        else:
            unreadable_files = self.unreadable_files

        mean_average_precision: float | None | Unset
        if isinstance(self.mean_average_precision, Unset):
            mean_average_precision = UNSET
        else:
            mean_average_precision = self.mean_average_precision

        mean_average_precision_interval: list[float] | None | Unset
        if isinstance(self.mean_average_precision_interval, Unset):
            mean_average_precision_interval = UNSET
        elif isinstance(self.mean_average_precision_interval, list):
            mean_average_precision_interval = self.mean_average_precision_interval

        else:
            mean_average_precision_interval = self.mean_average_precision_interval

        macro_f1: float | None | Unset
        if isinstance(self.macro_f1, Unset):
            macro_f1 = UNSET
        else:
            macro_f1 = self.macro_f1

        micro_f1: float | None | Unset
        if isinstance(self.micro_f1, Unset):
            micro_f1 = UNSET
        else:
            micro_f1 = self.micro_f1

        validation_mean_average_precision: float | None | Unset
        if isinstance(self.validation_mean_average_precision, Unset):
            validation_mean_average_precision = UNSET
        else:
            validation_mean_average_precision = self.validation_mean_average_precision

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "model": model,
                "top1": top1,
                "top5": top5,
                "balanced_accuracy": balanced_accuracy,
                "split": split,
                "images": images,
                "diagnosis": diagnosis,
                "optimization": optimization,
                "profile": profile,
                "candidates": candidates,
            }
        )
        if top1_interval is not UNSET:
            field_dict["top1_interval"] = top1_interval
        if validation_top1 is not UNSET:
            field_dict["validation_top1"] = validation_top1
        if validation_images is not UNSET:
            field_dict["validation_images"] = validation_images
        if validation_interval is not UNSET:
            field_dict["validation_interval"] = validation_interval
        if seen_images is not UNSET:
            field_dict["seen_images"] = seen_images
        if verdict is not UNSET:
            field_dict["verdict"] = verdict
        if likely_wrong_labels is not UNSET:
            field_dict["likely_wrong_labels"] = likely_wrong_labels
        if warnings is not UNSET:
            field_dict["warnings"] = warnings
        if promoted is not UNSET:
            field_dict["promoted"] = promoted
        if evidence is not UNSET:
            field_dict["evidence"] = evidence
        if promotion is not UNSET:
            field_dict["promotion"] = promotion
        if labelled_images is not UNSET:
            field_dict["labelled_images"] = labelled_images
        if unknown_images is not UNSET:
            field_dict["unknown_images"] = unknown_images
        if unreadable_files is not UNSET:
            field_dict["unreadable_files"] = unreadable_files
        if mean_average_precision is not UNSET:
            field_dict["mean_average_precision"] = mean_average_precision
        if mean_average_precision_interval is not UNSET:
            field_dict["mean_average_precision_interval"] = mean_average_precision_interval
        if macro_f1 is not UNSET:
            field_dict["macro_f1"] = macro_f1
        if micro_f1 is not UNSET:
            field_dict["micro_f1"] = micro_f1
        if validation_mean_average_precision is not UNSET:
            field_dict["validation_mean_average_precision"] = validation_mean_average_precision

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.advice import Advice  # noqa: PLC0415
        from ..models.candidate import Candidate  # noqa: PLC0415
        from ..models.diagnosis import Diagnosis  # noqa: PLC0415
        from ..models.evidence import Evidence  # noqa: PLC0415
        from ..models.optimization import Optimization  # noqa: PLC0415
        from ..models.profile_summary import ProfileSummary  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_model(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        model = _parse_model(d.pop("model"))

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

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

        def _parse_split(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        split = _parse_split(d.pop("split"))

        def _parse_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        images = _parse_images(d.pop("images"))

        def _parse_diagnosis(data: object) -> Diagnosis | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                diagnosis_type_0 = Diagnosis.from_dict(data)

                return diagnosis_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Diagnosis | None, data)

        diagnosis = _parse_diagnosis(d.pop("diagnosis"))

        def _parse_optimization(data: object) -> None | Optimization:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                optimization_type_0 = Optimization.from_dict(data)

                return optimization_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Optimization, data)

        optimization = _parse_optimization(d.pop("optimization"))

        def _parse_profile(data: object) -> None | ProfileSummary:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                profile_type_0 = ProfileSummary.from_dict(data)

                return profile_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | ProfileSummary, data)

        profile = _parse_profile(d.pop("profile"))

        def _parse_candidates(data: object) -> list[Candidate] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                candidates_type_0 = []
                _candidates_type_0 = data
                for candidates_type_0_item_data in _candidates_type_0:
                    candidates_type_0_item = Candidate.from_dict(candidates_type_0_item_data)

                    candidates_type_0.append(candidates_type_0_item)

                return candidates_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[Candidate] | None, data)

        candidates = _parse_candidates(d.pop("candidates"))

        def _parse_top1_interval(data: object) -> list[float] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                top1_interval_type_0 = cast(list[float], data)

                return top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None | Unset, data)

        top1_interval = _parse_top1_interval(d.pop("top1_interval", UNSET))

        def _parse_validation_top1(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        validation_top1 = _parse_validation_top1(d.pop("validation_top1", UNSET))

        def _parse_validation_images(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        validation_images = _parse_validation_images(d.pop("validation_images", UNSET))

        def _parse_validation_interval(data: object) -> list[float] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                validation_interval_type_0 = cast(list[float], data)

                return validation_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None | Unset, data)

        validation_interval = _parse_validation_interval(d.pop("validation_interval", UNSET))

        def _parse_seen_images(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        seen_images = _parse_seen_images(d.pop("seen_images", UNSET))

        def _parse_verdict(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        verdict = _parse_verdict(d.pop("verdict", UNSET))

        def _parse_likely_wrong_labels(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        likely_wrong_labels = _parse_likely_wrong_labels(d.pop("likely_wrong_labels", UNSET))

        _warnings = d.pop("warnings", UNSET)
        warnings: list[Advice] | Unset = UNSET
        if _warnings is not UNSET:
            warnings = []
            for warnings_item_data in _warnings:
                warnings_item = Advice.from_dict(warnings_item_data)

                warnings.append(warnings_item)

        def _parse_promoted(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        promoted = _parse_promoted(d.pop("promoted", UNSET))

        def _parse_evidence(data: object) -> Evidence | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                evidence_type_0 = Evidence.from_dict(data)

                return evidence_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Evidence | None | Unset, data)

        evidence = _parse_evidence(d.pop("evidence", UNSET))

        def _parse_promotion(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        promotion = _parse_promotion(d.pop("promotion", UNSET))

        def _parse_labelled_images(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        labelled_images = _parse_labelled_images(d.pop("labelled_images", UNSET))

        def _parse_unknown_images(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        unknown_images = _parse_unknown_images(d.pop("unknown_images", UNSET))

        def _parse_unreadable_files(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        unreadable_files = _parse_unreadable_files(d.pop("unreadable_files", UNSET))

        def _parse_mean_average_precision(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        mean_average_precision = _parse_mean_average_precision(d.pop("mean_average_precision", UNSET))

        def _parse_mean_average_precision_interval(data: object) -> list[float] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                mean_average_precision_interval_type_0 = cast(list[float], data)

                return mean_average_precision_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None | Unset, data)

        mean_average_precision_interval = _parse_mean_average_precision_interval(
            d.pop("mean_average_precision_interval", UNSET)
        )

        def _parse_macro_f1(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        macro_f1 = _parse_macro_f1(d.pop("macro_f1", UNSET))

        def _parse_micro_f1(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        micro_f1 = _parse_micro_f1(d.pop("micro_f1", UNSET))

        def _parse_validation_mean_average_precision(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        validation_mean_average_precision = _parse_validation_mean_average_precision(
            d.pop("validation_mean_average_precision", UNSET)
        )

        job_result = cls(
            model=model,
            top1=top1,
            top5=top5,
            balanced_accuracy=balanced_accuracy,
            split=split,
            images=images,
            diagnosis=diagnosis,
            optimization=optimization,
            profile=profile,
            candidates=candidates,
            top1_interval=top1_interval,
            validation_top1=validation_top1,
            validation_images=validation_images,
            validation_interval=validation_interval,
            seen_images=seen_images,
            verdict=verdict,
            likely_wrong_labels=likely_wrong_labels,
            warnings=warnings,
            promoted=promoted,
            evidence=evidence,
            promotion=promotion,
            labelled_images=labelled_images,
            unknown_images=unknown_images,
            unreadable_files=unreadable_files,
            mean_average_precision=mean_average_precision,
            mean_average_precision_interval=mean_average_precision_interval,
            macro_f1=macro_f1,
            micro_f1=micro_f1,
            validation_mean_average_precision=validation_mean_average_precision,
        )

        return job_result
