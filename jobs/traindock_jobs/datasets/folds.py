"""Cut a stored split into folds for cross-validation, with related images in one fold."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from traindock_core.tasks import TASKS

from .findings import Findings
from .fingerprints import Fingerprint
from .relatives import Relatives
from .samples import Picture, photo_of
from .stored import Split


def find_groups(split: Split, advanced: Callable[[], None], *, searches: bool) -> NDArray[np.intp]:
    """Return each image's group, as the position of one of its members, by the evidence that a made split uses."""
    relatives = relatives_in(split, advanced, searches=searches)
    relatives.join_faintly_alike(set(range(len(split))))
    return np.array([relatives.groups.root(at) for at in range(len(split))])


def relatives_in(split: Split, advanced: Callable[[], None], *, searches: bool) -> Relatives:
    """Return a split's copies and relatives."""
    dataset, rows = split.dataset, split.rows
    label_sets = [tuple(dataset.manifest.classes[at] for at in classes) for classes in dataset.label_sets]
    stated, names = dataset.groups(), split.names(range(len(split)))
    pictures = [
        Picture(
            name=name,
            photo=photo_of(name),
            group=stated[row],
            labels=label_sets[dataset.index["label"][row]],
            split=split.name,
            fingerprint=Fingerprint(*fingerprint),
        )
        for name, row, fingerprint in zip(names, rows, dataset.fingerprints()[rows].tolist(), strict=True)
    ]
    every, has_verdicts = set(range(len(split))), bool(TASKS[dataset.manifest.task].verdicts)
    return Relatives(pictures, every, Findings(), advanced, searches=searches, expects_views=has_verdicts)


def deal_folds(groups: NDArray[np.intp], strata: NDArray[np.int64], count: int) -> NDArray[np.intp]:
    """Return each image's fold. Each group, the largest first, goes to the fold that has least of its stratum."""
    sizes, folds = np.bincount(groups), np.empty_like(groups)
    leaders = np.random.default_rng(0).permutation(np.flatnonzero(sizes))
    held, totals = np.zeros((strata.max() + 1, count), np.int64), np.zeros(count, np.int64)
    for leader in leaders[np.argsort(-sizes[leaders], kind="stable")]:
        folds[leader] = fold = np.argmin(held[strata[leader]] * len(groups) + totals)
        held[strata[leader], fold] += sizes[leader]
        totals[fold] += sizes[leader]
    return folds[groups]
