"""Find copies: files that hold one picture, byte for byte or resized and saved again."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from traindock_core.store.dataset_files import THUMBNAIL_SIDE

from .fingerprints import SMALLEST_TO_COMPARE, Fingerprints, thumbnail_parts
from .fixed_views import COPY_DIFFERENCE, copies_among_shots, has_many_shots
from .groups import Groups

_TABLES = 12
_NEIGHBOURS = 8
_MOST_DIFFERING_BITS = 10
_VIEW_DIFFERENCE = 0.3  # as `COPY_DIFFERENCE`, for shots in which the part or the camera has moved a little
_MOST_COLOUR_SHIFT = 12
_CHUNK = 512
_BITS_SET = np.array([bin(byte).count("1") for byte in range(256)], np.uint8)


def same_pictures(
    fingerprints: Fingerprints, labels: Sequence[Hashable] | None = None, *, expects_views: bool = False
) -> Groups:
    """Return the positions joined into groups that each show one picture.

    Files with alike thumbnails are copies, except in the view of a fixed camera, where all thumbnails are alike.
    Such a view has several classes, or most of one, unless the caller `expects_views`. `labels` has the classes of
    the first positions.
    """
    groups = Groups(len(fingerprints))
    large = _join_identical(groups, fingerprints)
    thumbnails: list[bytes] = fingerprints["thumbnail"][large].tolist()
    views, alike = Groups(len(large)), Groups(len(large))
    views.join_equal(thumbnails)
    alike.join_equal(thumbnails)
    # One of each thumbnail, or its copies would take all the places of its neighbours.
    distinct = np.array([members[0] for members in alike.members()], np.intp)
    for pair in _candidates([thumbnails[at] for at in distinct]):
        first, second = (distinct[side] for side in pair)
        difference = _differences(*(map(thumbnails.__getitem__, side.tolist()) for side in (first, second)))
        for joined, most in ((views, _VIEW_DIFFERENCE), (alike, COPY_DIFFERENCE)):
            for one, other in zip(first[difference <= most].tolist(), second[difference <= most].tolist(), strict=True):
                joined.join(one, other)

    known = [""] * len(fingerprints) if labels is None else labels
    class_sizes = Counter(known[at] for at in large if at < len(known))
    in_fixed_view: set[int] = set()
    for view in ([large[at] for at in members] for members in views.members() if len(members) > 1):
        classes = Counter(known[at] for at in view if at < len(known))
        is_shared = len(classes) > 1 or any(2 * count > class_sizes[label] for label, count in classes.items())
        if (is_shared or expects_views) and has_many_shots(fingerprints[view]):
            in_fixed_view.update(view)
            for copy, shot in copies_among_shots(fingerprints[view]):
                groups.join(view[copy], view[shot])
    for leader, *others in alike.members():
        for other in others if large[leader] not in in_fixed_view else ():
            groups.join(large[leader], large[other])
    return groups


def _join_identical(groups: Groups, fingerprints: Fingerprints) -> list[int]:
    """Join the files that have the same pixels. Return the first of each set that is large enough to compare."""
    is_large = np.maximum(fingerprints["width"], fingerprints["height"]) >= SMALLEST_TO_COMPARE
    groups.join_equal(fingerprints["sha256"].tolist())
    groups.join_equal(
        ((thumbnail, crc) if crc else None) if large else thumbnail
        for (thumbnail, crc), large in zip(fingerprints[["thumbnail", "pixel_crc"]].tolist(), is_large, strict=True)
    )
    return [members[0] for members in groups.members() if is_large[members[0]]]


def _hashes(thumbnails: Sequence[bytes]) -> NDArray[np.uint64]:
    """Return two hashes of each thumbnail's 64 lowest cosine frequencies, as two rows.

    The first has a bit for each, set where it is above their median. Those bits are noise in a symmetric picture, where
    most are near zero. So the second has the signs of fixed random sums of them.
    """
    sums = np.random.default_rng(0).standard_normal((63, 64), np.float32)
    steps = np.arange(THUMBNAIL_SIDE) + 0.5
    cosines = np.cos(np.pi * np.outer(np.arange(8), steps) / THUMBNAIL_SIDE).astype(np.float32)
    hashes = np.empty((2, len(thumbnails)), np.uint64)
    for start in range(0, len(thumbnails), _CHUNK):
        greys, _ = thumbnail_parts(thumbnails[start : start + _CHUNK])
        spectra = (cosines @ greys.reshape(-1, THUMBNAIL_SIDE, THUMBNAIL_SIDE) @ cosines.T).reshape(-1, 64)
        bits = np.stack([spectra > np.median(spectra, axis=1, keepdims=True), spectra[:, 1:] @ sums > 0])
        hashes[:, start : start + _CHUNK] = np.packbits(bits, axis=2).view(np.uint64)[..., 0]
    return hashes


def _candidates(thumbnails: Sequence[bytes]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Pairs whose hashes are close. Hashes are sorted under several rotations of their bits, and each is compared
    only with its next few, so the work grows with the count and not its square."""
    found = [np.empty(0, np.intp)]  # each pair as one number
    for hashes, turn in product(_hashes(thumbnails), np.linspace(1, 63, _TABLES).astype(np.uint64)):
        order = np.argsort((hashes << turn) | (hashes >> (np.uint64(64) - turn)), kind="stable")
        for gap in range(1, _NEIGHBOURS + 1):
            differing = _BITS_SET[(hashes[order[:-gap]] ^ hashes[order[gap:]]).view(np.uint8)].reshape(-1, 8).sum(1)
            close = np.flatnonzero(differing <= _MOST_DIFFERING_BITS)
            first, second = order[close], order[close + gap]
            found.append(np.minimum(first, second) * len(order) + np.maximum(first, second))
        pairs = np.sort(np.concatenate(found))  # np.unique hashes, which takes several times the memory
        found = [pairs[np.diff(pairs, prepend=-1) > 0]]
    for start in range(0, len(found[0]), _CHUNK):
        yield np.divmod(found[0][start : start + _CHUNK], len(thumbnails))


def _differences(first: Iterable[bytes], second: Iterable[bytes]) -> NDArray[np.float32]:
    """Return how much each pair of thumbnails differs, as a share of their contrast. Other colours give infinity."""
    (greys, colours), (others, other_colours) = thumbnail_parts(first), thumbnail_parts(second)
    contrast = np.maximum(np.minimum(greys.std(1), others.std(1)), 1e-6)
    same_colour = np.abs(colours - other_colours).max(1) <= _MOST_COLOUR_SHIFT
    return np.where(same_colour, (greys - others).std(1) / contrast, np.float32(np.inf))
