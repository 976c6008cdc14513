"""Find shots of one scene. A made split keeps them together, as one would otherwise give the answer to another."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from .duplicates import Groups
from .fingerprints import SMALLEST_TO_COMPARE, thumbnail_parts
from .samples import Picture

_LEAST_CORRELATION = 0.5
_MOST_COLOUR_SHIFT = 16
_LARGEST_GROUP = 4  # or chains of likeness would join a whole class
_LARGEST_CLASS = 2000  # every pair is compared


def join_lookalikes(groups: Groups, pictures: Sequence[Picture], positions: Iterable[int]) -> None:
    """Join each of some pictures to the one of its class that it is most like, if their thumbnails are close."""
    by_class: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for at in sorted(positions):
        if max(pictures[at].width, pictures[at].height) >= SMALLEST_TO_COMPARE:
            by_class[pictures[at].labels].append(at)
    for members in (members for members in by_class.values() if 1 < len(members) <= _LARGEST_CLASS):
        greys, colours = thumbnail_parts(pictures[at].thumbnail for at in members)
        greys = greys - greys.mean(1, keepdims=True)
        greys /= np.maximum(np.linalg.norm(greys, axis=1, keepdims=True), 1)
        likeness = greys @ greys.T
        for channel in colours.T:
            likeness[np.abs(channel[:, None] - channel) > _MOST_COLOUR_SHIFT] = -1
        np.fill_diagonal(likeness, -1)
        nearest, best = likeness.argmax(1), likeness.max(1)
        for one in np.argsort(-best, kind="stable"):
            first, second = members[one], members[nearest[one]]
            if best[one] >= _LEAST_CORRELATION and groups.size(first) + groups.size(second) <= _LARGEST_GROUP:
                groups.join(first, second)
