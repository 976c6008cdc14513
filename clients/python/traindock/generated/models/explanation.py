from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

if TYPE_CHECKING:
    from ..models.near_image import NearImage


T = TypeVar("T", bound="Explanation")


@_attrs_define
class Explanation:
    """
    Attributes:
        heat_map (list[list[float]] | None): Rows from the top of the whole upright image, from 0 to 1. Null if it has
            none.
        nearest (list[NearImage] | None): Null unless the key may see the dataset, and that still exists.
    """

    heat_map: list[list[float]] | None
    nearest: list[NearImage] | None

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

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "heat_map": heat_map,
                "nearest": nearest,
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

        explanation = cls(
            heat_map=heat_map,
            nearest=nearest,
        )

        return explanation
