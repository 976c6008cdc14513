from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.audit_mention import AuditMention
    from ..models.failure import Failure


T = TypeVar("T", bound="AuditEntry")


@_attrs_define(repr=False)
class AuditEntry(Showable):
    """
    Attributes:
        id (str):
        created_at (datetime.datetime):
        created_by (None | str): The key's name. It is operator for `traindock-server keys`.
        key (None | str): The key's id. Null for the operator, and for what a job did on a key's behalf.
        action (str): The route's operationId, or create_model, fill_inbox or move_endpoint.
        path (None | str): Of the request.
        records (list[str]): The ids of those created, changed or deleted, and of those that they use.
        mentions (list[AuditMention]): Those of `records` that have routes of their own.
        summary (None | str): What changed, for people.
        outcome (str): Of the dataset, job or sweep that it began: pending, succeeded, failed or cancelled.
        error (Failure | None): Why that failed.
    """

    id: str
    created_at: datetime.datetime
    created_by: None | str
    key: None | str
    action: str
    path: None | str
    records: list[str]
    mentions: list[AuditMention]
    summary: None | str
    outcome: str
    error: Failure | None

    def to_dict(self) -> dict[str, Any]:
        from ..models.failure import Failure  # noqa: PLC0415

        id = self.id

        created_at = self.created_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        key: None | str
        key = self.key

        action = self.action

        path: None | str
        path = self.path

        records = self.records

        mentions = []
        for mentions_item_data in self.mentions:
            mentions_item = mentions_item_data.to_dict()
            mentions.append(mentions_item)

        summary: None | str
        summary = self.summary

        outcome = self.outcome

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "created_at": created_at,
                "created_by": created_by,
                "key": key,
                "action": action,
                "path": path,
                "records": records,
                "mentions": mentions,
                "summary": summary,
                "outcome": outcome,
                "error": error,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.audit_mention import AuditMention  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        def _parse_key(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        key = _parse_key(d.pop("key"))

        action = d.pop("action")

        def _parse_path(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        path = _parse_path(d.pop("path"))

        records = cast(list[str], d.pop("records"))

        mentions = []
        _mentions = d.pop("mentions")
        for mentions_item_data in _mentions:
            mentions_item = AuditMention.from_dict(mentions_item_data)

            mentions.append(mentions_item)

        def _parse_summary(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        summary = _parse_summary(d.pop("summary"))

        outcome = d.pop("outcome")

        def _parse_error(data: object) -> Failure | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                error_type_0 = Failure.from_dict(data)

                return error_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Failure | None, data)

        error = _parse_error(d.pop("error"))

        audit_entry = cls(
            id=id,
            created_at=created_at,
            created_by=created_by,
            key=key,
            action=action,
            path=path,
            records=records,
            mentions=mentions,
            summary=summary,
            outcome=outcome,
            error=error,
        )

        return audit_entry
