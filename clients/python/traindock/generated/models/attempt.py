from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.device_wait import DeviceWait
    from ..models.failure import Failure
    from ..models.peer import Peer


T = TypeVar("T", bound="Attempt")


@_attrs_define(repr=False)
class Attempt(Showable):
    """
    Attributes:
        number (int):
        worker (str):
        device (str):
        started_at (datetime.datetime):
        finished_at (datetime.datetime | None):
        error (Failure | None):
        first_step (int): The steps that it took over from a checkpoint.
        peers (list[Peer]): The workers that train together with `worker`.
        waits (list[DeviceWait]): When it stood still, as other work had its device.
    """

    number: int
    worker: str
    device: str
    started_at: datetime.datetime
    finished_at: datetime.datetime | None
    error: Failure | None
    first_step: int
    peers: list[Peer]
    waits: list[DeviceWait]

    def to_dict(self) -> dict[str, Any]:
        from ..models.failure import Failure  # noqa: PLC0415

        number = self.number

        worker = self.worker

        device = self.device

        started_at = self.started_at.isoformat()

        finished_at: None | str
        if isinstance(self.finished_at, datetime.datetime):
            finished_at = self.finished_at.isoformat()
        else:
            finished_at = self.finished_at

        error: dict[str, Any] | None
        if isinstance(self.error, Failure):
            error = self.error.to_dict()
        else:
            error = self.error

        first_step = self.first_step

        peers = []
        for peers_item_data in self.peers:
            peers_item = peers_item_data.to_dict()
            peers.append(peers_item)

        waits = []
        for waits_item_data in self.waits:
            waits_item = waits_item_data.to_dict()
            waits.append(waits_item)

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "number": number,
                "worker": worker,
                "device": device,
                "started_at": started_at,
                "finished_at": finished_at,
                "error": error,
                "first_step": first_step,
                "peers": peers,
                "waits": waits,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.device_wait import DeviceWait  # noqa: PLC0415
        from ..models.failure import Failure  # noqa: PLC0415
        from ..models.peer import Peer  # noqa: PLC0415

        d = dict(src_dict)
        number = d.pop("number")

        worker = d.pop("worker")

        device = d.pop("device")

        started_at = datetime.datetime.fromisoformat(d.pop("started_at"))

        def _parse_finished_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                finished_at_type_0 = datetime.datetime.fromisoformat(data)

                return finished_at_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(datetime.datetime | None, data)

        finished_at = _parse_finished_at(d.pop("finished_at"))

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

        first_step = d.pop("first_step")

        peers = []
        _peers = d.pop("peers")
        for peers_item_data in _peers:
            peers_item = Peer.from_dict(peers_item_data)

            peers.append(peers_item)

        waits = []
        _waits = d.pop("waits")
        for waits_item_data in _waits:
            waits_item = DeviceWait.from_dict(waits_item_data)

            waits.append(waits_item)

        attempt = cls(
            number=number,
            worker=worker,
            device=device,
            started_at=started_at,
            finished_at=finished_at,
            error=error,
            first_step=first_step,
            peers=peers,
            waits=waits,
        )

        return attempt
