from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.endpoint_webhook_request import EndpointWebhookRequest


T = TypeVar("T", bound="EndpointRequest")


@_attrs_define(repr=False)
class EndpointRequest(Showable):
    """
    Attributes:
        model (str | Unset): The id of the model to point at. It may be left out to change only the rest.
        inbox (None | str | Unset): The id of an inbox, which turns capture on. Null turns it off.
        shadow (None | str | Unset): The id of a model that answers the same photos, unseen by the app. Null for none.
        webhook (EndpointWebhookRequest | None | Unset): A `url` to tell when the status changes, and a `secret`. Null
            for none.
        origins (list[str] | Unset): The sites whose pages may call it. If left out, they stay as they are.
        capture_per_hour (int | Unset): The most photos to capture in an hour. Default 600.
        capture_mb (float | Unset): The most megabytes of captured photos. Default 1000.
        capture_days (float | Unset): How long a captured photo waits for a label. Default 30.
        capture_share (float | Unset): The share of all photos to capture at random. Default 0.02.
        retrain_after (int | None | Unset): Retrain whenever the inbox has this many new labels.
    """

    model: str | Unset = UNSET
    inbox: None | str | Unset = UNSET
    shadow: None | str | Unset = UNSET
    webhook: EndpointWebhookRequest | None | Unset = UNSET
    origins: list[str] | Unset = UNSET
    capture_per_hour: int | Unset = UNSET
    capture_mb: float | Unset = UNSET
    capture_days: float | Unset = UNSET
    capture_share: float | Unset = UNSET
    retrain_after: int | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        from ..models.endpoint_webhook_request import EndpointWebhookRequest  # noqa: PLC0415

        model = self.model

        inbox: None | str | Unset
        if isinstance(self.inbox, Unset):
            inbox = UNSET
        else:
            inbox = self.inbox

        shadow: None | str | Unset
        if isinstance(self.shadow, Unset):
            shadow = UNSET
        else:
            shadow = self.shadow

        webhook: dict[str, Any] | None | Unset
        if isinstance(self.webhook, Unset):
            webhook = UNSET
        elif isinstance(self.webhook, EndpointWebhookRequest):
            webhook = self.webhook.to_dict()
        else:
            webhook = self.webhook

        origins: list[str] | Unset = UNSET
        if not isinstance(self.origins, Unset):
            origins = self.origins

        capture_per_hour = self.capture_per_hour

        capture_mb = self.capture_mb

        capture_days = self.capture_days

        capture_share = self.capture_share

        retrain_after: int | None | Unset
        if isinstance(self.retrain_after, Unset):
            retrain_after = UNSET
        else:
            retrain_after = self.retrain_after

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if model is not UNSET:
            field_dict["model"] = model
        if inbox is not UNSET:
            field_dict["inbox"] = inbox
        if shadow is not UNSET:
            field_dict["shadow"] = shadow
        if webhook is not UNSET:
            field_dict["webhook"] = webhook
        if origins is not UNSET:
            field_dict["origins"] = origins
        if capture_per_hour is not UNSET:
            field_dict["capture_per_hour"] = capture_per_hour
        if capture_mb is not UNSET:
            field_dict["capture_mb"] = capture_mb
        if capture_days is not UNSET:
            field_dict["capture_days"] = capture_days
        if capture_share is not UNSET:
            field_dict["capture_share"] = capture_share
        if retrain_after is not UNSET:
            field_dict["retrain_after"] = retrain_after

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.endpoint_webhook_request import EndpointWebhookRequest  # noqa: PLC0415

        d = dict(src_dict)
        model = d.pop("model", UNSET)

        def _parse_inbox(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        inbox = _parse_inbox(d.pop("inbox", UNSET))

        def _parse_shadow(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        shadow = _parse_shadow(d.pop("shadow", UNSET))

        def _parse_webhook(data: object) -> EndpointWebhookRequest | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                webhook_type_0 = EndpointWebhookRequest.from_dict(data)

                return webhook_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(EndpointWebhookRequest | None | Unset, data)

        webhook = _parse_webhook(d.pop("webhook", UNSET))

        origins = cast(list[str], d.pop("origins", UNSET))

        capture_per_hour = d.pop("capture_per_hour", UNSET)

        capture_mb = d.pop("capture_mb", UNSET)

        capture_days = d.pop("capture_days", UNSET)

        capture_share = d.pop("capture_share", UNSET)

        def _parse_retrain_after(data: object) -> int | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(int | None | Unset, data)

        retrain_after = _parse_retrain_after(d.pop("retrain_after", UNSET))

        endpoint_request = cls(
            model=model,
            inbox=inbox,
            shadow=shadow,
            webhook=webhook,
            origins=origins,
            capture_per_hour=capture_per_hour,
            capture_mb=capture_mb,
            capture_days=capture_days,
            capture_share=capture_share,
            retrain_after=retrain_after,
        )

        return endpoint_request
