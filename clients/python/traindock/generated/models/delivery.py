from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable
from ..models.delivery_status import DeliveryStatus, check_delivery_status

if TYPE_CHECKING:
    from ..models.delivery_try import DeliveryTry


T = TypeVar("T", bound="Delivery")


@_attrs_define(repr=False)
class Delivery(Showable):
    """
    Attributes:
        id (str): The message's `webhook-id`, the same in every try.
        type_ (str):
        status (DeliveryStatus):
        tries (list[DeliveryTry]):
        next_try_at (datetime.datetime | None):
        created_at (datetime.datetime):
    """

    id: str
    type_: str
    status: DeliveryStatus
    tries: list[DeliveryTry]
    next_try_at: datetime.datetime | None
    created_at: datetime.datetime

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        type_ = self.type_

        status: str = self.status

        tries = []
        for tries_item_data in self.tries:
            tries_item = tries_item_data.to_dict()
            tries.append(tries_item)

        next_try_at: None | str
        if isinstance(self.next_try_at, datetime.datetime):
            next_try_at = self.next_try_at.isoformat()
        else:
            next_try_at = self.next_try_at

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "type": type_,
                "status": status,
                "tries": tries,
                "next_try_at": next_try_at,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.delivery_try import DeliveryTry  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        type_ = d.pop("type")

        status = check_delivery_status(d.pop("status"))

        tries = []
        _tries = d.pop("tries")
        for tries_item_data in _tries:
            tries_item = DeliveryTry.from_dict(tries_item_data)

            tries.append(tries_item)

        def _parse_next_try_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                next_try_at_type_0 = datetime.datetime.fromisoformat(data)

                return next_try_at_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(datetime.datetime | None, data)

        next_try_at = _parse_next_try_at(d.pop("next_try_at"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        delivery = cls(
            id=id,
            type_=type_,
            status=status,
            tries=tries,
            next_try_at=next_try_at,
            created_at=created_at,
        )

        return delivery

    type = property(lambda self: self.type_)
