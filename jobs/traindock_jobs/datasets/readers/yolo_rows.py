"""Tell YOLO's longer rows apart: the points of an outline, or a box that key points, a confidence or an id follow."""

import math
from collections import Counter
from collections.abc import Sequence

from ..samples import SHARES
from .box_forms import count_misfits, edges_of

_FEWEST_ROWS = 3
_MOST = 0.8  # of the rows, or of a row's points
_SLACK = 0.01  # of the image
_PAST_ANY_POINT = 1.5  # as a key point's visibility of 2 is, or a track's id


def length_of_extended_boxes(rows: Sequence[Sequence[float]]) -> int | None:
    """Return how many numbers most rows have after the class, if those look like a box and more."""
    lengths = Counter(len(values) for values in rows if _is_extended_box(values))
    return next((length for length, count in lengths.items() if count >= max(_FEWEST_ROWS, _MOST * len(rows))), None)


def _is_extended_box(values: Sequence[float]) -> bool:
    box, rest = values[:4], values[4:]
    if not rest or count_misfits([(box, SHARES)], "cxcywh") or _is_plainly_an_outline(values):
        return False
    has_first_id = len(rest) == 2 and rest[1] == 1
    if len(rest) % 2 or max(rest) > _PAST_ANY_POINT or has_first_id:
        return True
    # A key point has two numbers or three, and a prediction's confidence may follow the last.
    has_triples = len(rest) % 3 == 0 or (len(rest) % 3 == 1 and len(rest) > 4)
    return _are_inside(rest[::2], rest[1::2], box) or (has_triples and _are_inside(rest[::3], rest[1::3], box))


def _is_plainly_an_outline(values: Sequence[float]) -> bool:
    """Return whether the points end where they began, or are a rotated box's corners, whose diagonals bisect."""
    if len(values) in (8, 9):
        return all(
            math.isclose(values[at] + values[at + 4], values[at + 2] + values[at + 6], abs_tol=_SLACK) for at in (0, 1)
        )
    return len(values) > 9 and values[:2] == values[-2:]


def _are_inside(xs: Sequence[float], ys: Sequence[float], box: Sequence[float]) -> bool:
    left, top, right, bottom = edges_of(box, "cxcywh")
    points = [(x, y) for x, y in zip(xs, ys, strict=False) if x > 0 or y > 0]  # the others are not marked
    inside = sum(left - _SLACK <= x <= right + _SLACK and top - _SLACK <= y <= bottom + _SLACK for x, y in points)
    return inside >= _MOST * len(points)
