from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="PrecisionShare")


@_attrs_define(repr=False)
class PrecisionShare(Showable):
    """
    Attributes:
        precision (str):
        layers (int):
        layer_share (float):
        time_share (float):
    """

    precision: str
    layers: int
    layer_share: float
    time_share: float

    def to_dict(self) -> dict[str, Any]:
        precision = self.precision

        layers = self.layers

        layer_share = self.layer_share

        time_share = self.time_share

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "precision": precision,
                "layers": layers,
                "layer_share": layer_share,
                "time_share": time_share,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        precision = d.pop("precision")

        layers = d.pop("layers")

        layer_share = d.pop("layer_share")

        time_share = d.pop("time_share")

        precision_share = cls(
            precision=precision,
            layers=layers,
            layer_share=layer_share,
            time_share=time_share,
        )

        return precision_share
