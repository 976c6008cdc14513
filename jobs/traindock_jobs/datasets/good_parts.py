"""Settle the normal class of a dataset whose task has verdicts, and check that it has enough good parts."""

from collections.abc import Sequence

from traindock_core.class_names import ClassNames
from traindock_core.errors import Invalid
from traindock_core.normal_classes import is_named_faulty, only_named_good
from traindock_core.tasks import ANOMALOUS, GOOD, verdict_of

from .samples import Picture, Sample, classes_of

_CLASSES_SHOWN = 20


def find_normal_class(images: Sequence[Sample | Picture], stated: str | None) -> str | None:
    """Return the stated class, or else the only training class, or the only one with a usual name for good parts."""
    trained = classes_of(one for one in images if one.split == "train")
    if not stated:
        return min(trained) if len(trained) == 1 and not is_named_faulty(*trained) else only_named_good(trained)
    if (found := ClassNames(trained - {ANOMALOUS}).find(stated)) is None:
        raise Invalid(
            "unknown_label",
            f"`normal_class` is {stated!r}, which is no class of good parts to train on. The classes are "
            f"{_listed(classes_of(images))}, and the training split has {_listed(trained)}.",
        )
    return found


def follow_normal_class(pictures: Sequence[Picture], before: str) -> str:
    """Return a version's normal class. If it has gone, a class of faults must not take its place."""
    trained = classes_of(one for one in pictures if one.split == "train") - {ANOMALOUS}
    if not (found := before if before in trained else only_named_good(trained)):
        mend = "Keep some, or name another class with `normal_class` in the options."
        raise Invalid("too_few_images", f"This change would leave no good part ({before!r}) to train on. {mend}")
    return found


def good_positions(pictures: Sequence[Picture], normal_class: str | None, split: str) -> set[int]:
    """Return the positions of a split's good parts. There are none while the normal class is unknown."""
    good = {label for label in classes_of(pictures) if normal_class and verdict_of(label, normal_class) == GOOD}
    return {at for at, one in enumerate(pictures) if one.split == split and good.intersection(one.labels)}


def too_few_good_parts(normal_class: str) -> Invalid:
    """Return the refusal of a dataset that can spare no good part for validation."""
    return Invalid(
        "too_few_images",
        f"The class {normal_class!r} needs at least two unrelated photos: some to learn from, and others to set the "
        "threshold on. Add more photos of good parts. If they only seem related, set `find_relatives` to false.",
    )


def _listed(classes: set[str]) -> str:
    return ", ".join(map(repr, sorted(classes)[:_CLASSES_SHOWN])) + ", …" * (len(classes) > _CLASSES_SHOWN) or "none"
