"""Keep the images that a model trained on, their copies and the rest of their groups out of its scores."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Advice
from traindock_core.errors import Invalid
from traindock_core.store.dataset_files import FINGERPRINT, load_fingerprints
from traindock_core.wording import counted

from ..datasets.duplicates import same_pictures
from ..datasets.fingerprints import Fingerprints
from ..datasets.stored import Split, StoredDataset
from .cautions import few_groups, inbox_labels

Mask = NDArray[np.bool_]  # with an entry for each of a dataset's rows

_ENOUGH_IMAGES = 10


@dataclass(frozen=True)
class Seen:
    """These are the images that some models, and their ancestors, trained on."""

    fingerprints: Fingerprints = field(default_factory=lambda: np.empty(0, FINGERPRINT))
    unknown: tuple[str, ...] = ()  # the ids of those whose images nobody recorded

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read the file that `save` wrote."""
        return cls(load_fingerprints(path, FINGERPRINT))

    def plus(self, fingerprints: Fingerprints) -> Self:
        """Return these images and some more."""
        both = np.concatenate([self.fingerprints, fingerprints])
        _, first = np.unique(both["sha256"].copy().view("S32"), return_index=True)
        return type(self)(both[first], self.unknown)

    def plus_training_split(self, dataset: StoredDataset) -> Self:
        """Return these images and those that a model trains on, given this dataset."""
        return self.plus(dataset.fingerprints()[dataset.split("train").rows])

    def save(self, path: Path) -> None:
        """Write the fingerprints to a file."""
        np.save(path, self.fingerprints, allow_pickle=False)

    def among(self, dataset: StoredDataset) -> Mask:
        """Return which of a dataset's rows show one of these pictures, or share a group with one that does."""
        count = len(dataset.index)
        is_seen = np.zeros(count, np.bool_)
        if len(self.fingerprints):
            both = np.concatenate([dataset.fingerprints(), self.fingerprints])
            related = same_pictures(both, dataset.index["label"].tolist())
            related.join_equal(group or None for group in dataset.groups())
            for members in related.members():
                if members[-1] >= count:
                    is_seen[[row for row in members if row < count]] = True
        return is_seen

    def warnings(self, left_out: int) -> Iterator[Advice]:
        """Yield what a reader of a score must know, given how many images were left out of it."""
        if left_out:
            which = "that a model trained on, or whose copy or relative it trained on"
            yield Advice("seen_images", f"The score leaves out {counted(left_out, 'image')} {which}.")
        if self.unknown:
            yield Advice(
                "unknown_training_images",
                f"What {' and '.join(self.unknown)} trained on is not known, as it was uploaded, or it or its dataset "
                "was deleted. Any of those images that are in this dataset flatter the score.",
            )


def are_enough_unseen(split: Split, is_seen: Mask) -> bool:
    """Return whether a split can still give a score. A small one may, if it keeps most of its images."""
    left = int(np.sum(~is_seen[split.rows]))
    return left >= _ENOUGH_IMAGES or 2 * left > len(split)


def unseen(split: Split, is_seen: Mask) -> Split:
    """Return the split without the seen images, or raise `Invalid` if too few remain."""
    kept = split.only(~is_seen[split.rows])
    if not are_enough_unseen(split, is_seen):
        which = "images" if split.name == "all" else f"{split.name} images"
        raise Invalid(
            "too_few_unseen_images",
            f"Only {len(kept):,} of the {len(split):,} {which} can be scored: a model trains or has trained on the "
            "others, on their copies, or on relatives such as the same patient or clip. A score needs "
            f"{_ENOUGH_IMAGES}. Add new photos to the validation split, or use another dataset. If its splits divide "
            "its groups, upload it with no splits. A promotion without `if_better` needs no score.",
        )
    return kept


def without_seen_held_out(dataset: StoredDataset, seen: Seen) -> tuple[StoredDataset, int, list[Advice]]:
    """Return the dataset to train on, whose validation and test splits lack the seen images.

    Also return how many those were, and what to warn of. A test split with too few left is dropped.
    """
    is_seen, test = seen.among(dataset), dataset.split("test")
    is_seen[dataset.split("train").rows] = False
    unseen(dataset.split("validation"), is_seen)
    warnings = list(seen.warnings(left_out := int(is_seen.sum())))
    if len(test) and not are_enough_unseen(test, is_seen):
        is_seen[test.rows] = True
        warnings.append(Advice("too_few_unseen_images", "Too few test images are left, so the test split is not used."))
    unseen_only = dataset.without(is_seen)
    scored = unseen_only.held_out()
    return unseen_only, left_out, [*warnings, *few_groups(scored), *inbox_labels(scored)]
