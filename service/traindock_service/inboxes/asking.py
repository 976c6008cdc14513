"""Hand out images to label. Each is reserved for a while, so that two people never get the same one."""

import time
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from traindock_core.entities.inboxes import Reason
from traindock_core.store.backend import Backend

from .choosing import choose
from .classes import require_class
from .opening import opened
from .views import ImageView, show_image

RESERVED_SECONDS = 600
_REMEMBERED_SECONDS = 30 * 86_400


class Questions:
    """What an inbox has asked, in Redis alone. If that is lost, a label only lacks the reason for its question."""

    def __init__(self, backend: Backend, inbox_id: str) -> None:
        self._redis: Any = backend.redis
        self._deadlines, self._notes = f"td:inbox-reserved:{inbox_id}", f"td:inbox-asked:{inbox_id}"

    def notes(self, checksums: Sequence[str]) -> dict[str, tuple[Reason, str]]:
        """Return why each of some images was last asked about, and who was asked."""
        found = zip(checksums, self._redis.hmget(self._notes, checksums) if checksums else (), strict=True)
        return {sha256: note.decode().partition(" ")[::2] for sha256, note in found if note}

    def open(self) -> dict[str, tuple[Reason, str]]:
        """Return the notes of the images that are reserved."""
        self._redis.zremrangebyscore(self._deadlines, 0, time.time())
        return self.notes([one.decode() for one in self._redis.zrange(self._deadlines, 0, -1)])

    def reserve(self, reasons: dict[str, Reason], labeller: str) -> set[str]:
        """Reserve some images, and return those that another process has not just taken."""
        pipe = self._redis.pipeline()
        for sha256 in reasons:
            pipe.zadd(self._deadlines, {sha256: time.time() + RESERVED_SECONDS}, nx=True)
        ours = {sha256 for sha256, is_new in zip(reasons, pipe.execute(), strict=True) if is_new}
        if ours:
            pipe.hset(self._notes, mapping={sha256: f"{reasons[sha256]} {labeller}" for sha256 in ours})
            pipe.expire(self._notes, _REMEMBERED_SECONDS).expire(self._deadlines, RESERVED_SECONDS).execute()
        return ours

    def release(self, checksums: Iterable[str]) -> None:
        """Let some images be asked about again."""
        if listed := list(checksums):
            self._redis.zrem(self._deadlines, *listed)

    def forget(self) -> None:
        """Delete all of it."""
        self._redis.delete(self._deadlines, self._notes)


def next_images(
    backend: Backend,
    id: str,
    count: int,
    *,
    reserves: bool,
    labeller: str = "",
    suggested: str | None = None,
    random: bool = False,
) -> list[ImageView]:
    """Return unlabelled images that nobody else is looking at. A named `labeller` first gives back their last ones."""
    questions = Questions(backend, id)
    with opened(backend, id) as current:
        suggestions, heap = current.suggestions, current.suggestions.heap
        reserved = questions.open()
        own = {sha256 for sha256, (_, who) in reserved.items() if labeller and who == labeller}
        questions.release(own if reserves else ())
        asked = {heap.positions[one]: reserved[one][0] for one in reserved.keys() & heap.positions.keys() - own}
        found: dict[int, Reason] = {}
        while (wanted := count - len(found)) > 0:
            if suggested is None:
                chosen = choose(suggestions, asked, wanted, only_random=random)
            else:
                fitting = suggestions.suggests(require_class(current.inbox, suggested, "suggested"))
                free = np.flatnonzero(fitting & ~suggestions.is_answered & ~suggestions.fits_no_class)
                in_order = free[np.argsort(-suggestions.probability[free], kind="stable")].tolist()
                chosen = dict.fromkeys(islice((at for at in in_order if at not in asked), wanted), "likeliest")
            if not chosen:
                break
            reasons = {heap.images[at].sha256: reason for at, reason in chosen.items()}
            ours = questions.reserve(reasons, labeller) if reserves else set(reasons)
            found |= {at: reason for at, reason in chosen.items() if heap.images[at].sha256 in ours}
            asked |= chosen
        return [show_image(current, at, reason=reason) for at, reason in found.items()]
