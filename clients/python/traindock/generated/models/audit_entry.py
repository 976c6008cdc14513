from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="AuditEntry")


@_attrs_define
class AuditEntry:
    """
    Attributes:
        id (str):
        created_at (datetime.datetime):
        created_by (None | str): The key's name. It is operator for `traindock-server keys`.
        key (None | str): The key's id. Null for the operator, and for what a job did on a key's behalf.
        action (str): The route's operationId, or create_key, revoke_key, create_model, fill_inbox or move_endpoint.
        path (None | str): Of the request.
        records (list[str]): The ids of those created, changed or deleted, and of those that they use.
    """

    id: str
    created_at: datetime.datetime
    created_by: None | str
    key: None | str
    action: str
    path: None | str
    records: list[str]

    def to_dict(self) -> dict[str, Any]:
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
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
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

        audit_entry = cls(
            id=id,
            created_at=created_at,
            created_by=created_by,
            key=key,
            action=action,
            path=path,
            records=records,
        )

        return audit_entry
