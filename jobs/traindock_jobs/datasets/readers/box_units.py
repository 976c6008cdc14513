"""Notice boxes that would be taken for pixels, and that look like percent or thousandths of their images."""

from collections.abc import Iterable, Sequence

from .box_forms import Size, edges_of

SCALES = {"percent": 100, "thousandths": 1000}  # an image's side, in each unit

_FEWEST_BOXES = 3
_MUCH_LARGER = 1.5  # times the scale: in such an image, pixels would leave a third or more unused
_FAR_OUTSIDE = 1.2  # times an image's side, which an object that is cut off seldom reaches


def likely_unit(boxes: Iterable[Sequence[float]], sized: Iterable[tuple[Sequence[float], Size]], form: str) -> str:
    """Return the unit at whose scale the boxes stop although their images do not, or else "".

    `sized` has boxes with their images' sizes. It is read only if the numbers alone raise a doubt.
    """
    if not (unit := _unit_that_bounds(boxes, form)):
        return ""
    ends = [(edges_of(numbers, form)[2:], size) for numbers, size in sized]
    larger = sum(max(size) >= _MUCH_LARGER * SCALES[unit] for _, size in ends)
    outside = sum(max(right / width, bottom / height) > _FAR_OUTSIDE for (right, bottom), (width, height) in ends)
    return unit if 2 * larger > len(ends) or outside >= _FEWEST_BOXES else ""


def describe_unit(path: str, unit: str) -> str:
    """Return the cause of a refusal."""
    return f"The boxes in {path} stop at about {SCALES[unit]} and their images do not, so they may be in {unit}."


def _unit_that_bounds(boxes: Iterable[Sequence[float]], form: str) -> str:
    across, down, has_fractions, distinct = 0.0, 0.0, False, set[tuple[float, ...]]()
    for numbers in boxes:
        _, _, right, bottom = edges_of(numbers, form)
        across, down = max(across, right), max(down, bottom)
        has_fractions = has_fractions or any(2 * value % 1 for value in numbers)  # a centre in pixels may have a half
        if len(distinct) < _FEWEST_BOXES:
            distinct.add(tuple(numbers))
    if len(distinct) < _FEWEST_BOXES:
        return ""
    nearer, further = sorted((across, down))
    if has_fractions and 50 < further <= 110:  # percent nearly always has fractions, so they need not reach 100
        return "percent"
    # Pixels may all lie in one corner, but seldom end just at a round number both across and down.
    return next((unit for unit, scale in SCALES.items() if 0.9 * scale <= nearer <= further <= 1.01 * scale), "")
