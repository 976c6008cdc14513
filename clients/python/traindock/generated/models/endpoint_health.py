from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.capture_health import CaptureHealth
    from ..models.failure import Failure
    from ..models.period import Period
    from ..models.score import Score
    from ..models.shadow_health import ShadowHealth


T = TypeVar("T", bound="EndpointHealth")


@_attrs_define(repr=False)
class EndpointHealth(Showable):
    """
    Attributes:
        model (str):
        status (str): too_few, steady or drifting.
        since (datetime.datetime | None): When the keeper first found this status.
        reasons (list[str]): What has drifted, for people. Empty unless it is drifting.
        notes (list[str]): What else has changed, such as the mix of classes, or why there are too few.
        cannot_tell (list[str]): What drift cannot show, for a model with weak features or no references.
        accepted_at (datetime.datetime | None): When traffic was last accepted as normal.
        predictions (int): That the live model has made at this endpoint.
        recent (int): The latest of those, which the status is about.
        traffic (Period):
        accuracy (None | Score): By the latest labels. Its split is random, volunteered or complaints.
        accuracy_note (None | str): What that score means, for people.
        unconfirmed_feedback (int): Recent feedback from predict-only keys, which nobody has confirmed.
        capture (CaptureHealth | None): Null with no inbox.
        retraining_error (Failure | None): Why the last retraining or its promotion failed, or was not queued.
        shadow (None | ShadowHealth):
    """

    model: str
    status: str
    since: datetime.datetime | None
    reasons: list[str]
    notes: list[str]
    cannot_tell: list[str]
    accepted_at: datetime.datetime | None
    predictions: int
    recent: int
    traffic: Period
    accuracy: None | Score
    accuracy_note: None | str
    unconfirmed_feedback: int
    capture: CaptureHealth | None
    retraining_error: Failure | None
    shadow: None | ShadowHealth

    def to_dict(self) -> dict[str, Any]:
        from ..models.capture_health import CaptureHealth  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415
        from ..models.shadow_health import ShadowHealth  # noqa: PLC0415

        model = self.model

        status = self.status

        since: None | str
        if isinstance(self.since, datetime.datetime):
            since = self.since.isoformat()
        else:
            since = self.since

        reasons = self.reasons

        notes = self.notes

        cannot_tell = self.cannot_tell

        accepted_at: None | str
        if isinstance(self.accepted_at, datetime.datetime):
            accepted_at = self.accepted_at.isoformat()
        else:
            accepted_at = self.accepted_at

        predictions = self.predictions

        recent = self.recent

        traffic = self.traffic.to_dict()

        accuracy: dict[str, Any] | None
        if isinstance(self.accuracy, Score):
            accuracy = self.accuracy.to_dict()
        else:
            accuracy = self.accuracy

        accuracy_note: None | str
        accuracy_note = self.accuracy_note

        unconfirmed_feedback = self.unconfirmed_feedback

        capture: dict[str, Any] | None
        if isinstance(self.capture, CaptureHealth):
            capture = self.capture.to_dict()
        else:
            capture = self.capture

        retraining_error: dict[str, Any] | None
        if isinstance(self.retraining_error, Failure):
            retraining_error = self.retraining_error.to_dict()
        else:
            retraining_error = self.retraining_error

        shadow: dict[str, Any] | None
        if isinstance(self.shadow, ShadowHealth):
            shadow = self.shadow.to_dict()
        else:
            shadow = self.shadow

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "model": model,
                "status": status,
                "since": since,
                "reasons": reasons,
                "notes": notes,
                "cannot_tell": cannot_tell,
                "accepted_at": accepted_at,
                "predictions": predictions,
                "recent": recent,
                "traffic": traffic,
                "accuracy": accuracy,
                "accuracy_note": accuracy_note,
                "unconfirmed_feedback": unconfirmed_feedback,
                "capture": capture,
                "retraining_error": retraining_error,
                "shadow": shadow,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.capture_health import CaptureHealth  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.period import Period  # noqa: PLC0415
        from ..models.score import Score  # noqa: PLC0415
        from ..models.shadow_health import ShadowHealth  # noqa: PLC0415

        d = dict(src_dict)
        model = d.pop("model")

        status = d.pop("status")

        def _parse_since(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                since_type_0 = datetime.datetime.fromisoformat(data)

                return since_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(datetime.datetime | None, data)

        since = _parse_since(d.pop("since"))

        reasons = cast(list[str], d.pop("reasons"))

        notes = cast(list[str], d.pop("notes"))

        cannot_tell = cast(list[str], d.pop("cannot_tell"))

        def _parse_accepted_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                accepted_at_type_0 = datetime.datetime.fromisoformat(data)

                return accepted_at_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(datetime.datetime | None, data)

        accepted_at = _parse_accepted_at(d.pop("accepted_at"))

        predictions = d.pop("predictions")

        recent = d.pop("recent")

        traffic = Period.from_dict(d.pop("traffic"))

        def _parse_accuracy(data: object) -> None | Score:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                accuracy_type_0 = Score.from_dict(data)

                return accuracy_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Score, data)

        accuracy = _parse_accuracy(d.pop("accuracy"))

        def _parse_accuracy_note(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        accuracy_note = _parse_accuracy_note(d.pop("accuracy_note"))

        unconfirmed_feedback = d.pop("unconfirmed_feedback")

        def _parse_capture(data: object) -> CaptureHealth | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                capture_type_0 = CaptureHealth.from_dict(data)

                return capture_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(CaptureHealth | None, data)

        capture = _parse_capture(d.pop("capture"))

        def _parse_retraining_error(data: object) -> Failure | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                retraining_error_type_0 = Failure.from_dict(data)

                return retraining_error_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Failure | None, data)

        retraining_error = _parse_retraining_error(d.pop("retraining_error"))

        def _parse_shadow(data: object) -> None | ShadowHealth:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                shadow_type_0 = ShadowHealth.from_dict(data)

                return shadow_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | ShadowHealth, data)

        shadow = _parse_shadow(d.pop("shadow"))

        endpoint_health = cls(
            model=model,
            status=status,
            since=since,
            reasons=reasons,
            notes=notes,
            cannot_tell=cannot_tell,
            accepted_at=accepted_at,
            predictions=predictions,
            recent=recent,
            traffic=traffic,
            accuracy=accuracy,
            accuracy_note=accuracy_note,
            unconfirmed_feedback=unconfirmed_feedback,
            capture=capture,
            retraining_error=retraining_error,
            shadow=shadow,
        )

        return endpoint_health
