"""Creating and deleting records that have files in the bucket, so that no file is left behind or taken from a job."""

import time
from collections.abc import Callable
from contextlib import suppress

from traindock_core.entities import Dataset, Endpoint, Inbox, Job, Record, Sweep, Upload
from traindock_core.errors import DISK_FULL, Conflict, Invalid, Unavailable
from traindock_core.store.backend import Backend
from traindock_core.store.codec import R

_SECONDS_FOR_A_PURGE = 3


def create_or_discard_files(backend: Backend, record: R, create: Callable[[R], R], owner: Record | None = None) -> R:
    """Create a record whose files are already stored. They are removed if it is refused, or a twin request wins.

    The files lie under the id of `owner`, if that is not the record itself.
    After an outage it is not known whether the record exists, so the files are then left for the clean-up.
    """
    try:
        created = create(record)
    except (Invalid, Conflict):
        discard_files(backend, owner or record)
        raise
    if created.id != record.id:
        discard_files(backend, owner or record)
    return created


def delete_record(backend: Backend, kind: type[R], id: str, check: Callable[[R], None]) -> None:
    """Delete a record unless `check` raises. With no room for its tombstone, wait until its files have made some."""
    try:
        backend.records.delete(kind, id, check)
    except Unavailable as error:
        if error.code != DISK_FULL or not backend.records.was_deleted(kind, id):
            raise
        for _ in range(10 * _SECONDS_FOR_A_PURGE):
            time.sleep(0.1)
            with suppress(Unavailable):
                return backend.records.flush()
        raise


def refuse_if_used(backend: Backend, record: Record) -> None:
    """Raise `Conflict` if anything needs the record."""
    refuse_if_worked_on(backend, record)
    if inbox := next(backend.records.scan(Inbox, f"using:{record.id}"), None):
        raise Conflict("dataset_in_use", f"The inbox {inbox.id} has just begun to read {record.id}. Try again.")


def refuse_if_worked_on(backend: Backend, record: Record) -> None:
    """Raise `Conflict` if an endpoint serves the record, or some unfinished work needs it."""
    if endpoint := next(backend.records.scan(Endpoint, f"using:{record.id}"), None):
        if record.id == endpoint.inbox or record.id == endpoint.shadow != endpoint.previous:
            field = "inbox" if record.id == endpoint.inbox else "shadow"
            message = f"{record.id} is the {field} of the endpoint {endpoint.name}. First set its `{field}` to null."
            raise Conflict(f"{record.noun}_in_use", message)
        role = "is live on" if endpoint.model == record.id else "is what a rollback needs on"
        message = f"The model {record.id} {role} the endpoint {endpoint.name}. An endpoint keeps its last two models."
        raise Conflict("model_in_use", message)
    if job := next(backend.records.scan(Job, f"using:{record.id}"), None):
        raise Conflict(
            f"{record.noun}_in_use",
            f"The {record.noun} {record.id} is in use by {job.id}. "
            f"Cancel {job.owner or 'that job'}, or wait for it to end.",
        )
    if sweep := next(backend.records.scan(Sweep, f"using:{record.id}"), None):
        message = f"The {record.noun} {record.id} is in use by {sweep.id}. Cancel that sweep, or wait for it to end."
        raise Conflict(f"{record.noun}_in_use", message)
    if dataset := next(backend.records.scan(Dataset, f"using:{record.id}"), None):
        message = f"{dataset.id} is being made from {record.id}. Wait until it is ready."
        if isinstance(record, Upload):
            raise Conflict("upload_in_use", message)
        raise Conflict("dataset_in_use", message)


def discard_files(backend: Backend, record: Record) -> None:
    """Remove the files of a record that was never created."""
    with suppress(Unavailable):
        backend.storage.delete(record.prefix(record.id))
