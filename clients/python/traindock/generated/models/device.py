from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.device_versions import DeviceVersions


T = TypeVar("T", bound="Device")


@_attrs_define
class Device:
    """
    Attributes:
        id (str): As a job's `device` names it.
        kind (str):
        name (str):
        memory_bytes (int):
        precisions (list[str]):
        versions (DeviceVersions):
    """

    id: str
    kind: str
    name: str
    memory_bytes: int
    precisions: list[str]
    versions: DeviceVersions

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        kind = self.kind

        name = self.name

        memory_bytes = self.memory_bytes

        precisions = self.precisions

        versions = self.versions.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "kind": kind,
                "name": name,
                "memory_bytes": memory_bytes,
                "precisions": precisions,
                "versions": versions,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.device_versions import DeviceVersions  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        kind = d.pop("kind")

        name = d.pop("name")

        memory_bytes = d.pop("memory_bytes")

        precisions = cast(list[str], d.pop("precisions"))

        versions = DeviceVersions.from_dict(d.pop("versions"))

        device = cls(
            id=id,
            kind=kind,
            name=name,
            memory_bytes=memory_bytes,
            precisions=precisions,
            versions=versions,
        )

        return device
