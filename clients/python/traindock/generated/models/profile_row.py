from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.profile_summary import ProfileSummary
    from ..models.score import Score


T = TypeVar("T", bound="ProfileRow")


@_attrs_define(repr=False)
class ProfileRow(Showable):
    """
    Attributes:
        job (str):
        model (str):
        worker (str):
        size (int | None):
        top1 (float | None):
        summary (ProfileSummary):
        speedup (float | None): Its best FPS over the first row's.
        score (None | Score):
        validation_score (None | Score): The score to choose among models by.
        validation_top1 (float | None): Of classification.
        validation_mean_average_precision (float | None): Of multi_label.
        validation_images (int | None):
        validation_interval (list[float] | None): Of `validation_top1`.
    """

    job: str
    model: str
    worker: str
    size: int | None
    top1: float | None
    summary: ProfileSummary
    speedup: float | None
    score: None | Score
    validation_score: None | Score
    validation_top1: float | None
    validation_mean_average_precision: float | None
    validation_images: int | None
    validation_interval: list[float] | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.score import Score  # noqa: PLC0415

        job = self.job

        model = self.model

        worker = self.worker

        size: int | None
        size = self.size

        top1: float | None
        top1 = self.top1

        summary = self.summary.to_dict()

        speedup: float | None
        speedup = self.speedup

        score: dict[str, Any] | None
        if isinstance(self.score, Score):
            score = self.score.to_dict()
        else:
            score = self.score

        validation_score: dict[str, Any] | None
        if isinstance(self.validation_score, Score):
            validation_score = self.validation_score.to_dict()
        else:
            validation_score = self.validation_score

        validation_top1: float | None
        validation_top1 = self.validation_top1

        validation_mean_average_precision: float | None
        validation_mean_average_precision = self.validation_mean_average_precision

        validation_images: int | None
        validation_images = self.validation_images

        validation_interval: list[float] | None
        if isinstance(self.validation_interval, list):
            validation_interval = self.validation_interval

        else:
            validation_interval = self.validation_interval

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "job": job,
                "model": model,
                "worker": worker,
                "size": size,
                "top1": top1,
                "summary": summary,
                "speedup": speedup,
                "score": score,
                "validation_score": validation_score,
                "validation_top1": validation_top1,
                "validation_mean_average_precision": validation_mean_average_precision,
                "validation_images": validation_images,
                "validation_interval": validation_interval,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.profile_summary import ProfileSummary  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        job = d.pop("job")

        model = d.pop("model")

        worker = d.pop("worker")

        def _parse_size(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        size = _parse_size(d.pop("size"))

        def _parse_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        top1 = _parse_top1(d.pop("top1"))

        summary = ProfileSummary.from_dict(d.pop("summary"))

        def _parse_speedup(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        speedup = _parse_speedup(d.pop("speedup"))

        def _parse_score(data: object) -> None | Score:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                score_type_0 = Score.from_dict(data)

                return score_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Score, data)

        score = _parse_score(d.pop("score"))

        def _parse_validation_score(data: object) -> None | Score:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                validation_score_type_0 = Score.from_dict(data)

                return validation_score_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Score, data)

        validation_score = _parse_validation_score(d.pop("validation_score"))

        def _parse_validation_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_top1 = _parse_validation_top1(d.pop("validation_top1"))

        def _parse_validation_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        validation_mean_average_precision = _parse_validation_mean_average_precision(
            d.pop("validation_mean_average_precision")
        )

        def _parse_validation_images(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        validation_images = _parse_validation_images(d.pop("validation_images"))

        def _parse_validation_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                validation_interval_type_0 = cast(list[float], data)

                return validation_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        validation_interval = _parse_validation_interval(d.pop("validation_interval"))

        profile_row = cls(
            job=job,
            model=model,
            worker=worker,
            size=size,
            top1=top1,
            summary=summary,
            speedup=speedup,
            score=score,
            validation_score=validation_score,
            validation_top1=validation_top1,
            validation_mean_average_precision=validation_mean_average_precision,
            validation_images=validation_images,
            validation_interval=validation_interval,
        )

        return profile_row
