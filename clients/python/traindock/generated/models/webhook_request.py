from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.webhook_request_statuses_item import (
    WebhookRequestStatusesItem,
    check_webhook_request_statuses_item,
)
from ..types import UNSET, Unset

T = TypeVar("T", bound="WebhookRequest")


@_attrs_define(repr=False)
class WebhookRequest(Showable):
    """
    Attributes:
        url (str):
        secret (str): It is never returned.
        statuses (list[WebhookRequestStatusesItem] | Unset): A message is sent when the job changes to one of these.
            Default: the final three.
    """

    url: str
    secret: str
    statuses: list[WebhookRequestStatusesItem] | Unset = UNSET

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
        statuses: list[WebhookRequestStatusesItem] | Unset = UNSET
        if _statuses is not UNSET:
            statuses = []
            for statuses_item_data in _statuses:
                statuses_item = check_webhook_request_statuses_item(statuses_item_data)

                statuses.append(statuses_item)

        webhook_request = cls(
            url=url,
            secret=secret,
            statuses=statuses,
        )

        return webhook_request
