"""Scores in words. A top-1 or an mAP never stands without its split, its count and its interval."""

from collections.abc import Sequence

from .generated.models import Epoch, Evaluation, JobResult, Model, ProfileRow, SweepTrial, TrainingCandidate
from .generated.types import Unset

Interval = Sequence[float] | Unset | None


def describe_score(top1: float | Unset | None, split: object, images: int | Unset | None, interval: Interval) -> str:
    """Return a score such as `91.1% on 45 test images (95% interval 79.3 to 96.5%)`, or a dash if there is none."""
    if top1 is None or isinstance(top1, Unset):
        return "-"
    bounds = f" (95% interval {100 * interval[0]:.1f} to {interval[1]:.1%})" if interval else ""
    return f"{top1:.1%} on {_which_images(split, images)}{bounds}"


def describe_main_score(scored: JobResult | Model | Evaluation) -> str | None:
    """Return a top-1 with its name, or with several labels the mAP and macro F1. Return None if there is no score."""
    if isinstance(precision := scored.mean_average_precision, float):
        interval = scored.mean_average_precision_interval
        bounds = f" (95% interval {interval[0]:.3f} to {interval[1]:.3f})" if interval else ""
        f1 = f", macro F1 {scored.macro_f1:.3f}" if isinstance(scored.macro_f1, float) else ""
        return f"mAP {precision:.3f} on {_which_images(scored.split, scored.images)}{bounds}{f1}"
    if scored.top1 is None:
        return None
    return f"top-1 {describe_score(scored.top1, scored.split, scored.images, scored.top1_interval)}"


def describe_validation(scored: JobResult | Model) -> str | None:
    """Return the validation score of a result or a model with its name, unless that is its main score."""
    top1, precision, images = scored.validation_top1, scored.validation_mean_average_precision, scored.validation_images
    if scored.split not in ("test", None):
        return None
    if isinstance(precision, float):
        return f"mAP {precision:.3f} on {_which_images('validation', images)}"
    return f"top-1 {describe_score(top1, 'validation', images, scored.validation_interval)}" if top1 else None


def validation_cell(scored: JobResult | Model | Epoch | TrainingCandidate | ProfileRow | SweepTrial | None) -> str:
    """Return the validation score in short, for a list. A list never shows the test, which must not be chosen by."""
    if scored and isinstance(scored.validation_mean_average_precision, float):
        return f"mAP {scored.validation_mean_average_precision:.3f} of {scored.validation_images:,}"
    return short_score(scored.validation_top1, scored.validation_images, scored.validation_interval) if scored else "-"


def short_score(top1: float | Unset | None, images: int | Unset | None, interval: Interval) -> str:
    """Return a score such as `91.1% of 45 (79 to 97)`, for a column whose header names the split."""
    if top1 is None or isinstance(top1, Unset):
        return "-"
    bounds = f" of {images:,} ({100 * interval[0]:.0f} to {100 * interval[1]:.0f})" if interval else ""
    return f"{top1:.1%}{bounds}"


def _which_images(split: object, images: int | Unset | None) -> str:
    count = f"{images:,} " if images else ""
    return f"all {count}images" if split == "all" else f"{count}{split} images"
