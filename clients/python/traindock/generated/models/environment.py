from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.environment_versions import EnvironmentVersions


T = TypeVar("T", bound="Environment")


@_attrs_define(repr=False)
class Environment(Showable):
    """
    Attributes:
        device (str):
        device_name (str):
        precision (str):
        threads (int):
        versions (EnvironmentVersions):
        runtime (str):
    """

    device: str
    device_name: str
    precision: str
    threads: int
    versions: EnvironmentVersions
    runtime: str

    def to_dict(self) -> dict[str, Any]:
        device = self.device

        device_name = self.device_name

        precision = self.precision

        threads = self.threads

        versions = self.versions.to_dict()

        runtime = self.runtime

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "device": device,
                "device_name": device_name,
                "precision": precision,
                "threads": threads,
                "versions": versions,
                "runtime": runtime,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.environment_versions import EnvironmentVersions  # noqa: PLC0415

        d = dict(src_dict)
        device = d.pop("device")

        device_name = d.pop("device_name")

        precision = d.pop("precision")

        threads = d.pop("threads")

        versions = EnvironmentVersions.from_dict(d.pop("versions"))

        runtime = d.pop("runtime")

        environment = cls(
            device=device,
            device_name=device_name,
            precision=precision,
            threads=threads,
            versions=versions,
            runtime=runtime,
        )

        return environment
