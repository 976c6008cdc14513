from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Peer")


@_attrs_define(repr=False)
class Peer(Showable):
    """
    Attributes:
        worker (str):
        device (str):
    """

    worker: str
    device: str

    def to_dict(self) -> dict[str, Any]:
        worker = self.worker

        device = self.device

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "worker": worker,
                "device": device,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        worker = d.pop("worker")

        device = d.pop("device")

        peer = cls(
            worker=worker,
            device=device,
        )

        return peer
