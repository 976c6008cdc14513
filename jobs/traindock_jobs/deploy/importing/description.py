"""Work out an imported model's classes and preprocessing, from the request or else from the model's files."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from traindock_core.errors import Invalid
from traindock_core.kinds import ImportSpec
from traindock_core.preprocessing import (
    CHANNELS,
    CROP_MODES,
    DECODING_SETTINGS,
    INTERPOLATIONS,
    RESIZING_LIBRARIES,
    PixelRange,
    Preprocessing,
)

_CHOICES = {
    "interpolation": INTERPOLATIONS,
    "crop_mode": CROP_MODES,
    "channels": CHANNELS,
    "resized_as": RESIZING_LIBRARIES,
}
_FROM_255 = "If it is for pixels from 0 to 255, divide both mean and std by 255."


def classes_of(spec: ImportSpec, config: Mapping[str, Any]) -> tuple[str, ...]:
    """Return the model's class names. Raise `Invalid` unless there are at least two, all distinct."""
    names = spec.classes or config.get("label_names")
    if not isinstance(names, list | tuple) or not all(
        isinstance(name, str) and name.isprintable() and name for name in names
    ):
        raise _invalid_field(
            "classes", "Give their names in the order of the model's outputs, or put classes.txt beside it."
        )
    if len(names) < 2:
        raise _invalid_field("classes", "A classifier needs at least two.")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise _invalid_field("classes", f"{repeated[0]!r} is there twice.")
    return tuple(names)


def preprocessing_of(spec: ImportSpec, config: Mapping[str, Any], shape: Sequence[int | None]) -> Preprocessing:
    """Return the model's preprocessing, checked against the shape of its input.

    `mean` and `std` have no default: a wrong guess would give a model that runs, and is quietly worse.
    """
    stored = dict(config.get("pretrained_cfg", {}))
    if stored:
        stored = {"crop_mode": "center", "crop_pct": 0.875} | stored  # timm's own defaults
    stored |= {name: config[name] for name in DECODING_SETTINGS if name in config}
    if isinstance(size := stored.get("input_size"), list | tuple) and size:
        stored["image_size"] = size[-1]
    names = ("image_size", "interpolation", "crop_mode", "crop_pct", "mean", "std", "channels")
    values: dict[str, Any] = {
        name: value for name in names if (value := getattr(spec, name) or stored.get(name)) is not None
    }

    values["resized_as"] = stored.get("resized_as", "timm")
    # Other libraries ignore colour profiles, so their models have learned from the values in the files.
    converts = stored.get("convert_to_srgb") is True
    values["convert_to_srgb"] = converts if spec.convert_to_srgb is None else spec.convert_to_srgb

    if len(shape) != 4 or not {shape[1], shape[3]} & {1, 3, None}:
        raise Invalid("bad_model", f"The model's input has the shape {list(shape)}, which is not a batch of images.")
    layout = "nchw" if shape[1] in (1, 3) or (shape[1] is None and shape[3] not in (1, 3)) else "nhwc"
    channels, sides = (shape[1], shape[2:]) if layout == "nchw" else (shape[3], shape[1:3])
    channels = channels or (1 if values.get("channels") == "grey" else 3)
    if len(fixed := {side for side in sides if side}) > 1:
        raise Invalid(
            "bad_model", f"The model takes images of {sides[1]}×{sides[0]} px. Only square ones are supported."
        )
    if fixed and values.setdefault("image_size", *fixed) not in fixed:
        raise _invalid_field("image_size", f"It is {values['image_size']}, but the model takes {fixed.pop()} px.")
    if not isinstance(values.get("image_size"), int) or not 8 <= values["image_size"] <= 2048:
        raise _invalid_field(
            "image_size", "The model does not say what size of image it takes. Give one from 8 to 2048."
        )
    if (values.setdefault("channels", "grey" if channels == 1 else "rgb") == "grey") != (channels == 1):
        raise _invalid_field("channels", f"The model takes {channels}.")
    for name, example, most in (("mean", "0.485, 0.456, 0.406", 1), ("std", "0.229, 0.224, 0.225", 5)):
        numbers = values.get(name)
        if (
            not isinstance(numbers, list | tuple)
            or len(numbers) not in (1, channels)
            or not all(map(_is_number, numbers))
        ):
            raise _invalid_field(name, f"Give one for each channel, for pixels from 0 to 1. ImageNet's is {example}.")
        values[name] = tuple(map(float, numbers)) * (1 if len(numbers) > 1 else channels)
        if (largest := max(map(abs, values[name]))) > most:
            raise _invalid_field(name, f"{largest:g} cannot be right for pixels from 0 to 1. {_FROM_255}")
    if min(values["std"]) <= 0:
        raise _invalid_field("std", "It must be above 0.")
    for name, allowed in _CHOICES.items():
        if values.get(name, allowed[0]) not in allowed:
            raise _invalid_field(name, f"{values[name]!r} is not known. Allowed: {', '.join(allowed)}.")
    if not (_is_number(share := values.get("crop_pct", 1)) and 0.1 <= share <= 1):
        raise _invalid_field("crop_pct", "It must be from 0.1 to 1.")
    return Preprocessing(layout=layout, pixel_range=_pixel_range(stored.get("pixel_range")), **values)


def _pixel_range(stored: Any) -> PixelRange | None:
    match stored:
        case None:
            return None
        case [low, high] if _is_number(low) and _is_number(high) and low < high:
            return float(low), float(high)
    raise Invalid("bad_model_description", "The pixel_range in config.json must be two numbers, the lower first.")


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def _invalid_field(field: str, words: str) -> Invalid:
    return Invalid("bad_model_description", f"{field}: {words}", field=field)
