"""Say when a score means less than it seems to."""

import statistics
from collections.abc import Collection, Iterator, Sequence

from traindock_core.entities import Advice, Result
from traindock_core.entities.intervals import share_interval
from traindock_core.entities.metrics import Evaluation

from ..datasets.stored import Split

_ENOUGH_GROUPS = 30
_LEAST_GAP = 0.05
_CLASSES_NAMED = 50


def cautions_of(evaluation: Evaluation, lacking: Collection[str] = ()) -> Iterator[Advice]:
    """Yield a warning if the score could be had without looking at the images, and for the classes that it hides.

    `lacking` has the evaluation's classes that the model does not have.
    """
    largest = max(evaluation.classes, key=lambda one: one.images)
    baseline = largest.images / evaluation.images
    if interval := evaluation.mean_average_precision_interval:
        chance = statistics.mean(
            one.images / evaluation.images for one in evaluation.classes if one.images or not baseline
        )
        if interval[0] <= chance:
            yield Advice(
                "no_better_than_chance",
                f"An mAP of {evaluation.mean_average_precision:.3f} does not clearly beat giving every image the same "
                f"answer, which scores {chance:.3f} on these {evaluation.images:,} images.",
            )
    if evaluation.top1_interval and evaluation.top1_interval[0] <= baseline:
        beat = "clearly beat" if evaluation.top1 > baseline else "beat"
        yield Advice(
            "no_better_than_largest_class",
            f"Top-1 of {evaluation.top1:.1%} does not {beat} always naming the largest class, {largest.label!r}, "
            f"which scores {baseline:.1%} on these {evaluation.images:,} images.",
        )
    own = [one for one in evaluation.classes if one.label not in lacking]
    if missed := sorted((one for one in own if one.recall == 0), key=lambda one: -one.images):
        names = _listed([f"{one.label!r} (0 of {one.images:,})" for one in missed])
        yield Advice(
            "classes_never_right",
            f"The model gets no image right in {len(missed):,} of its {len(own):,} classes: {names}. "
            "Check their labels, and add training images of them.",
        )
    if unscored := [repr(one.label) for one in own if not one.images]:
        yield Advice(
            "unscored_classes",
            f"No image was scored for {len(unscored):,} of the {len(own):,} classes: {_listed(unscored)}. "
            f"Neither {'mAP nor macro F1' if interval else 'top-1 nor balanced accuracy'} says anything about them.",
        )


def lacking_classes(evaluation: Evaluation, lacking: Collection[str], who: str = "The model") -> Iterator[Advice]:
    """Yield a warning if some images are of classes that a model does not have, with its top-1 on the others."""
    if not (missed := [one for one in evaluation.classes if one.images and one.label in lacking]):
        return
    names, count = _listed([repr(one.label) for one in missed]), sum(one.images for one in missed)
    effect = "It misses those labels on every image, which lowers mAP and F1."
    if evaluation.mean_average_precision is None:
        effect = f"Their {count:,} images count as wrong."
        if others := evaluation.images - count:
            effect += f" Of the other {others:,}, it gets {round(evaluation.top1 * evaluation.images):,} right."
    yield Advice("unmatched_classes", f"{who} lacks {len(missed):,} of the dataset's classes: {names}. {effect}")


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _CLASSES_NAMED
    return ", ".join(names[:_CLASSES_NAMED]) + f" and {more:,} more, which the job's metrics list" * (more > 0)


def few_groups(split: Split) -> Iterator[Advice]:
    """Yield a warning if the images are of a few clips or patients, as an interval takes them all to be unrelated."""
    groups = split.dataset.groups()
    count = len({groups[row] or row for row in split.rows.tolist()})
    if count < _ENOUGH_GROUPS and 2 * count <= len(split):
        yield Advice(
            "few_groups",
            f"The {len(split):,} {split.name} images are of only {count} groups, such as clips or patients. So the "
            f"score is as uncertain as one on {count} images, whatever its interval says. Add more groups.",
        )


def flattering_thresholds(result: Result) -> Iterator[Advice]:
    """Yield a warning if F1 was measured on the validation split. Call it only if the thresholds were fitted there."""
    if result.macro_f1 is not None and result.split == "validation":
        message = "The thresholds were fitted on these same images, which flatters F1 but not mAP."
        yield Advice("thresholds_fitted_here", f"{message} For a fair F1, give the dataset a test split.")


def flattering_validation(result: Result) -> Iterator[Advice]:
    """Yield a warning if validation is so far above the test that chance does not explain it."""
    validation, test = result.validation_top1, result.top1
    words, interval = "top-1 is {:.1%}, far above the test's {:.1%}", result.top1_interval
    if result.mean_average_precision is not None:
        validation, test = result.validation_mean_average_precision, result.mean_average_precision
        words, interval = "mAP is {:.3f}, far above the test's {:.3f}", result.mean_average_precision_interval
    if validation is None or test is None or not interval:
        return
    bounds = share_interval(validation, result.validation_images)
    if validation - test > _LEAST_GAP and bounds and bounds[0] > interval[1]:
        yield Advice(
            "validation_above_test",
            f"Validation {words.format(validation, test)}. The validation images may share scenes with the training "
            "images, so expect new photos to score like the test.",
        )
