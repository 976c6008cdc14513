"""A job's curves, as inline SVG."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from ..generated.models import Metrics
from ..scores import describe_score, describe_value
from .facts import describe_number
from .markup import BLUE, GREY, ORANGE, note, side_by_side, text

_Points = Sequence[tuple[float, float]]

_MOST_POINTS = 150
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 350, 170, 68, 340, 26, 146


def draw_curves(metrics: Metrics) -> str:
    """Return the loss and the validation score, by epoch. Until two epochs have ended, it is the loss by step."""
    if len(epochs := metrics.epochs) < 2:
        return _chart("step", {"training loss": [(one.step, one.loss) for one in metrics.curve]}, describe_number)
    losses = {
        "training loss": [(one.epoch, one.train_loss) for one in epochs],
        "validation loss": [(one.epoch, one.validation_loss) for one in epochs],
    }
    last = epochs[-1]
    scores = {"validation score": [(one.epoch, one.validation_score.value) for one in epochs]}
    write_score = partial(describe_value, last.validation_score.metric)
    charts = _chart("epoch", losses, describe_number), _chart("epoch", scores, write_score)
    so_far = "" if metrics.evaluation else note(f"Epoch {last.epoch:,}: {describe_score(last.validation_score)}")
    return side_by_side(charts) + so_far


def _chart(unit: str, lines: dict[str, list[tuple[int, float]]], write: Callable[[float], str]) -> str:
    finite = {name: [(x, y) for x, y in line if y is not None and math.isfinite(y)] for name, line in lines.items()}
    if not (every := [point for line in finite.values() for point in line]):
        return ""
    (first, last), (low, high) = ((min(values), max(values)) for values in zip(*every, strict=True))

    def place(x: float, y: float) -> str:
        across, up = (x - first) / (last - first or 1), (y - low) / (high - low) if high > low else 1
        return f"{_LEFT + across * (_RIGHT - _LEFT):.1f},{_BOTTOM - up * (_BOTTOM - _TOP):.1f}"

    parts = [
        f'<path d="M{_LEFT},{_TOP}V{_BOTTOM}H{_RIGHT}" fill="none" stroke="{GREY}"/>',
        _label(_LEFT - 6, _TOP + 4, write(high), "end"),
        _label(_LEFT - 6, _BOTTOM + 4, write(low) if high > low else "", "end"),
        _label(_LEFT, _HEIGHT - 8, f"{first:,}", "start"),
        _label((_LEFT + _RIGHT) // 2, _HEIGHT - 8, unit, "middle"),
        _label(_RIGHT, _HEIGHT - 8, f"{last:,}", "end"),
    ]
    for number, ((name, line), colour) in enumerate(zip(finite.items(), (BLUE, ORANGE), strict=False)):
        points = " ".join(place(*point) for point in _thinned([*line[:1], *line]))  # a lone point shows as a dot
        stroke = f'stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
        parts += [
            f'<polyline points="{points}" fill="none" {stroke}/>',
            _label(_LEFT + 100 * number, 14, name, "start", colour),
        ]
    size = f'width="{_WIDTH}" height="{_HEIGHT}" viewBox="0 0 {_WIDTH} {_HEIGHT}" style="max-width:100%"'
    return f'<svg {size} font-size="11" role="img" aria-label="{text(" and ".join(lines))}">{"".join(parts)}</svg>'


def _thinned(points: _Points) -> _Points:
    """Keep the lowest and the highest of each stretch, so that a spike still shows."""
    step = math.ceil(2 * len(points) / _MOST_POINTS) or 1
    stretches = (sorted(points[at : at + step], key=lambda point: point[1]) for at in range(0, len(points), step))
    return [point for stretch in stretches for point in sorted({stretch[0], stretch[-1]})]


def _label(x: int, y: int, words: str, anchor: str, colour: str = "currentColor") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text(words)}</text>'
