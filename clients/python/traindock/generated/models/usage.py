from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.usage_bytes_by_kind import UsageBytesByKind
    from ..models.usage_seconds_by_device import UsageSecondsByDevice


T = TypeVar("T", bound="Usage")


@_attrs_define(repr=False)
class Usage(Showable):
    """
    Attributes:
        bytes_ (int):
        bytes_by_kind (UsageBytesByKind): datasets, inboxes, models, jobs and uploads.
        device_seconds (float): Of every attempt, including those of deleted jobs. Waiting does not count.
        seconds_by_device (UsageSecondsByDevice):
    """

    bytes_: int
    bytes_by_kind: UsageBytesByKind
    device_seconds: float
    seconds_by_device: UsageSecondsByDevice

    def to_dict(self) -> dict[str, Any]:
        bytes_ = self.bytes_

        bytes_by_kind = self.bytes_by_kind.to_dict()

        device_seconds = self.device_seconds

        seconds_by_device = self.seconds_by_device.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "bytes": bytes_,
                "bytes_by_kind": bytes_by_kind,
                "device_seconds": device_seconds,
                "seconds_by_device": seconds_by_device,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.usage_bytes_by_kind import UsageBytesByKind  # noqa: PLC0415
        from ..models.usage_seconds_by_device import UsageSecondsByDevice  # noqa: PLC0415

        d = dict(src_dict)
        bytes_ = d.pop("bytes")

        bytes_by_kind = UsageBytesByKind.from_dict(d.pop("bytes_by_kind"))

        device_seconds = d.pop("device_seconds")

        seconds_by_device = UsageSecondsByDevice.from_dict(d.pop("seconds_by_device"))

        usage = cls(
            bytes_=bytes_,
            bytes_by_kind=bytes_by_kind,
            device_seconds=device_seconds,
            seconds_by_device=seconds_by_device,
        )

        return usage

    bytes = property(lambda self: self.bytes_)
