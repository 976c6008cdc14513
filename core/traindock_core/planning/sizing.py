"""Choose the size that images are resized to, and give the reason."""

import math

from ..entities.hardware import DeviceInfo
from .backbones import Backbone

# From this many training images, smaller images save a CPU minutes. It then uses these shares of the usual side.
_WORTH_SHRINKING = 1000
_CPU_SIDES = {"head": 4 / 7, "top": 5 / 7}


def default_image_size(backbone: Backbone, median_side: int) -> tuple[int, str]:
    """Return the default image size and its reason. It is the same on every device."""
    if backbone.continued_size:
        return backbone.continued_size, "the size that the model was trained at"
    if backbone.weights is None or backbone.fixed_size:
        return backbone.image_size, "the size that this network was made for"
    if (doubled := round_up_image_size(backbone, max(64, 2 * median_side))) < backbone.image_size:
        return doubled, f"the images are only about {median_side} px across"
    return backbone.image_size, "the size that the weights were trained at"


def choose_image_size(
    backbone: Backbone, median_side: int, images: int, strategy: str, preset: str, device: DeviceInfo
) -> tuple[int, str]:
    """Return the image size for this strategy, preset and device, and its reason."""
    usual, reason = default_image_size(backbone, median_side)
    if backbone.continued_size or backbone.weights is None or backbone.fixed_size or strategy == "full":
        return usual, reason
    if preset == "accurate":
        if strategy == "head" and backbone.probe_size and min(backbone.probe_size, median_side) > usual:
            return backbone.probe_size, "the accurate preset spends its time on detail"
    elif not device.is_accelerator and images >= _WORTH_SHRINKING:
        smaller = round_up_image_size(backbone, round(_CPU_SIDES[strategy] * backbone.image_size))
        if smaller < usual:
            saving = 1 - (smaller / usual) ** 2
            return smaller, f"saves {saving:.0%} of a CPU's arithmetic; image_size {usual} is often more accurate"
    return usual, reason


def round_up_image_size(backbone: Backbone, at_least: int) -> int:
    """Round an image size up to a multiple of the backbone's size step."""
    step = backbone.usual_size_step
    return step * math.ceil(at_least / step)
