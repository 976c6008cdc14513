from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.part import Part


T = TypeVar("T", bound="Upload")


@_attrs_define(repr=False)
class Upload(Showable):
    """
    Attributes:
        id (str):
        size (int):
        part_size (int): Of every part but the last.
        part_count (int):
        parts (list[Part]): Those that have arrived.
        created_at (datetime.datetime):
        expires_at (datetime.datetime): When it is deleted. Until then, its dataset can be read again.
        created_by (None | str): The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from
            release 0.1.0.
    """

    id: str
    size: int
    part_size: int
    part_count: int
    parts: list[Part]
    created_at: datetime.datetime
    expires_at: datetime.datetime
    created_by: None | str

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        size = self.size

        part_size = self.part_size

        part_count = self.part_count

        parts = []
        for parts_item_data in self.parts:
            parts_item = parts_item_data.to_dict()
            parts.append(parts_item)

        created_at = self.created_at.isoformat()

        expires_at = self.expires_at.isoformat()

        created_by: None | str
        created_by = self.created_by

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "size": size,
                "part_size": part_size,
                "part_count": part_count,
                "parts": parts,
                "created_at": created_at,
                "expires_at": expires_at,
                "created_by": created_by,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.part import Part  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        size = d.pop("size")

        part_size = d.pop("part_size")

        part_count = d.pop("part_count")

        parts = []
        _parts = d.pop("parts")
        for parts_item_data in _parts:
            parts_item = Part.from_dict(parts_item_data)

            parts.append(parts_item)

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        expires_at = datetime.datetime.fromisoformat(d.pop("expires_at"))

        def _parse_created_by(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        created_by = _parse_created_by(d.pop("created_by"))

        upload = cls(
            id=id,
            size=size,
            part_size=part_size,
            part_count=part_count,
            parts=parts,
            created_at=created_at,
            expires_at=expires_at,
            created_by=created_by,
        )

        return upload
