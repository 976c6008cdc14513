"""Show a model's line between good parts and the rest, and what other lines would give."""

import math
from collections.abc import Iterator

from ..generated.models import Distribution, Line, LineScores
from ..scores import describe_interval
from .output import percent, print_fields, print_section

_RATES = (0, 0.01, 0.02, 0.05, 0.1, 0.2)  # of false alarms
_STEPS = 1000  # in one unit of the score, so that a threshold is exact as it is shown


def line_fields(line: Line | None) -> dict[str, str]:
    """Return the line and its errors in words. Each count is of the test split, if that has such images."""
    if not line:
        return {}
    splits = [(name, one) for name, one in (("validation", line.validation), ("test", line.test)) if one]
    fields = {"line": _describe_line(line), "caught": "unmeasured, as no faulty image was scored"}
    for split, one in splits:
        if one.faulty:
            share = percent(one.caught) + describe_interval("caught", one.caught_interval)
            caught = f"{one.faulty - one.misses:,} of {one.faulty:,} faulty {split} images"
            fields["caught"] = f"{caught}, {share}; {one.misses:,} missed"
        if one.good:
            share = percent(one.false_alarm_rate) + describe_interval("false_alarm_rate", one.false_alarm_rate_interval)
            fields["false alarms"] = f"{one.false_alarms:,} of {one.good:,} good {split} images, {share}"
    return fields


def print_lines(found: LineScores) -> None:
    """Print the line, and a row for it and for some others. No row has the test, which must not be chosen by."""
    print_fields({**line_fields(found.line)})
    scores, now = found.validation, found.line.threshold
    others = {_errors(scores, at): at for at in _thresholds(scores)}
    rows = (
        (f"{at:g}", _share(alarms, len(scores.good)), _share(misses, len(scores.faulty)), "this line" * (at == now))
        for (alarms, misses), at in sorted((others | {_errors(scores, now): now}).items(), key=lambda row: row[1])
    )
    print_section(("THRESHOLD", "FALSE ALARMS ON VALIDATION", "MISSES", ""), rows)


def _describe_line(line: Line) -> str:
    words = f"flags a score above {line.threshold:g}"
    if line.false_alarm_rate:  # which a line with too few faults for its cost holds instead
        words += f", drawn for {100 * line.false_alarm_rate:g}% of false alarms"
    elif line.miss_cost:
        words += f", with a miss cost of {line.miss_cost:g}"
    return f"{words}; the normal class is {line.normal_class}"


def _thresholds(scores: Distribution) -> Iterator[float]:
    """Yield the highest threshold that catches every fault, and the lowest that holds each rate."""
    if scores.faulty:
        yield math.floor(min(scores.faulty) * _STEPS - 0.1) / _STEPS
    good = sorted(scores.good, reverse=True)
    for rate in _RATES if good else ():
        yield math.ceil(good[int(rate * len(good))] * _STEPS + 0.1) / _STEPS


def _errors(scores: Distribution, threshold: float) -> tuple[int, int]:
    return sum(one > threshold for one in scores.good), sum(one <= threshold for one in scores.faulty)


def _share(count: int, total: int) -> str:
    return f"{count:,} of {total:,} ({count / total:.1%})" if total else "-"
