from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.period_classes import PeriodClasses
    from ..models.period_error_codes import PeriodErrorCodes
    from ..models.period_objects_per_image_type_0 import PeriodObjectsPerImageType0


T = TypeVar("T", bound="Period")


@_attrs_define(repr=False)
class Period(Showable):
    """
    Attributes:
        start (datetime.datetime | None): Of the hour or the day, in UTC. Null for all time.
        model (str):
        shadow_of (None | str): The live model, if this one answered as its shadow.
        requests (int): Predictions and errors.
        predictions (int):
        errors (int):
        error_codes (PeriodErrorCodes):
        mean_ms (float | None): From a whole photo's arrival to its answer, with any wait for a process.
        median_ms (float | None): Estimated from a histogram, as is the next.
        p95_ms (float | None):
        classes (PeriodClasses): How often each label was given, the most first.
        objects_per_image (None | PeriodObjectsPerImageType0): Of a detector: the mean boxes of each class.
        other_classes (int): Labels that were given after about 550 others in the period.
        confidence (float | None): The mean probability of the answers.
        unknown_share (float | None): Null if the model cannot tell.
        captured (int): Photos.
        not_captured (int): Photos that were wanted, but were over a cap, or could not be stored in time.
        disagreed (int): Of a shadow: the predictions whose labels or boxes were not the live model's.
        shed (int): Of a shadow: the photos that it was spared, under load.
    """

    start: datetime.datetime | None
    model: str
    shadow_of: None | str
    requests: int
    predictions: int
    errors: int
    error_codes: PeriodErrorCodes
    mean_ms: float | None
    median_ms: float | None
    p95_ms: float | None
    classes: PeriodClasses
    objects_per_image: None | PeriodObjectsPerImageType0
    other_classes: int
    confidence: float | None
    unknown_share: float | None
    captured: int
    not_captured: int
    disagreed: int
    shed: int

    def to_dict(self) -> dict[str, Any]:
        from ..models.period_objects_per_image_type_0 import PeriodObjectsPerImageType0  # noqa: PLC0415

        start: None | str
        if isinstance(self.start, datetime.datetime):
            start = self.start.isoformat()
        else:
            start = self.start

        model = self.model

        shadow_of: None | str
        shadow_of = self.shadow_of

        requests = self.requests

        predictions = self.predictions

        errors = self.errors

        error_codes = self.error_codes.to_dict()

        mean_ms: float | None
        mean_ms = self.mean_ms

        median_ms: float | None
        median_ms = self.median_ms

        p95_ms: float | None
        p95_ms = self.p95_ms

        classes = self.classes.to_dict()

        objects_per_image: dict[str, Any] | None
        if isinstance(self.objects_per_image, PeriodObjectsPerImageType0):
            objects_per_image = self.objects_per_image.to_dict()
        else:
            objects_per_image = self.objects_per_image

        other_classes = self.other_classes

        confidence: float | None
        confidence = self.confidence

        unknown_share: float | None
        unknown_share = self.unknown_share

        captured = self.captured

        not_captured = self.not_captured

        disagreed = self.disagreed

        shed = self.shed

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "start": start,
                "model": model,
                "shadow_of": shadow_of,
                "requests": requests,
                "predictions": predictions,
                "errors": errors,
                "error_codes": error_codes,
                "mean_ms": mean_ms,
                "median_ms": median_ms,
                "p95_ms": p95_ms,
                "classes": classes,
                "objects_per_image": objects_per_image,
                "other_classes": other_classes,
                "confidence": confidence,
                "unknown_share": unknown_share,
                "captured": captured,
                "not_captured": not_captured,
                "disagreed": disagreed,
                "shed": shed,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.period_classes import PeriodClasses  # noqa: PLC0415
        from ..models.period_error_codes import PeriodErrorCodes  # noqa: PLC0415
        from ..models.period_objects_per_image_type_0 import PeriodObjectsPerImageType0  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_start(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                start_type_0 = datetime.datetime.fromisoformat(data)

                return start_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(datetime.datetime | None, data)

        start = _parse_start(d.pop("start"))

        model = d.pop("model")

        def _parse_shadow_of(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        shadow_of = _parse_shadow_of(d.pop("shadow_of"))

        requests = d.pop("requests")

        predictions = d.pop("predictions")

        errors = d.pop("errors")

        error_codes = PeriodErrorCodes.from_dict(d.pop("error_codes"))

        def _parse_mean_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        mean_ms = _parse_mean_ms(d.pop("mean_ms"))

        def _parse_median_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        median_ms = _parse_median_ms(d.pop("median_ms"))

        def _parse_p95_ms(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        p95_ms = _parse_p95_ms(d.pop("p95_ms"))

        classes = PeriodClasses.from_dict(d.pop("classes"))

        def _parse_objects_per_image(data: object) -> None | PeriodObjectsPerImageType0:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                objects_per_image_type_0 = PeriodObjectsPerImageType0.from_dict(data)

                return objects_per_image_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | PeriodObjectsPerImageType0, data)

        objects_per_image = _parse_objects_per_image(d.pop("objects_per_image"))

        other_classes = d.pop("other_classes")

        def _parse_confidence(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        confidence = _parse_confidence(d.pop("confidence"))

        def _parse_unknown_share(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        unknown_share = _parse_unknown_share(d.pop("unknown_share"))

        captured = d.pop("captured")

        not_captured = d.pop("not_captured")

        disagreed = d.pop("disagreed")

        shed = d.pop("shed")

        period = cls(
            start=start,
            model=model,
            shadow_of=shadow_of,
            requests=requests,
            predictions=predictions,
            errors=errors,
            error_codes=error_codes,
            mean_ms=mean_ms,
            median_ms=median_ms,
            p95_ms=p95_ms,
            classes=classes,
            objects_per_image=objects_per_image,
            other_classes=other_classes,
            confidence=confidence,
            unknown_share=unknown_share,
            captured=captured,
            not_captured=not_captured,
            disagreed=disagreed,
            shed=shed,
        )

        return period
