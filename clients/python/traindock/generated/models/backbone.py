from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

T = TypeVar("T", bound="Backbone")


@_attrs_define
class Backbone:
    """
    Attributes:
        name (str):
        description (str):
        weights (str): timm's name for them.
        license_ (str): Of the weights.
        image_size (int):
        parameters (int):
        download_bytes (int):
    """

    name: str
    description: str
    weights: str
    license_: str
    image_size: int
    parameters: int
    download_bytes: int

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        description = self.description

        weights = self.weights

        license_ = self.license_

        image_size = self.image_size

        parameters = self.parameters

        download_bytes = self.download_bytes

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "description": description,
                "weights": weights,
                "license": license_,
                "image_size": image_size,
                "parameters": parameters,
                "download_bytes": download_bytes,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        description = d.pop("description")

        weights = d.pop("weights")

        license_ = d.pop("license")

        image_size = d.pop("image_size")

        parameters = d.pop("parameters")

        download_bytes = d.pop("download_bytes")

        backbone = cls(
            name=name,
            description=description,
            weights=weights,
            license_=license_,
            image_size=image_size,
            parameters=parameters,
            download_bytes=download_bytes,
        )

        return backbone

    license = property(lambda self: self.license_)
