"""Find relatives by their looks: the frames of a clip, changed copies, and other shots of one scene."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from ..findings import Findings
from ..fingerprints import SMALLEST_TO_COMPARE, thumbnail_parts
from ..groups import Groups
from ..samples import Picture
from .likeness import RELATED, Matrix, likeness

Link = tuple[float, int, int]  # how alike two pictures are, and their positions

_BLOCK = 256  # in a class of more than four blocks, a picture is compared with those near it in name or in colour
_STRANGERS = 128  # pictures of other classes that each is compared with
_SAME_VIEW = 0.95  # a picture that is so much like one of another class is a shot of a fixed camera
_LARGEST_SHARE = 2 / 3  # of its class. Likeness that joins more is the look of the class, and not of one scene
_SHARE_OF_A_VIEW = 0.1  # of its class, where fixed cameras are expected
_SCENE_TO_WARN = 10
_MOST_TINT_SHIFT = 0.04  # in a channel's share of the mean colour, which brightening keeps
_DARK = 10  # added to each channel, as a nearly black picture has no tint
_FAINT_LIKENESS = 0.5
_FAINT_GROUP = 4  # or chains of faint likeness would join a whole class
_MOST_COLOUR_SHIFT = 16
_LARGEST_FAINT_CLASS = 2000  # every pair is compared


def join_by_looks(
    groups: Groups,
    pictures: Sequence[Picture],
    new: AbstractSet[int],
    findings: Findings,
    advanced: Callable[[], None],
    *,
    expects_views: bool,
) -> set[int]:
    """Join each new picture to those of its class that are much like it, and more so than any of another class.

    Return the new ones that are a fixed camera's shots. Their looks say nothing, so they are joined to none.
    """
    classes = _by_class(pictures, (at for at, picture in enumerate(pictures) if picture.split != "test"))
    sample = sorted((at for members in classes for at in members), key=lambda at: pictures[at].sha256)
    shots: set[int] = set()
    for members in (members for members in classes if not new.isdisjoint(members)):
        labels, links = pictures[members[0]].labels, list[Link]()
        strangers = _strangers(pictures, sample, labels)
        for some, nearby in _neighbourhoods(pictures, members):
            if some := [at for at in some if at in new]:
                strengths, is_shot = _compare(pictures, some, nearby, strangers)
                shots.update(compress(some, is_shot))
                links += _strongest_links(strengths, some, nearby)
                advanced()
        if expects_views:
            in_views = _in_long_chains(links, members)
            shots |= in_views & set(new)
            links = [link for link in links if link[1] not in in_views]
        settled = [at for at in members if at not in new]
        if not _join(groups, links, settled, _LARGEST_SHARE * len(members)) and len(members) >= _SCENE_TO_WARN:
            findings.note("one_scene", ";".join(labels))
    return shots


def _in_long_chains(links: list[Link], members: list[int]) -> set[int]:
    """Return the members that the links join into groups too large to hold out."""
    chains, place = Groups(len(members)), {at: number for number, at in enumerate(members)}
    for _, first, second in links:
        chains.join(place[first], place[second])
    return {at for at in members if chains.size(place[at]) > max(1, _SHARE_OF_A_VIEW * len(members))}


def _join(groups: Groups, links: list[Link], settled: list[int], largest: float) -> bool:
    """Follow the links, the strongest first. Stop and return False at one that would make too large a group."""
    anchored = set(map(groups.root, settled))  # two such groups may be in two splits, and so stay apart
    for _, first, second in sorted(links, reverse=True):
        roots = {groups.root(first), groups.root(second)}
        if len(roots) == 1 or roots <= anchored:
            continue
        if groups.size(first) + groups.size(second) > largest:
            return False
        groups.join(first, second)
        if roots & anchored:
            anchored |= roots
    return True


def join_faintly_alike(groups: Groups, pictures: Sequence[Picture], positions: Iterable[int]) -> None:
    """Join each of some pictures to the one of its class that it is most like, even faintly, in small groups."""
    for members in (one for one in _by_class(pictures, sorted(positions)) if 1 < len(one) <= _LARGEST_FAINT_CLASS):
        greys, colours = _thumbnails(pictures[at] for at in members)
        greys = greys - greys.mean(1, keepdims=True)
        greys /= np.maximum(np.linalg.norm(greys, axis=1, keepdims=True), 1)
        correlations = greys @ greys.T
        for channel in colours.T:
            correlations[np.abs(channel[:, None] - channel) > _MOST_COLOUR_SHIFT] = -1
        np.fill_diagonal(correlations, -1)
        nearest, best = correlations.argmax(1), correlations.max(1)
        largest = min(_FAINT_GROUP, _LARGEST_SHARE * len(members))
        for one in np.argsort(-best, kind="stable"):
            first, second = members[one], members[nearest[one]]
            if best[one] >= _FAINT_LIKENESS and groups.size(first) + groups.size(second) <= largest:
                groups.join(first, second)


def look_related(some: Sequence[Picture], others: Sequence[Picture]) -> bool:
    """Return whether any of some pictures is much like any of the others."""
    return bool(likeness(_thumbnails(some[:_BLOCK])[0], _thumbnails(others[: 4 * _BLOCK])[0]).max() >= RELATED)


def note_lookalikes_in_given_splits(pictures: Sequence[Picture], findings: Findings) -> None:
    """Warn if many held-out pictures look related to a training picture, and no group says so.

    Looks are too uncertain to take images out of the splits that a user has chosen.
    """
    order = sorted(range(len(pictures)), key=lambda at: pictures[at].sha256)
    held_out = list(islice((at for at in order if pictures[at].split != "train" and not pictures[at].group), _BLOCK))
    trained, pairs = [at for at in order if pictures[at].split == "train"], []
    classes = {pictures[members[0]].labels: members[: 4 * _BLOCK] for members in _by_class(pictures, trained)}
    for some in _by_class(pictures, held_out):
        if nearby := classes.get(labels := pictures[some[0]].labels):
            strengths, _ = _compare(pictures, some, nearby, _strangers(pictures, trained, labels))
            pairs += [(at, nearby[row.argmax()]) for at, row in zip(some, strengths, strict=True) if row.any()]
    if len(held_out) >= _SCENE_TO_WARN and 2 * len(pairs) > len(held_out):
        for pair in pairs:
            findings.note("scenes_in_two_splits", " and ".join(pictures[at].name for at in pair))


def _strangers(pictures: Sequence[Picture], positions: Iterable[int], labels: tuple[str, ...]) -> list[int]:
    return list(islice((at for at in positions if pictures[at].labels != labels), _STRANGERS))


def _by_class(pictures: Sequence[Picture], positions: Iterable[int]) -> list[list[int]]:
    classes: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for at in positions:
        if max(pictures[at].fingerprint.width, pictures[at].fingerprint.height) >= SMALLEST_TO_COMPARE:
            classes[pictures[at].labels].append(at)
    return list(classes.values())


def _neighbourhoods(pictures: Sequence[Picture], members: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """Yield parts of a class, each with the pictures to compare it with."""
    if len(members) <= 4 * _BLOCK:
        yield members, members
        return

    def colour(at: int) -> tuple[float, int]:
        red, green, blue = pictures[at].fingerprint.thumbnail[-3:]
        return (red - blue) / (1 + red + green + blue), green

    for order in (sorted(members, key=lambda at: pictures[at].name), sorted(members, key=colour)):
        for start in range(0, len(order), _BLOCK):
            yield order[start : start + _BLOCK], order[max(0, start - _BLOCK // 2) : start + _BLOCK * 3 // 2]


def _compare(
    pictures: Sequence[Picture], some: list[int], nearby: list[int], strangers: list[int]
) -> tuple[Matrix, NDArray[np.bool_]]:
    """Return how strongly some pictures are linked to each nearby one, or 0. Also say which are a camera's shots."""
    (greys, colours), (others, other_colours) = (
        _thumbnails(pictures[at] for at in positions) for positions in (some, nearby + strangers)
    )
    found = likeness(greys, others)
    tints, other_tints = ((one + _DARK) / (one + _DARK).sum(1, keepdims=True) for one in (colours, other_colours))
    found[np.abs(tints[:, None] - other_tints).max(2) > _MOST_TINT_SHIFT] = 0
    own, to_strangers = found[:, : len(nearby)], found[:, len(nearby) :].max(1, initial=RELATED, keepdims=True)
    # A brightened copy is linked too, but after the pictures that have the same colours.
    strengths = own * (1 - np.abs(colours[:, None] - other_colours[: len(nearby)]).max(2) / 256)
    is_shot = to_strangers >= _SAME_VIEW
    return np.where((own > to_strangers) & ~is_shot, strengths, 0), is_shot[:, 0]


def _strongest_links(found: Matrix, some: list[int], nearby: list[int]) -> Iterator[Link]:
    """Yield the strongest links that connect all that any links connect: Prim's maximum spanning forest."""
    weights, place = np.zeros((len(nearby), len(nearby)), np.float32), {at: n for n, at in enumerate(nearby)}
    weights[[place[at] for at in some]] = found
    weights = np.maximum(weights, weights.T)
    np.fill_diagonal(weights, 0)
    waiting = weights.max(1) > 0
    best, partner = np.zeros(len(nearby), np.float32), np.zeros(len(nearby), np.intp)
    while waiting.any():
        one = int(np.where(waiting, best, -1).argmax())
        waiting[one] = False
        if best[one]:
            yield float(best[one]), nearby[one], nearby[partner[one]]
        partner[weights[one] > best] = one
        np.maximum(best, weights[one], out=best)


def _thumbnails(pictures: Iterable[Picture]) -> tuple[Matrix, Matrix]:
    return thumbnail_parts(picture.fingerprint.thumbnail for picture in pictures)
