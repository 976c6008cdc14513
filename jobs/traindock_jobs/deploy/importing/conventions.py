"""Read what other tools write beside a model, and return it under the keys of timm's `config.json`.

Preprocessing that Traindock cannot repeat exactly is not translated. The request must then state it.
"""

import json
import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from traindock_core.errors import Invalid
from traindock_core.preprocessing import DECODING_SETTINGS

_RESAMPLING = {0: "nearest", 1: "lanczos", 2: "bilinear", 3: "bicubic"}  # Pillow's numbers
_KNOWN_STEPS = {"do_resize", "do_center_crop", "do_rescale", "do_normalize", "do_convert_rgb", "do_flip_channel_order"}
_CROP_FROM_A_SQUARE = ("DeiT", "Beit")  # the other processors that crop take a lone size for the shorter side
_SMALLEST_CONVNEXT_SQUARE = 384  # from this size on, its processor crops nothing
_PIXEL_FORMATS = {"Bgr8": "bgr", "Rgb8": "rgb", "Gray8": "grey"}
_PIXEL_RANGES = {"NominalRange_0_255": (0, 1 / 255), "Normalized_0_1": (0, 1), "Normalized_1_1": (0.5, 0.5)}


def from_transformers_config(config: Mapping[str, Any]) -> dict[str, Any]:
    """Return the classes and the task in a `config.json` of the transformers library."""
    if not (by_number := config.get("id2label")):
        return {}
    names = [by_number[str(number)] for number in range(len(by_number))]
    used = Counter(names)  # ImageNet has two classes called crane
    return {
        "label_names": [f"{name} ({number})" if used[name] > 1 else name for number, name in enumerate(names)],
        "multi_label": config.get("problem_type") == "multi_label_classification",
    }


def without_ordinals(lines: list[str]) -> list[str]:
    """Return the names in a list such as `1. red`, `2. green`. Those in `1 euro`, `2 euro` need their numbers."""
    first = 0 if lines[0].startswith("0") else 1
    found = [re.fullmatch(rf"{number}[.):,;]?\s+(\D.*)", line) for number, line in enumerate(lines, first)]
    names = [one[1] for one in found if one]
    return names if len({name.removesuffix("s") for name in names}) == len(lines) else lines


def from_transformers_processor(processor: Mapping[str, Any]) -> dict[str, Any]:
    """Return the preprocessing in a `preprocessor_config.json`."""
    steps = {name for name, value in processor.items() if value is True and name.startswith("do_")}
    if not processor or steps - _KNOWN_STEPS or processor.get("rescale_offset") or processor.get("include_top"):
        return {}
    found = {
        "interpolation": _RESAMPLING[processor.get("resample", 2)],
        "resized_as": "transformers",
        **_resizing(processor),
    }
    scale = 255 * processor.get("rescale_factor", 1 / 255) if processor.get("do_rescale", True) else 255
    is_flipped = "do_flip_channel_order" in steps  # as MobileViT's, which normalizes nothing
    for name, plain in (("mean", 0), ("std", 1)):
        given = processor.get(f"image_{name}") if processor.get("do_normalize", not is_flipped) else plain
        if given is not None:
            found[name] = [one / scale for one in (given if isinstance(given, list) else [given])]
    return found | ({"channels": "bgr"} if is_flipped else {})


def _resizing(processor: Mapping[str, Any]) -> dict[str, Any]:
    kind = processor.get("image_processor_type") or processor.get("feature_extractor_type") or ""
    if not (size := processor.get("size")):
        return {"crop_mode": "squash", "crop_pct": 1}
    side, crops = _side(size), processor.get("do_center_crop")
    is_square = "height" in size if isinstance(size, dict) else not crops or kind.startswith(_CROP_FROM_A_SQUARE)
    if processor.get("crop_pct"):
        is_square = side >= _SMALLEST_CONVNEXT_SQUARE and not crops
        kept, share = side, 1 if is_square else processor["crop_pct"]
    else:
        kept = _side(processor.get("crop_size") or size) if crops else side
        side = int(256 / 224 * side) if kind.startswith("Levit") and not is_square else side
        share = kept / side
        share = share if kept / share >= side else math.nextafter(share, 0)  # or the resized side would round down
    return {"image_size": kept, "crop_mode": "squash" if is_square else "center", "crop_pct": share}


def _side(size: int | Mapping[str, int]) -> int:
    if isinstance(size, int):
        return size
    if size.get("height") != size.get("width"):
        shape = f"{size.get('width')}×{size.get('height')} px"
        raise Invalid("bad_model", f"The model takes images of {shape}. Only square ones are supported.")
    return size.get("shortest_edge") or size["height"]


def from_image_metadata(properties: Mapping[str, str]) -> dict[str, Any]:
    """Return the preprocessing in ONNX's standard image metadata, and in what Custom Vision and we add to it."""
    stated = {name.rpartition(".")[2]: value for name, value in properties.items()}
    found: dict[str, Any] = {name: json.loads(properties[name]) for name in DECODING_SETTINGS if name in properties}
    if channels := _PIXEL_FORMATS.get(stated.get("BitmapPixelFormat", "").capitalize()):
        found["channels"] = channels
    mean, std = (set(json.loads(stated.get(name, "null")) or ()) for name in ("NormalizeMean", "NormalizeStd"))
    if (scaling := _PIXEL_RANGES.get(stated.get("NominalPixelRange", ""))) and mean <= {0} and std <= {1}:
        found |= {"mean": scaling[:1], "std": scaling[1:]}
    if side := int(stated.get("TargetHeight", 0)):
        found["image_size"] = side
    if stated.get("CropMethod") == "FullImageShorterSide":
        found["crop_mode"] = "center"
    return found and {"crop_mode": "squash", "crop_pct": 1} | found
