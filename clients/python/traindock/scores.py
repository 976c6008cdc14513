"""Scores in words. A score never stands without its split, its count and its interval."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from .generated.models import JobResult, Model, Score


@dataclass(frozen=True)
class _Metric:
    name: str
    unit: str = ""

    def number(self, value: float, *, short: bool = False) -> str:
        """Return a value without its unit, in three digits, or two if `short`."""
        return f"{100 * value:.{1 - short}f}" if self.unit == "%" else f"{value:.{3 - short}f}"


_METRICS = {
    "top1": _Metric("top-1", "%"),
    "top5": _Metric("top-5", "%"),
    "balanced_accuracy": _Metric("balanced accuracy", "%"),
    "mean_average_precision": _Metric("mAP"),
    "exact_match": _Metric("exact match", "%"),
    "right_verdicts": _Metric("right verdicts", "%"),
    "exact_counts": _Metric("exact counts", "%"),
    "exact_boxes": _Metric("exact boxes", "%"),
    "macro_f1": _Metric("macro F1"),
    "micro_f1": _Metric("micro F1"),
    "auroc": _Metric("AUROC"),
    "pixel_auroc": _Metric("pixel AUROC"),
    "ap50": _Metric("AP50"),
    "ap75": _Metric("AP75"),
    "ap": _Metric("AP"),
    "precision": _Metric("precision", "%"),
    "recall": _Metric("recall", "%"),
    "count_error": _Metric("count error"),
    "specificity": _Metric("good parts passed", "%"),
    "sensitivity": _Metric("faults caught", "%"),
    "caught": _Metric("caught", "%"),
    "false_alarm_rate": _Metric("false alarms", "%"),
}
# What an endpoint's scores count, by their split.
_NOUNS = {"disagreements": "disagreements", "complaints": "complaints", "volunteered": "volunteered labels"}

_FLAT_FIELD = re.compile(
    r"(validation_|live_|parent_)?"
    r"(top[15]|balanced_accuracy|mean_average_precision|m[ai]cro_f1|figures|split|images|interval)(_interval)?"
)


class _Validated(Protocol):
    @property
    def validation_score(self) -> Score | None: ...


def describe_value(metric: str, value: float) -> str:
    """Return a metric's value such as `91.1%` or `0.911`."""
    return _find(metric).number(value) + _find(metric).unit


def describe_figures(figures: Mapping[str, float], *metrics: str) -> list[str]:
    """Return each of these metrics that was measured, such as `top-5 99.0%`."""
    return [f"{_find(one).name} {describe_value(one, figures[one])}" for one in metrics if one in figures]


def describe_interval(metric: str, interval: Sequence[float] | None) -> str:
    """Return what follows a value, such as ` (95% interval 79.3 to 96.5%)`, if it has an interval."""
    found = _find(metric)
    return f" (95% interval {' to '.join(map(found.number, interval))}{found.unit})" if interval else ""


def describe_score(score: Score) -> str:
    """Return a score such as `top-1 91.1% on 45 test images (95% interval 79.3 to 96.5%)`."""
    metric, count = _find(score.metric), f"{score.images:,} " if score.images else ""
    noun = _NOUNS.get(score.split, f"{score.split} images")
    images = f"all {count}images" if score.split == "all" else f"{count}{noun}"
    bounds = describe_interval(score.metric, score.interval)
    return f"{metric.name} {describe_value(score.metric, score.value)} on {images}{bounds}"


def short_score(score: Score | None) -> str:
    """Return a score such as `top-1 91.1% of 45 (79 to 97)`, for a column whose header names the split."""
    if not score:
        return "-"
    metric, count = _find(score.metric), f" of {score.images:,}" if score.images else ""
    bounds = f" ({' to '.join(metric.number(one, short=True) for one in score.interval)})" if score.interval else ""
    return f"{metric.name} {describe_value(score.metric, score.value)}{count}{bounds}"


def describe_validation(scored: JobResult | Model) -> str | None:
    """Return the validation score of a result or a model, unless that is its main score."""
    score = scored.validation_score
    return describe_score(score) if score and score != scored.score else None


def validation_cell(scored: _Validated | None) -> str:
    """Return the validation score in short, for a list. A list never shows the test, which must not be chosen by."""
    return short_score(scored.validation_score if scored else None)


def repeats_score(field: str) -> bool:
    """Return whether a field beside a score is a flat copy of its parts, or a figure with no interval."""
    return bool(_FLAT_FIELD.fullmatch(field))


def _find(metric: str) -> _Metric:
    return _METRICS.get(metric) or _Metric(metric)  # a later service may have more
