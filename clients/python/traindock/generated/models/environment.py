from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.environment_versions import EnvironmentVersions


T = TypeVar("T", bound="Environment")


@_attrs_define
class Environment:
    """
    Attributes:
        device (str):
        device_name (str):
        runtime (str):
        precision (str):
        threads (int):
        versions (EnvironmentVersions):
    """

    device: str
    device_name: str
    runtime: str
    precision: str
    threads: int
    versions: EnvironmentVersions

    def to_dict(self) -> dict[str, Any]:
        device = self.device

        device_name = self.device_name

        runtime = self.runtime

        precision = self.precision

        threads = self.threads

        versions = self.versions.to_dict()

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "device": device,
                "device_name": device_name,
                "runtime": runtime,
                "precision": precision,
                "threads": threads,
                "versions": versions,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.environment_versions import EnvironmentVersions  # noqa: PLC0415

        d = dict(src_dict)
        device = d.pop("device")

        device_name = d.pop("device_name")

        runtime = d.pop("runtime")

        precision = d.pop("precision")

        threads = d.pop("threads")

        versions = EnvironmentVersions.from_dict(d.pop("versions"))

        environment = cls(
            device=device,
            device_name=device_name,
            runtime=runtime,
            precision=precision,
            threads=threads,
            versions=versions,
        )

        return environment
