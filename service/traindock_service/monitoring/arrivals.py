"""Add the photos that the API has stored to their inboxes, and keep them under their caps. The keeper does this."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

import msgspec
from redis import Redis

from traindock_core.entities import Endpoint, Inbox, Model, StoredFile, now
from traindock_core.entities.inboxes import EXPIRING, MOST_IMAGES, Detected, Edit
from traindock_core.entities.predictions import Captured
from traindock_core.errors import NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.inbox_contents import InboxImage, rename_boxes

from ..inboxes.images import without_images
from ..inboxes.opening import OpenInbox, change, opened
from .labels import apply_reports
from .reports import Reports
from .traffic import Traffic

ARRIVALS = "td:health:arrivals"
MOST_CAPTURED = 10_000  # of one endpoint, however small they are

_RECEIPTS = "td:health:taken:"
_RECEIPT_SECONDS = 120
_MOST_WAITING = 5000
_LONGEST_WAIT = timedelta(hours=1)  # after which the clean-up may have taken a file that no inbox knows of


@dataclass(frozen=True)
class Arrival:
    """An arrival is a photo that has been stored or, with no `file`, more about one that was stored before."""

    inbox: str
    sha256: str
    captured: Captured
    file: StoredFile | None


def has_room(redis: Redis) -> bool:
    """Return whether a keeper is keeping up."""
    waiting: Any = redis.llen(ARRIVALS)
    return bool(waiting < _MOST_WAITING)


def is_late(captured: Captured) -> bool:
    """Return whether a photo has waited too long to be added to its inbox."""
    return now() - captured.time >= _LONGEST_WAIT


def announce(redis: Redis, arrival: Arrival) -> None:
    """Leave an arrival for the keeper."""
    redis.rpush(ARRIVALS, msgspec.json.encode(arrival))


def confirm(redis: Redis, arrivals: Sequence[Arrival]) -> list[Arrival]:
    """Return the photos that no keeper has taken yet. If none is waiting, Redis has lost them: repeat them."""
    pipe = redis.pipeline()
    pipe.exists(ARRIVALS)
    pipe.mget([_RECEIPTS + one.file.key for one in arrivals if one.file])
    is_waiting, receipts = pipe.execute()
    left = [one for one, is_taken in zip(arrivals, receipts, strict=True) if not (is_taken or is_late(one.captured))]
    for arrival in () if is_waiting else left:
        announce(redis, arrival)
    return left


def merged(earlier: Captured, later: Captured) -> Captured:
    """Return what is known of a photo that was captured again."""
    later = replace(
        later, feedback=earlier.feedback, feedback_boxes=earlier.feedback_boxes, days=earlier.days and later.days
    )
    if (earlier.endpoint, earlier.model) != (later.endpoint, later.model):
        return later
    shadow = later if later.shadow_model else earlier
    reasons = tuple(dict.fromkeys([*earlier.reasons, *later.reasons]))
    later = replace(later, shadow_labels=shadow.shadow_labels, shadow_boxes=shadow.shadow_boxes)
    return replace(later, reasons=reasons, shadow_model=shadow.shadow_model)


def take_arrivals(backend: Backend) -> None:
    """Add the waiting photos to their inboxes. Only one keeper may do so at a time."""
    stored: Any = backend.redis.lrange(ARRIVALS, 0, 499)
    waiting: defaultdict[tuple[str, str], list[Arrival]] = defaultdict(list)
    for arrival in (msgspec.json.decode(one, type=Arrival) for one in stored):
        waiting[arrival.captured.endpoint, arrival.inbox].append(arrival)
    for (endpoint_id, inbox), arrivals in waiting.items():
        endpoint, added = backend.records.find(Endpoint, endpoint_id), set[str]()
        if endpoint and endpoint.inbox == inbox:
            fresh = [one for one in arrivals if _is_fresh(backend, one)]
            models = backend.records.find_all(Model, list({one.captured.model for one in fresh}))
            change(backend, inbox, partial(_with_arrivals, endpoint, models, fresh, added))
            reports = Reports(backend.redis, endpoint.id).for_photos()
            apply_reports(backend, endpoint, reports, {one.sha256 for one in fresh})
        for model, count in Counter(
            one.captured.model for one in arrivals if one.file and one.file.key in added
        ).items():
            Traffic(backend.redis, endpoint_id).count(model, {"captured": count})
        if left := [one.file for one in arrivals if one.file and one.file.key not in added]:
            for file in _not_in_inbox(backend, inbox, left):
                backend.storage.delete(file.key)
    pipe = backend.redis.pipeline()
    for file in (one.file for arrivals in waiting.values() for one in arrivals if one.file):
        pipe.set(_RECEIPTS + file.key, 1, ex=_RECEIPT_SECONDS)
    pipe.ltrim(ARRIVALS, len(stored), -1)
    pipe.execute()


def expire_captures(backend: Backend) -> None:
    """Remove the captured photos that are too old, or over a cap that has been lowered."""
    for inbox in backend.records.scan(Inbox, EXPIRING):
        if inbox.expires_at and inbox.expires_at <= now() and not inbox.committing:
            endpoints = {one.id: one for one in backend.records.scan(Endpoint, f"using:{inbox.id}")}
            with suppress(NotFound):
                change(backend, inbox.id, partial(_without_expired, endpoints))


def _not_in_inbox(backend: Backend, id: str, files: Sequence[StoredFile]) -> Sequence[StoredFile]:
    """A repeated arrival may be late, or of an endpoint that has gone, though the inbox took its file before."""
    with suppress(NotFound), opened(backend, id) as current:
        images = current.contents.images
        return [one for one in files if one.sha256 not in images or images[one.sha256].key != one.key]
    return files


def _is_fresh(backend: Backend, arrival: Arrival) -> bool:
    """An arrival can come again, as from an old copy of Redis, after its photo was taken and deleted."""
    if is_late(arrival.captured):
        return False
    return not arrival.file or any(backend.storage.list(arrival.file.key.removesuffix(arrival.sha256)))


def _with_arrivals(
    endpoint: Endpoint, models: Sequence[Model], arrivals: Sequence[Arrival], kept: set[str], current: OpenInbox
) -> tuple[Inbox, Edit | None]:
    """Return the change that adds some arrivals, and fill in the keys of the files that are `kept`."""
    images, new, captured = current.contents.images, dict[str, InboxImage](), dict[str, Captured]()
    kept.clear()
    for arrival in arrivals:
        sha256, file = arrival.sha256, arrival.file
        if image := images.get(sha256) or new.get(sha256):
            earlier = captured.get(sha256) or image.captured or replace(arrival.captured, days=None)
            captured[sha256] = merged(earlier, arrival.captured)
            kept.update(filter(None, [image.key]))  # which is the arrival's own, if a keeper died after adding it
        elif file and file.key not in current.contents.spent and len(images) + len(new) < MOST_IMAGES:
            new[sha256] = InboxImage(sha256, file.name, file.size, file.key, captured=arrival.captured)
            captured[sha256] = arrival.captured
    # A photo that a commit is reading must stay, so then the new ones give way.
    over = _over_caps(endpoint, [*images.values(), *new.values()], new if current.inbox.committing else None)
    added = tuple(one.file for one in new.values() if one.sha256 not in over)
    kept.update(file.key for file in added)
    inbox, edit = without_images(current, sorted(over - new.keys()))
    expiries = [_expiry(captured[file.sha256], endpoint) for file in added]
    inbox = replace(inbox, expires_at=min(filter(None, [inbox.expires_at, *expiries]), default=None))
    captured = {sha256: one for sha256, one in captured.items() if sha256 not in over}
    edit = _with_suggested_boxes(replace(edit, added=added, captured=captured), inbox, models)
    return inbox, edit if captured or edit.removed else None


def _with_suggested_boxes(edit: Edit, inbox: Inbox, models: Sequence[Model]) -> Edit:
    """Return the edit with a detector's predictions as its photos' suggestions, under the inbox's names."""
    names = {one.id: inbox.names_for(one) for one in models if one.has_boxes and inbox.has_boxes}
    detected = {
        sha256: Detected(one.model, rename_boxes(one.boxes or (), names[one.model]), one.confidence)
        for sha256, one in edit.captured.items()
        if one.model in names
    }
    return replace(edit, detected=detected, detectors={model: tuple(own.values()) for model, own in names.items()})


def _without_expired(endpoints: Mapping[str, Endpoint], current: OpenInbox) -> tuple[Inbox, Edit | None]:
    if current.inbox.committing:
        return current.inbox, None
    images, moment, later = list(current.contents.images.values()), now(), []
    gone = set[str]().union(*(_over_caps(endpoint, images) for endpoint in endpoints.values()))
    for image in images:
        if image.captured and (expiry := _expiry(image.captured, endpoints.get(image.captured.endpoint))):
            if expiry <= moment and not image.has_new_label:
                gone.add(image.sha256)
            else:
                later.append(expiry if expiry > moment else moment + timedelta(hours=1))
    inbox, edit = without_images(current, sorted(gone))
    return replace(inbox, expires_at=min(later, default=None)), edit if gone else None


def _over_caps(
    endpoint: Endpoint, images: Sequence[InboxImage], only: Mapping[str, InboxImage] | None = None
) -> set[str]:
    """Return the oldest photos that must go, among `only` if it is given. A person's label is never given up."""
    own = [(one.captured.time, one) for one in images if one.captured and one.captured.days and one.key]
    own = [(time, one) for time, one in own if one.captured and one.captured.endpoint == endpoint.id]
    size, count, gone = sum(one.size for _, one in own), len(own), set[str]()
    for _, image in sorted(own, key=lambda pair: pair[0]):
        if size <= endpoint.capture_mb * 1e6 and count <= MOST_CAPTURED:
            break
        if not image.has_new_label and (only is None or image.sha256 in only):
            gone.add(image.sha256)
            size, count = size - image.size, count - 1
    return gone


def _expiry(captured: Captured, endpoint: Endpoint | None) -> datetime | None:
    """While its endpoint captures into this inbox, a photo follows that endpoint's present cap."""
    if not captured.days:
        return None
    return captured.time + timedelta(days=endpoint.capture_days if endpoint else captured.days)
