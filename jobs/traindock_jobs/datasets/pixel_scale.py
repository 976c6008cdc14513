"""Choose the one range of values that all of a dataset's deep images are scaled by."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from traindock_core.deep_images import Samples
from traindock_core.preprocessing import PixelRange

from .findings import Findings

_USUAL_TOPS = (1, 255, 1023, 4095, 16383, 65535)
_OVERSHOOT = 1.1  # reflectances and resampled values pass their nominal top a little
_LEAST_SHARE = 0.25  # of a usual range that the values must span, unless an image has very little contrast
_OUTLIERS_PERCENT = 0.2
_FAR = 8  # times the span of the other values
_IMAGES_FOR_ONE_OUTLIER = 20
_MOST_VALUES = 1 << 16
_FEWEST_LEVELS = 4


@dataclass(frozen=True, slots=True)
class Levels:
    """The lowest and highest values of one image, with and without its outlying pixels."""

    lowest: float
    low: float
    high: float
    highest: float
    is_float: bool


def measure(samples: Samples) -> Levels | None:
    """Return an image's levels, or None if it has only values that stand for "no data"."""
    values = samples[np.isfinite(samples)].astype(np.float32)
    values = values[(np.abs(values) < 1e30) & (values != -9999) & (values != -32768)]
    if not values.size:
        return None
    # A lowest or highest value that lies far from all the others marks missing data, or a saturated sensor.
    if (inner := values[(values > values.min()) & (values < values.max())]).size and (span := np.ptp(inner)):
        values = values[(values > inner.min() - _FAR * span) & (values < inner.max() + _FAR * span)]
    spread = values[:: values.size // _MOST_VALUES | 1]
    low, high = np.percentile(spread, (_OUTLIERS_PERCENT, 100 - _OUTLIERS_PERCENT), method="nearest")
    return Levels(float(values.min()), float(low), float(high), float(values.max()), samples.dtype.kind == "f")


def choose_range(images: Mapping[str, Levels], findings: Findings) -> PixelRange | None:
    """Return the usual range that the values fill, or else their own. Return None if no one range can serve."""
    levels = _without_outliers(list(images.values()))
    shares = [name for name, one in images.items() if one.is_float and one.high <= _OVERSHOOT]
    if shares and (counts := [name for name, one in images.items() if not one.is_float]):
        findings.note("mixed_pixel_types", f"{shares[0]} and {counts[0]}")
        return None
    low, high = min(one.low for one in levels), max(one.high for one in levels)
    lowest, highest = min(one.lowest for one in levels), max(one.highest for one in levels)
    # The outlying pixels are kept, unless they would take most of the range. Small spots on black may be all there is.
    if high == low or highest - lowest <= 2 * (high - low):
        low, high = lowest, highest
    finest = min((one.high - one.low for one in levels if one.high > one.low), default=high - low)
    least_share = _LEAST_SHARE if 255 * finest >= _FEWEST_LEVELS * (high - low) / _LEAST_SHARE else 0.9
    top = next((top for top in _USUAL_TOPS if high <= top * _OVERSHOOT), None)
    if top and low >= top * (1 - _OVERSHOOT) and (high == low or high - low >= least_share * top):
        return 0.0, float(top)
    return (low, high) if high > low else (low, low + max(1.0, abs(low)))


def _without_outliers(images: list[Levels]) -> list[Levels]:
    """Return the images' levels without the few, such as a saturated frame, that lie far outside all the others'."""
    spare = len(images) // _IMAGES_FOR_ONE_OUTLIER
    low, high = sorted(one.low for one in images)[spare], sorted(one.high for one in images)[-1 - spare]
    reach = _FAR * (high - low)
    return [one for one in images if low - reach <= one.low and one.high <= high + reach] if reach else images


def note_flat_images(images: Mapping[str, Levels], pixel_range: PixelRange, findings: Findings) -> None:
    """Warn of the images that have detail, but lose it in this range."""
    low, high = pixel_range
    for name, one in images.items():
        span = min(one.high, high) - max(one.low, low)
        if one.high > one.low and 255 * span < _FEWEST_LEVELS * (high - low):
            findings.note("flat_images", f"{name} has {one.low:g} to {one.high:g}, in a range of {low:g} to {high:g}")
