from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.endpoint_webhook_request_statuses_item import (
    EndpointWebhookRequestStatusesItem,
    check_endpoint_webhook_request_statuses_item,
)
from ..types import UNSET, Unset

T = TypeVar("T", bound="EndpointWebhookRequest")


@_attrs_define(repr=False)
class EndpointWebhookRequest(Showable):
    """
    Attributes:
        url (str):
        secret (str): It is never returned.
        statuses (list[EndpointWebhookRequestStatusesItem] | Unset): A message is sent when the endpoint changes to one
            of these. Default: all.
    """

    url: str
    secret: str
    statuses: list[EndpointWebhookRequestStatusesItem] | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        url = self.url

        secret = self.secret

        statuses: list[str] | Unset = UNSET
        if not isinstance(self.statuses, Unset):
            statuses = []
            for statuses_item_data in self.statuses:
                statuses_item: str = statuses_item_data
                statuses.append(statuses_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "url": url,
                "secret": secret,
            }
        )
        if statuses is not UNSET:
            field_dict["statuses"] = statuses

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        url = d.pop("url")

        secret = d.pop("secret")

        _statuses = d.pop("statuses", UNSET)
        statuses: list[EndpointWebhookRequestStatusesItem] | Unset = UNSET
        if _statuses is not UNSET:
            statuses = []
            for statuses_item_data in _statuses:
                statuses_item = check_endpoint_webhook_request_statuses_item(statuses_item_data)

                statuses.append(statuses_item)

        endpoint_webhook_request = cls(
            url=url,
            secret=secret,
            statuses=statuses,
        )

        return endpoint_webhook_request
