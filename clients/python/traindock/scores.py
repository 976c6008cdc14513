"""Scores in words. A top-1 never stands without its split, its count and its interval."""

from collections.abc import Sequence

from .generated.models import Epoch, JobResult, Model, TrainingCandidate
from .generated.types import Unset

Interval = Sequence[float] | Unset | None


def describe_score(top1: float | Unset | None, split: object, images: int | Unset | None, interval: Interval) -> str:
    """Return a score such as `91.1% on 45 test images (95% interval 79.3 to 96.5%)`, or a dash if there is none."""
    if top1 is None or isinstance(top1, Unset):
        return "-"
    count = f"{images:,} " if images else ""
    bounds = f" (95% interval {100 * interval[0]:.1f} to {interval[1]:.1%})" if interval else ""
    which = f"all {count}" if split == "all" else f"{count}{split} "
    return f"{top1:.1%} on {which}images{bounds}"


def describe_validation(scored: JobResult | Model) -> str:
    """Return the validation score of a result or a model."""
    return describe_score(scored.validation_top1, "validation", scored.validation_images, scored.validation_interval)


def validation_cell(scored: JobResult | Model | Epoch | TrainingCandidate | None) -> str:
    """Return the validation score in short, for a list. A list never shows the test, which must not be chosen by."""
    return short_score(scored.validation_top1, scored.validation_images, scored.validation_interval) if scored else "-"


def short_score(top1: float | Unset | None, images: int | Unset | None, interval: Interval) -> str:
    """Return a score such as `91.1% of 45 (79 to 97)`, for a column whose header names the split."""
    if top1 is None or isinstance(top1, Unset):
        return "-"
    bounds = f" of {images:,} ({100 * interval[0]:.0f} to {100 * interval[1]:.0f})" if interval else ""
    return f"{top1:.1%}{bounds}"
