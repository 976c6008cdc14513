from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="DeliveryTry")


@_attrs_define(repr=False)
class DeliveryTry(Showable):
    """
    Attributes:
        time (datetime.datetime):
        status_code (int | None):
        error (None | str): Why there was no answer.
    """

    time: datetime.datetime
    status_code: int | None
    error: None | str

    def to_dict(self) -> dict[str, Any]:
        time = self.time.isoformat()

        status_code: int | None
        status_code = self.status_code

        error: None | str
        error = self.error

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "time": time,
                "status_code": status_code,
                "error": error,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        time = datetime.datetime.fromisoformat(d.pop("time"))

        def _parse_status_code(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        status_code = _parse_status_code(d.pop("status_code"))

        def _parse_error(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        error = _parse_error(d.pop("error"))

        delivery_try = cls(
            time=time,
            status_code=status_code,
            error=error,
        )

        return delivery_try
