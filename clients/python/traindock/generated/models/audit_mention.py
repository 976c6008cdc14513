from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="AuditMention")


@_attrs_define(repr=False)
class AuditMention(Showable):
    """
    Attributes:
        id (str):
        kind (str): Such as dataset, key or train job.
        name (None | str): Its latest, even if it has been deleted. A dataset's has its version: pets v2.
        deleted (bool):
    """

    id: str
    kind: str
    name: None | str
    deleted: bool

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        kind = self.kind

        name: None | str
        name = self.name

        deleted = self.deleted

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "kind": kind,
                "name": name,
                "deleted": deleted,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        kind = d.pop("kind")

        def _parse_name(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        name = _parse_name(d.pop("name"))

        deleted = d.pop("deleted")

        audit_mention = cls(
            id=id,
            kind=kind,
            name=name,
            deleted=deleted,
        )

        return audit_mention
