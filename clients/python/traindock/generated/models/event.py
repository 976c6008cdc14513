from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.event_data import EventData


T = TypeVar("T", bound="Event")


@_attrs_define(repr=False)
class Event(Showable):
    """
    Attributes:
        id (str):
        type_ (str): status, candidate, plan, phase, progress, epoch, checkpoint, resumed, trial or warning. More may be
            added.
        time (datetime.datetime):
        data (EventData):
    """

    id: str
    type_: str
    time: datetime.datetime
    data: EventData

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        type_ = self.type_

        time = self.time.isoformat()

        data = self.data.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "type": type_,
                "time": time,
                "data": data,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.event_data import EventData  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        type_ = d.pop("type")

        time = datetime.datetime.fromisoformat(d.pop("time"))

        data = EventData.from_dict(d.pop("data"))

        event = cls(
            id=id,
            type_=type_,
            time=time,
            data=data,
        )

        return event

    type = property(lambda self: self.type_)
