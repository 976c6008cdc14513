"""Write what an audit entry says of a change: the records' names, what changed, and how the work ended."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..entities import (
    Actor,
    AuditEntry,
    Dataset,
    Endpoint,
    Failure,
    Inbox,
    InboxChange,
    Job,
    Key,
    Record,
    Sweep,
    Upload,
)
from ..entities.accounts import PENDING, SUCCEEDED, Portrait
from ..entities.datasets import Changes
from ..entities.inboxes import Edit
from ..options import declarations
from .ids import new_id

Revision = tuple[Record | None, Record | None]  # a record before and after a change

_LONGEST_TEXT = 500
_OUTCOMES = {"ready": SUCCEEDED, "succeeded": SUCCEEDED, "failed": "failed", "cancelled": "cancelled"}
_NOT_SETTINGS = ("name", "revision", "previous", "status", "committing", "retraining", "retraining_error")
_SETTINGS = {
    kind.noun: [one.name for one in declarations(kind) if one.name not in _NOT_SETTINGS] for kind in (Endpoint, Inbox)
}


def audit_entry(actor: Actor, revisions: Sequence[Revision], used: Sequence[str]) -> AuditEntry:
    """Return the entry of one transaction. The last revision is its main one, and `used` are the ids that it needs."""
    changed = [record for old, new in reversed(revisions) if (record := new or old)]
    in_order = [revisions[-1], *revisions[:-1]]
    return AuditEntry(
        id=new_id(AuditEntry.id_prefix),
        project=changed[0].project,
        key=actor.key,
        action=actor.action,
        path=actor.path,
        records=tuple(dict.fromkeys([*(one.id for one in changed), *used])),
        made=next((new.id for old, new in in_order if new and not old), None),
        change=_shortened("; ".join(text for revision in in_order for text in _describe(*revision))),
        former=tuple(portrait_of(old) for old, new in revisions if old and (not new or _name(old) != _name(new))),
    )


def portrait_of(record: Record) -> Portrait:
    """Return all that the audit shows of a record as it is now."""
    portrait = Portrait(id=record.id, kind=record.noun, name=_name(record))
    if isinstance(record, Dataset | Job | Sweep):
        error = record.error and Failure(record.error.code, _shortened(record.error.message) or "")
        portrait = replace(portrait, outcome=_OUTCOMES.get(record.status, PENDING), error=error)
    match record:
        case Dataset(contents=contents):
            whole = f"images: {contents.images:,}; classes: {len(contents.classes):,}" * (record.status == "ready")
            summary = "; ".join(_describe_version(contents.changes)) if contents.changes else whole
            return replace(portrait, version=record.version, summary=_shortened(summary))
        case Job():
            is_refused = getattr(record.result, "promoted", None) is False
            return replace(portrait, kind=f"{record.kind} job", summary="not promoted" if is_refused else None)
        case Key():
            of = f" for {record.endpoint}" * bool(record.endpoint)
            return replace(portrait, summary=f"{record.role.replace('_', '-')}{of}")
    return portrait


def _name(record: Record) -> str | None:
    return getattr(record, "name", None)


def _describe(old: Record | None, new: Record | None) -> Iterator[str]:
    if isinstance(new, InboxChange) and new.edit:
        yield from _describe_edit(new.edit)
    if isinstance(old, Upload) and not new:  # as a dataset's deletion has an entry for this too
        yield "the uploaded file was deleted"
    if not (old and new):
        return
    if _name(old) != _name(new):
        yield f"“{_name(old)}” renamed “{_name(new)}”" if _name(old) else f"named “{_name(new)}”"
    if isinstance(new, Endpoint | Inbox):  # no value is given, as a webhook's address may hold a secret
        settings = [name for name in _SETTINGS[new.noun] if getattr(old, name) != getattr(new, name)]
        yield from [f"changed: {', '.join(settings).replace('_', ' ')}"] * bool(settings)


def _describe_edit(edit: Edit) -> Iterator[str]:
    yield from _counts({"images added": len(edit.added), "answers": len(edit.labels), "removed": len(edit.removed)})
    yield from ["all images removed"] * edit.is_emptied
    yield from (f"“{old}” renamed “{new}”" for old, new in edit.renamed.items())


def _describe_version(changes: Changes) -> Iterator[str]:
    yield from _counts({"images added": changes.added, "relabelled": changes.relabelled, "removed": changes.removed})
    for old, new in changes.renamed_classes.items():
        yield f"“{old}” {'merged into' if old in changes.merged_classes else 'renamed'} “{new}”"


def _counts(counts: dict[str, int]) -> Iterator[str]:
    return (f"{what}: {count:,}" for what, count in counts.items() if count)


def _shortened(text: str) -> str | None:
    return f"{text[: _LONGEST_TEXT - 1]}…" if len(text) > _LONGEST_TEXT else text or None
