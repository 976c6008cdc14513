from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.device_versions import DeviceVersions


T = TypeVar("T", bound="Device")


@_attrs_define(repr=False)
class Device(Showable):
    """
    Attributes:
        id (str): As a job's `device` names it.
        kind (str):
        name (str):
        memory_bytes (int | None): Null where the device does not tell.
        precisions (list[str]):
        best_precision (str): What `auto` becomes.
        versions (DeviceVersions):
    """

    id: str
    kind: str
    name: str
    memory_bytes: int | None
    precisions: list[str]
    best_precision: str
    versions: DeviceVersions

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        kind = self.kind

        name = self.name

        memory_bytes: int | None
        memory_bytes = self.memory_bytes

        precisions = self.precisions

        best_precision = self.best_precision

        versions = self.versions.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "id": id,
                "kind": kind,
                "name": name,
                "memory_bytes": memory_bytes,
                "precisions": precisions,
                "best_precision": best_precision,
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

        def _parse_memory_bytes(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        memory_bytes = _parse_memory_bytes(d.pop("memory_bytes"))

        precisions = cast(list[str], d.pop("precisions"))

        best_precision = d.pop("best_precision")

        versions = DeviceVersions.from_dict(d.pop("versions"))

        device = cls(
            id=id,
            kind=kind,
            name=name,
            memory_bytes=memory_bytes,
            precisions=precisions,
            best_precision=best_precision,
            versions=versions,
        )

        return device
