"""List who changed what, with the name of each record and the outcome of the work that a change began."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from traindock_core.entities import (
    AuditEntry,
    Comparison,
    Dataset,
    Endpoint,
    Failure,
    Inbox,
    Job,
    Key,
    Model,
    Record,
    Sweep,
    Upload,
)
from traindock_core.entities.accounts import PENDING, SUCCEEDED, Portrait, former_index
from traindock_core.store.auditing import portrait_of
from traindock_core.store.ids import ID_SUFFIX
from traindock_core.store.records import Page, Records

_NAMED: tuple[type[Record], ...] = (Dataset, Model, Inbox, Endpoint, Key)
_MENTIONED: tuple[type[Record], ...] = (*_NAMED, Job, Sweep, Comparison, Upload)


@dataclass(frozen=True, kw_only=True)
class AuditMention:
    """A record that an entry is about."""

    id: str
    kind: Annotated[str, "Such as dataset, key or train job."]
    name: Annotated[str | None, "Its latest, even if it has been deleted. A dataset's has its version: pets v2."]
    deleted: bool


@dataclass(frozen=True, kw_only=True)
class AuditView:
    """An entry as the API shows it."""

    id: str
    created_at: datetime
    created_by: Annotated[str | None, "The key's name. It is operator for `traindock-server keys`."]
    key: Annotated[str | None, "The key's id. Null for the operator, and for what a job did on a key's behalf."]
    action: Annotated[str, "The route's operationId, or create_model, fill_inbox or move_endpoint."]
    path: Annotated[str | None, "Of the request."]
    records: Annotated[tuple[str, ...], "The ids of those created, changed or deleted, and of those that they use."]
    mentions: Annotated[list[AuditMention], "Those of `records` that have routes of their own."]
    summary: Annotated[str | None, "What changed, for people."]
    outcome: Annotated[str, "Of the dataset, job or sweep that it began: pending, succeeded, failed or cancelled."]
    error: Annotated[Failure | None, "Why that failed."]


def page(records: Records, record: str | None, key: str | None, after: str | None, limit: int) -> Page[AuditView]:
    """Return a page of the project's changes, newest first: all, or those of one record or one key.

    A name, in any case, stands for every record that has it or has had it.
    """
    of_key = [f"key:{key}"] if key else []
    queries = [[f"record:{id}", *of_key] for id in {record, *_ids_named(records, record)}] if record else [of_key]
    newest: list[AuditEntry] = []
    has_more = False
    for indexes in queries:
        part = records.page(AuditEntry, *(indexes or ["all"]), after=after, limit=limit)
        found = {entry.id: entry for entry in (*newest, *part.data)}
        newest = [found[id] for id in sorted(found, reverse=True)[:limit]]
        has_more = has_more or part.has_more or len(found) > limit
    live, deleted = _portraits(records, {id for entry in newest for id in entry.records})
    known = live | deleted
    return Page([_view(entry, known, deleted) for entry in newest], has_more)


def _ids_named(records: Records, name: str) -> Iterator[str]:
    if re.fullmatch(f"[a-z]+_{ID_SUFFIX}", name):  # an id needs no search, which reads every named record
        return iter(())
    name = name.casefold()
    live = (portrait_of(one) for kind in _NAMED for one in records.scan(kind, "all"))
    former = (one for entry in records.scan(AuditEntry, former_index(name)) for one in entry.former)
    return (one.id for some in (live, former) for one in some if name in one.search_names)


def _portraits(records: Records, ids: Collection[str]) -> tuple[dict[str, Portrait], dict[str, Portrait]]:
    """Return those of the records that exist, and those of the deleted ones."""
    live: dict[str, Portrait] = {}
    deleted = {}
    for kind in _MENTIONED:
        wanted = [id for id in ids if id.startswith(f"{kind.id_prefix}_")]
        live |= {one.id: portrait_of(one) for one in records.find_all(kind, wanted)}
        for id in set(wanted) - live.keys():
            kept = [one for entry in records.scan(AuditEntry, former_index(id)) for one in entry.former if one.id == id]
            found = kept[-1] if kept else Portrait(id=id, kind=kind.noun)
            deleted[id] = replace(found, outcome="cancelled") if found.outcome == PENDING else found
    return live, deleted


def _view(entry: AuditEntry, known: dict[str, Portrait], deleted: Collection[str]) -> AuditView:
    made = known.get(entry.made or "")
    mentioned = (known[id] for id in entry.records if id in known)
    return AuditView(
        id=entry.id,
        created_at=entry.created_at,
        created_by=entry.created_by,
        key=entry.key,
        action=entry.action,
        path=entry.path,
        records=entry.records,
        mentions=[
            AuditMention(id=one.id, kind=one.kind, name=one.title, deleted=one.id in deleted) for one in mentioned
        ],
        summary=(made and made.summary) or entry.change,
        outcome=made.outcome if made else SUCCEEDED,
        error=made.error if made else None,
    )
