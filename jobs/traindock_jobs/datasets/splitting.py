"""Making a validation split where a dataset has none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from traindock_core.entities import IngestOptions

from .findings import Findings
from .samples import Picture

_ENOUGH_TO_VALIDATE = 5000


def with_validation(pictures: Sequence[Picture], options: IngestOptions, findings: Findings) -> list[Picture]:
    """Move a seeded share of each class out of the training split."""
    splits = {picture.split for picture in pictures}
    if "validation" in splits:
        return list(pictures)
    by_class: defaultdict[str, list[Picture]] = defaultdict(list)
    for picture in pictures:
        if picture.split == "train":
            by_class[picture.label].append(picture)
    # With no test split, the validation split gives the job's result, and so needs to be larger.
    usual = 0.1 if "test" in splits else 0.2
    training_images = max(1, sum(map(len, by_class.values())))
    fraction = options.validation_fraction or min(usual, _ENOUGH_TO_VALIDATE / training_images)
    moved: set[Picture] = set()
    for label, members in by_class.items():
        count = min(len(members) - 1, max(1, round(fraction * len(members))))
        moved.update(Random(f"{options.seed}/{label}").sample(members, count))
        if not count:
            findings.note("class_not_in_validation", label)
    return [replace(picture, split="validation") if picture in moved else picture for picture in pictures]
