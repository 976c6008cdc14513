from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Key")


@_attrs_define(repr=False)
class Key(Showable):
    """
    Attributes:
        id (str):
        name (str):
        project (str):
        role (str): One of read_write, admin, read_only, labeller, predict_only.
        endpoint (None | str): The only one that a predict_only key may call.
        created_at (datetime.datetime):
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
    """

    id: str
    name: str
    project: str
    role: str
    endpoint: None | str
    created_at: datetime.datetime
    created_by: None | str

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        name = self.name

        project = self.project

        role = self.role

        endpoint: None | str
        endpoint = self.endpoint

        created_at = self.created_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "project": project,
                "role": role,
                "endpoint": endpoint,
                "created_at": created_at,
                "created_by": created_by,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        project = d.pop("project")

        role = d.pop("role")

        def _parse_endpoint(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        endpoint = _parse_endpoint(d.pop("endpoint"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        key = cls(
            id=id,
            name=name,
            project=project,
            role=role,
            endpoint=endpoint,
            created_at=created_at,
            created_by=created_by,
        )

        return key
