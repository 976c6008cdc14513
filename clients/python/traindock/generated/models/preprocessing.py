from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

T = TypeVar("T", bound="Preprocessing")


@_attrs_define(repr=False)
class Preprocessing(Showable):
    """
    Attributes:
        width (int | None): Of an input that is not square, whose height is the model's `image_size`.
        interpolation (str):
        crop_mode (str):
        crop_pct (float):
        mean (list[float]):
        std (list[float]):
        channels (str):
        layout (str):
        pixel_range (list[float] | None): The values that become 0 and 255 in images of over 8 bits.
        convert_to_srgb (bool): Whether an image's colour profile is applied. If not, it is ignored.
        resized_as (str): The library whose resize and crop are repeated: timm or transformers.
    """

    width: int | None
    interpolation: str
    crop_mode: str
    crop_pct: float
    mean: list[float]
    std: list[float]
    channels: str
    layout: str
    pixel_range: list[float] | None
    convert_to_srgb: bool
    resized_as: str

    def to_dict(self) -> dict[str, Any]:
        width: int | None
        width = self.width

        interpolation = self.interpolation

        crop_mode = self.crop_mode

        crop_pct = self.crop_pct

        mean = self.mean

        std = self.std

        channels = self.channels

        layout = self.layout

        pixel_range: list[float] | None
        if isinstance(self.pixel_range, list):
            pixel_range = self.pixel_range

        else:
            pixel_range = self.pixel_range

        convert_to_srgb = self.convert_to_srgb

        resized_as = self.resized_as

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "width": width,
                "interpolation": interpolation,
                "crop_mode": crop_mode,
                "crop_pct": crop_pct,
                "mean": mean,
                "std": std,
                "channels": channels,
                "layout": layout,
                "pixel_range": pixel_range,
                "convert_to_srgb": convert_to_srgb,
                "resized_as": resized_as,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)

        def _parse_width(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        width = _parse_width(d.pop("width"))

        interpolation = d.pop("interpolation")

        crop_mode = d.pop("crop_mode")

        crop_pct = d.pop("crop_pct")

        mean = cast(list[float], d.pop("mean"))

        std = cast(list[float], d.pop("std"))

        channels = d.pop("channels")

        layout = d.pop("layout")

        def _parse_pixel_range(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                pixel_range_type_0 = cast(list[float], data)

                return pixel_range_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        pixel_range = _parse_pixel_range(d.pop("pixel_range"))

        convert_to_srgb = d.pop("convert_to_srgb")

        resized_as = d.pop("resized_as")

        preprocessing = cls(
            width=width,
            interpolation=interpolation,
            crop_mode=crop_mode,
            crop_pct=crop_pct,
            mean=mean,
            std=std,
            channels=channels,
            layout=layout,
            pixel_range=pixel_range,
            convert_to_srgb=convert_to_srgb,
            resized_as=resized_as,
        )

        return preprocessing
