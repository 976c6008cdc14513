"""Describe how an image becomes a network's input. Each model stores its preprocessing in `config.json`."""

import json
import math
from dataclasses import dataclass
from typing import Annotated, Any

from .options import Internal

MEAN = (0.485, 0.456, 0.406)
STD = (0.229, 0.224, 0.225)
INTERPOLATIONS = ("bicubic", "bilinear", "nearest", "lanczos")
CROP_MODES = ("squash", "center")
CHANNELS = ("rgb", "bgr", "grey")
RESIZING_LIBRARIES = ("timm", "transformers")
DECODING_SETTINGS = ("pixel_range", "convert_to_srgb")  # the steps that come before any ONNX file's input

PixelRange = tuple[float, float]  # the values of a deep image that become black and white


@dataclass(frozen=True, kw_only=True)
class Preprocessing:
    """These settings say how an image is prepared for a model.

    The steps are timm's: resize, crop the middle `crop_pct`, scale to 0–1, order the channels, and normalize.
    """

    image_size: Internal[int]
    width: Annotated[int | None, "Of an input that is not square, whose height is the model's `image_size`."] = None
    interpolation: str = "bicubic"
    crop_mode: str = "squash"  # `squash` resizes to a square, and `center` keeps the aspect ratio
    crop_pct: float = 1.0
    mean: tuple[float, ...] = MEAN
    std: tuple[float, ...] = STD
    channels: str = "rgb"
    layout: str = "nchw"
    pixel_range: Annotated[PixelRange | None, "The values that become 0 and 255 in images of over 8 bits."] = None
    convert_to_srgb: Annotated[bool, "Whether an image's colour profile is applied. If not, it is ignored."] = False
    resized_as: Annotated[str, "The library whose resize and crop are repeated: timm or transformers."] = "timm"

    @property
    def is_resized_as_transformers(self) -> bool:
        """Whether a JPEG is decoded in full, the whole image is resized, and the crop's offset is rounded down."""
        return self.resized_as == "transformers"

    @property
    def shape(self) -> tuple[int, int]:
        """Return the input's height and width. One that is not square is always squashed, and never cropped."""
        return self.image_size, self.width or self.image_size

    @property
    def resized_side(self) -> int:
        """Return the side that an image is resized to before the crop, in pixels."""
        return math.floor(self.image_size / self.crop_pct)

    def as_metadata(self) -> dict[str, str]:
        """Return the entries of an ONNX file's metadata that tell an app how to decode an image, each in JSON."""
        return {name: json.dumps(value) for name in DECODING_SETTINGS if (value := getattr(self, name))}

    def as_config(self) -> dict[str, Any]:
        """Return the settings with the keys of timm's `pretrained_cfg`.

        A setting for which timm has no key is included only if it is not the default.
        """
        unusual = {
            name: getattr(self, name)
            for name in ("channels", "layout", "resized_as", *DECODING_SETTINGS)
            if getattr(self, name) != getattr(Preprocessing, name)
        }
        usual = {name: getattr(self, name) for name in ("interpolation", "crop_mode", "crop_pct", "mean", "std")}
        return {
            "input_size": [1 if self.channels == "grey" else 3, *self.shape],
            **usual,
            **unusual,
        }
