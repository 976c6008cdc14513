from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.candidate import Candidate
    from ..models.diagnosis import Diagnosis
    from ..models.optimization import Optimization
    from ..models.profile_summary import ProfileSummary


T = TypeVar("T", bound="JobResult")


@_attrs_define
class JobResult:
    """
    Attributes:
        model (None | str): The id of the model that it made.
        top1 (float | None): From 0 to 1.
        top5 (float | None): Null with five classes or fewer.
        balanced_accuracy (float | None): The mean of the classes' recalls.
        split (None | str): Where top1 was measured: test, or validation if there is no test split.
        images (int | None): How many images top1 was measured on.
        diagnosis (Diagnosis | None): Of training.
        optimization (None | Optimization): Of optimize and ship.
        profile (None | ProfileSummary): Of profile and ship. /v1/profiles/{id} has the detail.
        candidates (list[Candidate] | None): The precisions that ship weighed.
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

    def to_dict(self) -> dict[str, Any]:
        from ..models.diagnosis import Diagnosis  # noqa: PLC0415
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

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.candidate import Candidate  # noqa: PLC0415
        from ..models.diagnosis import Diagnosis  # noqa: PLC0415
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
        )

        return job_result
