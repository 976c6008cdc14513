"""Gather what exists of one thing. Each part is read from an index of its own."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from traindock_core.entities import Dataset, Endpoint, Failure, Inbox, Job, Model
from traindock_core.errors import NotFound
from traindock_core.kinds import PromoteSpec
from traindock_core.store.backend import Backend
from traindock_core.store.codec import R
from traindock_core.store.endpoints import find_endpoint
from traindock_core.store.records import Records
from traindock_core.store.versions import page_of_versions

from ..inboxes.views import InboxView, show_inbox
from ..operations import jobs
from ..operations.jobs import JobView
from ..operations.later_versions import latest_after
from .best_model import ranked_models
from .things import MOST_LISTED, tries_of

_PROMOTIONS_READ = 20


@dataclass(frozen=True, kw_only=True)
class DatasetSummary:
    """A version or a try, in short."""

    id: str
    name: str
    version: int
    status: Annotated[str, "ingesting, ready or failed."]
    images: int
    error: Failure | None
    created_at: datetime


@dataclass(frozen=True, kw_only=True)
class State:
    """The records of one thing. Lists have the newest first."""

    id: str
    name: str
    task: str | None
    dataset: Dataset | None  # the latest version that is ready, of those that stem from the best model's
    versions: list[DatasetSummary]
    version_count: int
    tries: list[DatasetSummary]
    best_model: Model | None
    best_model_version: int | None
    models_compared: int
    promotions: dict[str, Job]  # the best model's latest, by the endpoint's name
    endpoints: list[Endpoint]
    inboxes: list[InboxView]
    jobs: list[JobView]


def state_of(backend: Backend, id: str) -> State:
    """Return the records of the thing with this id, or raise `NotFound` if it has just been deleted."""
    records = backend.records
    own = records.find(Dataset, id) or records.find(Inbox, id)
    versions = page_of_versions(records, id, None, MOST_LISTED).data
    if not (named := versions[0] if versions else own):
        raise NotFound(f"There is no dataset or inbox {id!r}.")
    inboxes = _inboxes(backend, [id] if isinstance(own, Inbox) else records.ids(Inbox, f"line:{id}")[::-1])
    ranked = ranked_models(records, id)
    learned_from = records.find(Dataset, ranked[0].dataset or "") if ranked else None
    if learned_from:  # a newer version on another branch lacks its changes
        dataset: Dataset | None = latest_after(records, learned_from, ready_only=True) or learned_from
    else:
        dataset = next((one for one in versions if one.status == "ready"), None) or _earlier_ready(records, id)
    tries = [one for begun in (own, *(view.inbox for view in inboxes)) if begun for one in tries_of(records, begun, id)]
    unfinished = records.slice(Job, f"unfinished:{id}", 0, MOST_LISTED, newest_first=True)
    unfinished += records.find_all(Job, [job for inbox in inboxes for job in inbox.jobs[-MOST_LISTED:]])
    promotions = _promotions(records, ranked[0]) if ranked else {}
    offered_to = _offered_to(records, ranked[0], promotions) if ranked else ()
    return State(
        id=id,
        name=(dataset or named).name,
        task=dataset.contents.task if dataset else inboxes[0].inbox.task if inboxes else None,
        dataset=dataset,
        versions=list(map(_summary, versions)),
        version_count=records.count(Dataset, Dataset.line_index(id)) + isinstance(own, Dataset),
        tries=list(map(_summary, _newest_first(tries)[:MOST_LISTED])),
        best_model=ranked[0] if ranked else None,
        best_model_version=learned_from.version if learned_from else None,
        models_compared=len(ranked),
        promotions=promotions,
        endpoints=_newest_first([*_endpoints(records, id), *offered_to]),
        inboxes=inboxes,
        jobs=jobs.views_of(backend, _newest_first(unfinished)[:MOST_LISTED]),
    )


def _promotions(records: Records, model: Model) -> dict[str, Job]:
    tried = records.page(Job, f"model:{model.id}", "kind:promote", after=None, limit=_PROMOTIONS_READ).data
    kept = (job for job in reversed(tried) if job.status != "cancelled")
    return {job.spec.endpoint: job for job in kept if isinstance(job.spec, PromoteSpec)}


def _newest_first(found: list[R]) -> list[R]:
    by_id = {one.id: one for one in found}
    return [by_id[id] for id in sorted(by_id, reverse=True)]


def _earlier_ready(records: Records, line: str) -> Dataset | None:
    found = records.page(Dataset, Dataset.line_index(line), "ready", after=None, limit=1).data
    return next((one for one in (*found, records.find(Dataset, line)) if one and one.status == "ready"), None)


def _inboxes(backend: Backend, ids: list[str]) -> list[InboxView]:
    views = []
    for id in ids[:MOST_LISTED]:
        with suppress(NotFound):
            views.append(show_inbox(backend, id, with_progress=False))
    return views


def _endpoints(records: Records, line: str) -> list[Endpoint]:
    """Return those whose live model is of the line. It walks the line's models or all endpoints, whichever is fewer."""
    index = f"line:{line}"
    has_few_models = records.count(Model, index) < records.count(Endpoint, "all")
    indexes = [f"using:{id}" for id in records.ids(Model, index)] if has_few_models else ["all"]
    found = {one.id: one for each in indexes for one in records.scan(Endpoint, each)}
    live = records.find_all(Model, [one.model for one in found.values()])
    of_line = {one.id for one in live if one.dataset_line == line}
    return [one for one in found.values() if one.model in of_line]


def _offered_to(records: Records, model: Model, names: Iterable[str]) -> Iterator[Endpoint]:
    """Yield the endpoints that a model is meant for, though they may serve that of another upload of its photos."""
    yield from records.scan(Endpoint, f"using:{model.id}")
    yield from filter(None, (find_endpoint(records, name) for name in names))


def _summary(one: Dataset) -> DatasetSummary:
    same = {name: getattr(one, name) for name in ("id", "name", "version", "status", "error", "created_at")}
    return DatasetSummary(**same, images=one.contents.images)
