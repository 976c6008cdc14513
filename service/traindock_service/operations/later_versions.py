"""Find out whether a version of a dataset has been followed by another, whose changes it lacks."""

from collections.abc import Iterator

from traindock_core.entities import Dataset
from traindock_core.errors import Conflict
from traindock_core.store.records import Records

_FEWEST_AT_ONCE, _MOST_AT_ONCE = 4, 256  # most changes are made to the newest version


def latest_after(records: Records, version: Dataset, *, ready_only: bool = False) -> Dataset | None:
    """Return the newest version that stems from this one, and is ready or, unless `ready_only`, still being made.

    A version on another branch does not count. Where deletions hide which branch a version is on, it does.
    """
    statuses = ("ready",) if ready_only else ("ready", "ingesting")
    recent = {one.id: one for one in _made_since(records, version) if one.status in statuses}
    stemming: dict[str, Dataset] = {}
    for one in sorted(recent.values(), key=lambda one: one.version):
        parent = one.parent or ""
        may_stem = parent not in recent and parent > version.id and one.version > version.version + 1
        if parent == version.id or parent in stemming or may_stem:
            stemming[one.id] = one
    ends = stemming.keys() - {one.parent for one in stemming.values()}
    return stemming[max(ends)] if ends else None


def newer_version(version: Dataset, latest: Dataset, *, is_awaited: bool) -> Conflict:
    """Return the refusal of a change to a version that has a later one. If the change is for that one, it must wait."""
    state = ", which is still being made" if latest.status == "ingesting" else ""
    mend = (
        "Send this again when it is ready."
        if is_awaited
        else f"A change to {version.id} would lack its changes. "
        "Set `latest` to apply this change to the latest version, or `branch` to keep the two apart."
    )
    return Conflict("newer_version", f"There is a later version, {latest.id} (v{latest.version}){state}. {mend}")


def _made_since(records: Records, version: Dataset) -> Iterator[Dataset]:
    """Yield the line's versions, newest first, to a few before this one: hosts' clocks may disagree on the order."""
    index, after, is_past, limit = Dataset.line_index(version.files_owner), None, False, _FEWEST_AT_ONCE
    while True:
        page = records.page(Dataset, index, after=after, limit=limit)
        yield from page.data
        if is_past or not page.has_more:
            return
        after = page.data[-1].id
        is_past = after <= version.id
        limit = _FEWEST_AT_ONCE if is_past else min(4 * limit, _MOST_AT_ONCE)
