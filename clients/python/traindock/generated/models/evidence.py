from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.part_of_evidence import PartOfEvidence
    from ..models.score import Score


T = TypeVar("T", bound="Evidence")


@_attrs_define(repr=False)
class Evidence(Showable):
    """
    Attributes:
        dataset (str): Or the inbox, if the labels of a shadow's disagreements decided.
        score (Score):
        live_model (str):
        live_score (Score):
        verdict (str): better, worse or undecided.
        p_value (float):
        caution (None | str): Set if it is not known what a model trained on, as for an upload.
        warnings (list[str]): What else to know of the new model, and of how the two were scored.
        new_images (None | PartOfEvidence): Those that the live model's dataset lacks, if there are both new and old
            images.
        old_images (None | PartOfEvidence):
        split (str):
        images (int):
        top1 (float | None): Of classification, as are the next three.
        top1_interval (list[float] | None):
        live_top1 (float | None):
        live_top1_interval (list[float] | None):
        mean_average_precision (float | None): Of multi_label, as is the next.
        live_mean_average_precision (float | None):
    """

    dataset: str
    score: Score
    live_model: str
    live_score: Score
    verdict: str
    p_value: float
    caution: None | str
    warnings: list[str]
    new_images: None | PartOfEvidence
    old_images: None | PartOfEvidence
    split: str
    images: int
    top1: float | None
    top1_interval: list[float] | None
    live_top1: float | None
    live_top1_interval: list[float] | None
    mean_average_precision: float | None
    live_mean_average_precision: float | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.part_of_evidence import PartOfEvidence  # noqa: PLC0415

        dataset = self.dataset

        score = self.score.to_dict()

        live_model = self.live_model

        live_score = self.live_score.to_dict()

        verdict = self.verdict

        p_value = self.p_value

        caution: None | str
        caution = self.caution

        warnings = self.warnings

        new_images: dict[str, Any] | None
        if isinstance(self.new_images, PartOfEvidence):
            new_images = self.new_images.to_dict()
        else:
            new_images = self.new_images

        old_images: dict[str, Any] | None
        if isinstance(self.old_images, PartOfEvidence):
            old_images = self.old_images.to_dict()
        else:
            old_images = self.old_images

        split = self.split

        images = self.images

        top1: float | None
        top1 = self.top1

        top1_interval: list[float] | None
        if isinstance(self.top1_interval, list):
            top1_interval = self.top1_interval

        else:
            top1_interval = self.top1_interval

        live_top1: float | None
        live_top1 = self.live_top1

        live_top1_interval: list[float] | None
        if isinstance(self.live_top1_interval, list):
            live_top1_interval = self.live_top1_interval

        else:
            live_top1_interval = self.live_top1_interval

        mean_average_precision: float | None
        mean_average_precision = self.mean_average_precision

        live_mean_average_precision: float | None
        live_mean_average_precision = self.live_mean_average_precision

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "dataset": dataset,
                "score": score,
                "live_model": live_model,
                "live_score": live_score,
                "verdict": verdict,
                "p_value": p_value,
                "caution": caution,
                "warnings": warnings,
                "new_images": new_images,
                "old_images": old_images,
                "split": split,
                "images": images,
                "top1": top1,
                "top1_interval": top1_interval,
                "live_top1": live_top1,
                "live_top1_interval": live_top1_interval,
                "mean_average_precision": mean_average_precision,
                "live_mean_average_precision": live_mean_average_precision,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.part_of_evidence import PartOfEvidence  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415

        d = dict(src_dict)
        dataset = d.pop("dataset")

        score = Score.from_dict(d.pop("score"))

        live_model = d.pop("live_model")

        live_score = Score.from_dict(d.pop("live_score"))

        verdict = d.pop("verdict")

        p_value = d.pop("p_value")

        def _parse_caution(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        caution = _parse_caution(d.pop("caution"))

        warnings = cast(list[str], d.pop("warnings"))

        def _parse_new_images(data: object) -> None | PartOfEvidence:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                new_images_type_0 = PartOfEvidence.from_dict(data)

                return new_images_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | PartOfEvidence, data)

        new_images = _parse_new_images(d.pop("new_images"))

        def _parse_old_images(data: object) -> None | PartOfEvidence:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                old_images_type_0 = PartOfEvidence.from_dict(data)

                return old_images_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | PartOfEvidence, data)

        old_images = _parse_old_images(d.pop("old_images"))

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

        def _parse_live_top1(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        live_top1 = _parse_live_top1(d.pop("live_top1"))

        def _parse_live_top1_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                live_top1_interval_type_0 = cast(list[float], data)

                return live_top1_interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        live_top1_interval = _parse_live_top1_interval(d.pop("live_top1_interval"))

        def _parse_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_average_precision = _parse_mean_average_precision(d.pop("mean_average_precision"))

        def _parse_live_mean_average_precision(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        live_mean_average_precision = _parse_live_mean_average_precision(d.pop("live_mean_average_precision"))

        evidence = cls(
            dataset=dataset,
            score=score,
            live_model=live_model,
            live_score=live_score,
            verdict=verdict,
            p_value=p_value,
            caution=caution,
            warnings=warnings,
            new_images=new_images,
            old_images=old_images,
            split=split,
            images=images,
            top1=top1,
            top1_interval=top1_interval,
            live_top1=live_top1,
            live_top1_interval=live_top1_interval,
            mean_average_precision=mean_average_precision,
            live_mean_average_precision=live_mean_average_precision,
        )

        return evidence
