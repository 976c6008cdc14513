"""Find and delete a project's stored predictions, which are the photos that its published names' endpoints captured."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from traindock_core.entities import Endpoint, Inbox, now
from traindock_core.entities.inboxes import Edit
from traindock_core.entities.predictions import Captured
from traindock_core.errors import Conflict, NotFound

from ..api.context import backend
from ..inboxes.images import without_images
from ..inboxes.opening import OpenInbox, change, opened
from ..monitoring.prediction_ids import PHOTO_DIGITS, PredictionId
from ..monitoring.traffic import Traffic
from .records import Project
from .training_state import live_publications

ARRIVES_WITHIN = timedelta(seconds=3)  # of its prediction. A photo that has not was probably over a cap
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class StoredPrediction:
    """A stored prediction is a captured photo, and the inbox that has it."""

    id: str
    inbox: str
    sha256: str
    name: str
    multi_label: bool
    captured: Captured

    @property
    def ids(self) -> set[str]:
        """Return its id and, for a photo that came again, that of the first prediction, which it is named after."""
        try:
            return {self.id, guid_of(self.name.partition(".")[0])}
        except ValueError:  # a person added the file first
            return {self.id}


def guid_of(prediction: str) -> str:
    """Return the GUID of an endpoint's prediction."""
    return str(UUID(bytes=PredictionId(prediction).ulid.bytes))


def inboxes_of(project: Project) -> set[str]:
    """Return the inboxes of a project's published names, with those that unpublished names had."""
    ids = set[str]()
    for publication in project.published.values():
        endpoint = backend().records.find(Endpoint, publication.endpoint_id)
        ids.update(filter(None, [endpoint.inbox if endpoint else publication.capture.get("inbox")]))
    return {one.id for one in backend().records.find_all(Inbox, sorted(ids))}


def how_to_store(project: Project) -> str:
    """Return what to tell the user of a project that has no such inbox."""
    live = live_publications(project)
    return (
        f"Traindock stores predictions only for a published name whose endpoint has an inbox, and {project.name!r} "
        f"has none. {'Run' if live else 'Publish an iteration, and run'} "
        f"`traindock endpoints update {live[0][0].endpoint_name if live else 'NAME'} --capture`."
    )


def scan(project: Project) -> list[StoredPrediction]:
    """Return a project's stored predictions. Other endpoints' photos may be in the same inboxes."""
    endpoints = {id for one in project.published.values() for id in (one.endpoint_id, *one.earlier_endpoints)}
    found = list[StoredPrediction]()
    for inbox in inboxes_of(project):
        with suppress(NotFound), opened(backend(), inbox) as current:
            found += (
                StoredPrediction(guid_of(own.prediction), inbox, one.sha256, one.name, current.inbox.multi_label, own)
                for one in current.contents.images.values()
                if (own := one.captured) and own.endpoint in endpoints
            )
    return found


def scan_with_latest(project: Project) -> list[StoredPrediction]:
    """Do as `scan` does, but first wait for the photos of the predictions that have just been made."""
    endpoints = backend().records.find_all(Endpoint, [one.endpoint_id for one in project.published.values()])
    recent = (seen for one in endpoints if one.inbox for seen in Traffic(backend().redis, one.id).recent(one.model))
    due = [id for id in (PredictionId(seen.id) for seen in recent) if id.photo]

    def missing(found: list[StoredPrediction]) -> Iterable[datetime]:
        times = {one.sha256[:PHOTO_DIGITS]: one.captured.time for one in sorted(found, key=lambda one: one.id)}
        return (id.time for id in due if id.photo not in times or times[str(id.photo)] < id.time)

    return _scan_patiently(project, missing)


def find(project: Project, ids: Collection[str]) -> dict[str, StoredPrediction]:
    """Return those of some predictions that are stored. Wait for any that has just been made."""

    def by_id(found: list[StoredPrediction]) -> dict[str, StoredPrediction]:
        return {id: one for one in found for id in one.ids if id in ids}

    def missing(found: list[StoredPrediction]) -> Iterable[datetime]:
        moment = now()  # a ULID begins with its milliseconds, and any other GUID with chance
        ages = (moment.timestamp() - (UUID(id).int >> 80) / 1000 for id in set(ids) - by_id(found).keys())
        return (moment - timedelta(seconds=age) for age in ages if abs(age) < ARRIVES_WITHIN.total_seconds())

    return by_id(_scan_patiently(project, missing))


def remove(predictions: Iterable[StoredPrediction]) -> None:
    """Take some photos out of their inboxes. The keeper then deletes their bytes."""
    photos = defaultdict[str, set[str]](set)
    for one in predictions:
        photos[one.inbox].add(one.sha256)
    for inbox, checksums in photos.items():
        with suppress(NotFound):
            change(backend(), inbox, partial(_without, checksums))


def _without(checksums: set[str], current: OpenInbox) -> tuple[Inbox, Edit]:
    if making := current.inbox.committing:
        raise Conflict("inbox_in_use", f"{making} is being made from {current.inbox.id}. Wait until it is ready.")
    return without_images(current, sorted(checksums & current.contents.images.keys()))


def _scan_patiently(
    project: Project, missing: Callable[[list[StoredPrediction]], Iterable[datetime]]
) -> list[StoredPrediction]:
    """Scan until no prediction that is `missing` was made so lately that its photo may still come."""
    deadline = now() + ARRIVES_WITHIN
    while True:
        found = scan(project)
        if now() > deadline or all(now() - made > ARRIVES_WITHIN for made in missing(found)):
            return found
        time.sleep(_POLL_SECONDS)
