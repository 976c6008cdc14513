from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

T = TypeVar("T", bound="Endpoint")


@_attrs_define
class Endpoint:
    """
    Attributes:
        id (str): For paging and the audit. Routes take its name.
        name (str):
        model (str): The live model.
        previous (None | str): The model that a rollback goes to.
        revision (int): It rises with each change.
        origins (list[str]): The sites whose pages may call it.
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
    created_at: datetime.datetime
    created_by: None | str

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        name = self.name

        model = self.model

        previous: None | str
        previous = self.previous

        revision = self.revision

        origins = self.origins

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

        model = d.pop("model")

        def _parse_previous(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        previous = _parse_previous(d.pop("previous"))

        revision = d.pop("revision")

        origins = cast(list[str], d.pop("origins"))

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
            created_at=created_at,
            created_by=created_by,
        )

        return endpoint
