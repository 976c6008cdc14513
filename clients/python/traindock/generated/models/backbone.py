from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Backbone")


@_attrs_define(repr=False)
class Backbone(Showable):
    """
    Attributes:
        name (str):
        description (str):
        weights (None | str): timm's name for them. Null for a network that trains from scratch.
        license_ (str): Of the weights.
        image_size (int):
        parameters (int): Without the classifier.
        gflop (float): Of one image's forward pass.
        download_bytes (int): Roughly.
    """

    name: str
    description: str
    weights: None | str
    license_: str
    image_size: int
    parameters: int
    gflop: float
    download_bytes: int

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        description = self.description

        weights: None | str
        weights = self.weights

        license_ = self.license_

        image_size = self.image_size

        parameters = self.parameters

        gflop = self.gflop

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
                "gflop": gflop,
                "download_bytes": download_bytes,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        description = d.pop("description")

        def _parse_weights(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        weights = _parse_weights(d.pop("weights"))

        license_ = d.pop("license")

        image_size = d.pop("image_size")

        parameters = d.pop("parameters")

        gflop = d.pop("gflop")

        download_bytes = d.pop("download_bytes")

        backbone = cls(
            name=name,
            description=description,
            weights=weights,
            license_=license_,
            image_size=image_size,
            parameters=parameters,
            gflop=gflop,
            download_bytes=download_bytes,
        )

        return backbone

    license = property(lambda self: self.license_)
