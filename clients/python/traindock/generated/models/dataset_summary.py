from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.failure import Failure


T = TypeVar("T", bound="DatasetSummary")


@_attrs_define(repr=False)
class DatasetSummary(Showable):
    """
    Attributes:
        id (str):
        name (str):
        version (int):
        status (str): ingesting, ready or failed.
        images (int):
        error (Failure | None):
        created_at (datetime.datetime):
    """

    id: str
    name: str
    version: int
    status: str
    images: int
    error: Failure | None
    created_at: datetime.datetime

    def to_dict(self) -> dict[str, Any]:
        from ..models.failure import Failure  # noqa: PLC0415

        id = self.id

        name = self.name

        version = self.version

        status = self.status

        images = self.images

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "name": name,
                "version": version,
                "status": status,
                "images": images,
                "error": error,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.failure import Failure  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        version = d.pop("version")

        status = d.pop("status")

        images = d.pop("images")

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

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        dataset_summary = cls(
            id=id,
            name=name,
            version=version,
            status=status,
            images=images,
            error=error,
            created_at=created_at,
        )

        return dataset_summary
