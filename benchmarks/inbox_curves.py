"""Label a heap as a person would who always knows the answer, with the service's own suggestions and questions."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Inbox
from traindock_core.entities.inboxes import Label
from traindock_core.store.backend import Backend
from traindock_core.store.inbox_contents import InboxContents, InboxImage, read_rows
from traindock_service.inboxes.choosing import choose
from traindock_service.inboxes.heap import Heap
from traindock_service.inboxes.opening import opened
from traindock_service.inboxes.suggestions import Suggestions

Features = Mapping[str, NDArray[np.float16]]  # by the images' names, which start with their classes

_KEPT_SHARE = 0.9  # of the heap, for each seed, as the questions follow from the heap alone


@dataclass(frozen=True)
class Point:
    """The state after one batch of labels."""

    labels: int
    test_top1: float
    interval_holds: bool | None  # the accuracy on the images that are still unlabelled; None if none is stated
    interval_width: float


def class_of(name: str) -> str:
    return name.partition("/")[0]


def batch_size(classes: int) -> int:
    return max(4, classes // 4)


def stored_features(backend: Backend, id: str) -> tuple[Features, dict[str, bytes]]:
    """Return what a worker has computed for an inbox's images and for its words."""
    with opened(backend, id) as current:
        tables = (read_rows(backend.storage, pack.features) for pack in current.contents.packs if pack.features)
        rows = {row["sha256"].tobytes().hex(): row["features"] for table in tables for row in table}
        return {one.name: rows[one.sha256] for one in current.contents.images.values()}, dict(current.contents.words)


def simulate(
    inbox: Inbox,
    pool: Features,
    test: Features,
    words: dict[str, bytes],
    stops: Sequence[int],
    seed: int,
    *,
    at_random: bool,
) -> list[Point]:
    """Return a point for no label, and one after each batch. Some batch ends at each of the `stops`."""
    ids = {name: hashlib.sha256(f"{seed}/{name}".encode()).hexdigest() for name in pool}
    kept = sorted(pool, key=ids.__getitem__)[: round(_KEPT_SHARE * len(pool))]
    contents = InboxContents(images={ids[name]: InboxImage(ids[name], name, 0, None) for name in kept}, words=words)
    heap = Heap(
        contents, {ids[name]: pool[name] for name in kept} | {f"test/{name}": row for name, row in test.items()}
    )
    outside = heap.outside([f"test/{name}" for name in test])
    truth, done, points = np.array([inbox.classes.index(class_of(name)) for name in test]), 0, []
    while True:
        suggestions = Suggestions(inbox, contents, heap)
        top1 = (suggestions.suggester.predict(*outside).argmax(1) == truth).mean() if suggestions.exists.any() else 0
        left = np.flatnonzero(~suggestions.is_answered).tolist()
        right = sum(suggestions.suggested(at) == (class_of(heap.images[at].name),) for at in left)
        low, high = (suggestions.accuracy and suggestions.accuracy.interval) or (0, 0)
        points.append(Point(done, float(top1), low <= right / len(left) <= high if high and left else None, high - low))
        if not left or done >= stops[-1]:
            return points
        count = min(batch_size(len(inbox.classes)), next(one for one in stops if one > done) - done)
        for at, reason in choose(suggestions, {}, count, only_random=at_random).items():
            heap.images[at].label = Label(classes=(class_of(heap.images[at].name),), asked_as=reason)
            done += 1
