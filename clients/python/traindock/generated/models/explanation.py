from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.near_image import NearImage


T = TypeVar("T", bound="Explanation")


@_attrs_define(repr=False)
class Explanation(Showable):
    """
    Attributes:
        heat_map (list[list[float]] | None): Rows from the top of the whole upright image, from 0 to 1. Null if it has
            none.
        nearest (list[NearImage] | None): Null unless the key may see the dataset, and that still exists.
        label_heat_maps (list[list[list[float]]] | None): With several labels: one for each of the first 10 `labels`, in
            order.
    """

    heat_map: list[list[float]] | None
    nearest: list[NearImage] | None
    label_heat_maps: list[list[list[float]]] | None

    def to_dict(self) -> dict[str, Any]:
        heat_map: list[list[float]] | None
        if isinstance(self.heat_map, list):
            heat_map = []
            for heat_map_type_0_item_data in self.heat_map:
                heat_map_type_0_item = heat_map_type_0_item_data

                heat_map.append(heat_map_type_0_item)

        else:
            heat_map = self.heat_map

        nearest: list[dict[str, Any]] | None
        if isinstance(self.nearest, list):
            nearest = []
            for nearest_type_0_item_data in self.nearest:
                nearest_type_0_item = nearest_type_0_item_data.to_dict()
                nearest.append(nearest_type_0_item)

        else:
            nearest = self.nearest

        label_heat_maps: list[list[list[float]]] | None
        if isinstance(self.label_heat_maps, list):
            label_heat_maps = []
            for label_heat_maps_type_0_item_data in self.label_heat_maps:
                label_heat_maps_type_0_item = []
                for label_heat_maps_type_0_item_item_data in label_heat_maps_type_0_item_data:
                    label_heat_maps_type_0_item_item = label_heat_maps_type_0_item_item_data

                    label_heat_maps_type_0_item.append(label_heat_maps_type_0_item_item)

                label_heat_maps.append(label_heat_maps_type_0_item)

        else:
            label_heat_maps = self.label_heat_maps

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "heat_map": heat_map,
                "nearest": nearest,
                "label_heat_maps": label_heat_maps,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.near_image import NearImage  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_heat_map(data: object) -> list[list[float]] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                heat_map_type_0 = []
                _heat_map_type_0 = data
                for heat_map_type_0_item_data in _heat_map_type_0:
                    heat_map_type_0_item = cast(list[float], heat_map_type_0_item_data)

                    heat_map_type_0.append(heat_map_type_0_item)

                return heat_map_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[list[float]] | None, data)

        heat_map = _parse_heat_map(d.pop("heat_map"))

        def _parse_nearest(data: object) -> list[NearImage] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                nearest_type_0 = []
                _nearest_type_0 = data
                for nearest_type_0_item_data in _nearest_type_0:
                    nearest_type_0_item = NearImage.from_dict(nearest_type_0_item_data)

                    nearest_type_0.append(nearest_type_0_item)

                return nearest_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[NearImage] | None, data)

        nearest = _parse_nearest(d.pop("nearest"))

        def _parse_label_heat_maps(data: object) -> list[list[list[float]]] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                label_heat_maps_type_0 = []
                _label_heat_maps_type_0 = data
                for label_heat_maps_type_0_item_data in _label_heat_maps_type_0:
                    label_heat_maps_type_0_item = []
                    _label_heat_maps_type_0_item = label_heat_maps_type_0_item_data
                    for label_heat_maps_type_0_item_item_data in _label_heat_maps_type_0_item:
                        label_heat_maps_type_0_item_item = cast(list[float], label_heat_maps_type_0_item_item_data)

                        label_heat_maps_type_0_item.append(label_heat_maps_type_0_item_item)

                    label_heat_maps_type_0.append(label_heat_maps_type_0_item)

                return label_heat_maps_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[list[list[float]]] | None, data)

        label_heat_maps = _parse_label_heat_maps(d.pop("label_heat_maps"))

        explanation = cls(
            heat_map=heat_map,
            nearest=nearest,
            label_heat_maps=label_heat_maps,
        )

        return explanation
