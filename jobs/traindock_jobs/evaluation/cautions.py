"""Say when a score means less than it seems to."""

from collections.abc import Iterator

from traindock_core.entities import Advice, Result
from traindock_core.entities.metrics import Evaluation

_LEAST_GAP = 0.05
_CLASSES_NAMED = 5


def cautions_of(evaluation: Evaluation) -> Iterator[Advice]:
    """Yield a warning if the score could be had without looking at the images, and one if it leaves classes out."""
    largest = max(evaluation.classes, key=lambda one: one.images)
    baseline = largest.images / evaluation.images
    if evaluation.top1_interval and evaluation.top1_interval[0] <= baseline:
        beat = "clearly beat" if evaluation.top1 > baseline else "beat"
        yield Advice(
            "no_better_than_largest_class",
            f"Top-1 of {evaluation.top1:.1%} does not {beat} always naming the largest class, {largest.label!r}, "
            f"which scores {baseline:.1%} on these {evaluation.images:,} images.",
        )
    if unscored := [one.label for one in evaluation.classes if not one.images]:
        names = ", ".join(map(repr, unscored[:_CLASSES_NAMED])) + ", …" * (len(unscored) > _CLASSES_NAMED)
        yield Advice(
            "unscored_classes",
            f"No image was scored for {len(unscored):,} of the {len(evaluation.classes):,} classes: {names}. "
            "Neither top-1 nor balanced accuracy says anything about them.",
        )


def flattering_validation(result: Result) -> Iterator[Advice]:
    """Yield a warning if validation is so far above the test that chance does not explain it."""
    if result.top1 is None or result.validation_top1 is None or not result.validation_interval:
        return
    assert result.top1_interval
    if result.validation_top1 - result.top1 > _LEAST_GAP and result.validation_interval[0] > result.top1_interval[1]:
        yield Advice(
            "validation_above_test",
            f"Validation top-1 is {result.validation_top1:.1%}, far above the test's {result.top1:.1%}. The validation "
            "images may share scenes with the training images, so expect new photos to score like the test.",
        )
