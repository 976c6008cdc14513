from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.failure import Failure


T = TypeVar("T", bound="Endpoint")


@_attrs_define(repr=False)
class Endpoint(Showable):
    """
    Attributes:
        id (str): For paging and the audit. Routes take its name.
        name (str):
        model (str): The live model.
        previous (None | str): The model that a rollback goes to.
        revision (int): It rises with each change.
        origins (list[str]): The sites whose pages may call it.
        status (str): Of its health, as last checked: too_few, steady or drifting.
        shadow (None | str): A model that answers the same photos, unseen by the app.
        inbox (None | str): Where photos are captured. With none, no photo is kept.
        capture_per_hour (int): The most photos to capture in an hour.
        capture_mb (float): The most megabytes of captured photos.
        capture_days (float): How long a captured photo waits for a label.
        capture_share (float): The share of all photos to capture at random.
        retrain_after (int | None): Retrain whenever the inbox has this many new labels.
        retraining (None | str): The training job of its last retraining.
        retraining_error (Failure | None): Why the rule could not queue its last retraining.
        webhook_url (None | str): Which is told when the status changes.
        created_at (datetime.datetime):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
    """

    id: str
    name: str
    model: str
    previous: None | str
    revision: int
    origins: list[str]
    status: str
    shadow: None | str
    inbox: None | str
    capture_per_hour: int
    capture_mb: float
    capture_days: float
    capture_share: float
    retrain_after: int | None
    retraining: None | str
    retraining_error: Failure | None
    webhook_url: None | str
    created_at: datetime.datetime
    created_by: None | str

    def to_dict(self) -> dict[str, Any]:
        from ..models.failure import Failure  # noqa: PLC0415

        id = self.id

        name = self.name

        model = self.model

        previous: None | str
        previous = self.previous

        revision = self.revision

        origins = self.origins

        status = self.status

        shadow: None | str
        shadow = self.shadow

        inbox: None | str
        inbox = self.inbox

        capture_per_hour = self.capture_per_hour

        capture_mb = self.capture_mb

        capture_days = self.capture_days

        capture_share = self.capture_share

        retrain_after: int | None
        retrain_after = self.retrain_after

        retraining: None | str
        retraining = self.retraining

        retraining_error: dict[str, Any] | None
        if isinstance(self.retraining_error, Failure):
            retraining_error = self.retraining_error.to_dict()
        else:
            retraining_error = self.retraining_error

        webhook_url: None | str
        webhook_url = self.webhook_url

        created_at = self.created_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "model": model,
                "previous": previous,
                "revision": revision,
                "origins": origins,
                "status": status,
                "shadow": shadow,
                "inbox": inbox,
                "capture_per_hour": capture_per_hour,
                "capture_mb": capture_mb,
                "capture_days": capture_days,
                "capture_share": capture_share,
                "retrain_after": retrain_after,
                "retraining": retraining,
                "retraining_error": retraining_error,
                "webhook_url": webhook_url,
                "created_at": created_at,
                "created_by": created_by,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.failure import Failure  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        model = d.pop("model")

        def _parse_previous(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        previous = _parse_previous(d.pop("previous"))

        revision = d.pop("revision")

        origins = cast(list[str], d.pop("origins"))

        status = d.pop("status")

        def _parse_shadow(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        shadow = _parse_shadow(d.pop("shadow"))

        def _parse_inbox(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        inbox = _parse_inbox(d.pop("inbox"))

        capture_per_hour = d.pop("capture_per_hour")

        capture_mb = d.pop("capture_mb")

        capture_days = d.pop("capture_days")

        capture_share = d.pop("capture_share")

        def _parse_retrain_after(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        retrain_after = _parse_retrain_after(d.pop("retrain_after"))

        def _parse_retraining(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        retraining = _parse_retraining(d.pop("retraining"))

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

        def _parse_webhook_url(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        webhook_url = _parse_webhook_url(d.pop("webhook_url"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        endpoint = cls(
            id=id,
            name=name,
            model=model,
            previous=previous,
            revision=revision,
            origins=origins,
            status=status,
            shadow=shadow,
            inbox=inbox,
            capture_per_hour=capture_per_hour,
            capture_mb=capture_mb,
            capture_days=capture_days,
            capture_share=capture_share,
            retrain_after=retrain_after,
            retraining=retraining,
            retraining_error=retraining_error,
            webhook_url=webhook_url,
            created_at=created_at,
            created_by=created_by,
        )

        return endpoint
