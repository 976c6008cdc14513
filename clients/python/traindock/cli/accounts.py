"""`traindock usage` and `traindock audit`."""

from datetime import datetime
from typing import Annotated

import typer

from ..generated.models import AuditEntry
from .launching import service
from .output import Json, Limit, megabytes, print_fields, print_json, print_list, up_to

_RECORDS_SHOWN = 3


def usage(
    since: Annotated[datetime | None, typer.Option(help="Count device time from this local time.")] = None,
    until: Annotated[datetime | None, typer.Option(help="Count device time up to this local time.")] = None,
    as_json: Json = False,
) -> None:
    """Show what this key's project stores, and how long its jobs have held devices."""
    with service() as (client, _):
        found = client.usage(since=since and since.astimezone(), until=until and until.astimezone())
    if as_json:
        return print_json(found)
    sizes = {f"  {kind}": megabytes(size) for kind, size in found.bytes_by_kind.items()}
    times = {f"  {device}": f"{seconds:,.0f} s" for device, seconds in found.seconds_by_device.items()}
    total = f"{found.device_seconds:,.0f} s"
    return print_fields({"stored": megabytes(found.bytes_), **sizes, "device time": total, **times})


def audit(
    record: Annotated[
        str | None, typer.Option(help="Only entries with this record: an id, or a name that it has or had.")
    ] = None,
    key: Annotated[str | None, typer.Option(help="Only changes by the key with this id or name.")] = None,
    limit: Limit = 50,
    as_json: Json = False,
) -> None:
    """List who changed what, newest first."""
    with service() as (client, _):
        found = up_to(limit, client.audit(record=record, key=key))
    rows = ((one.created_at, one.created_by, one.action, one.outcome, _records(one), _details(one)) for one in found)
    print_list(found, as_json, ("TIME", "BY", "ACTION", "OUTCOME", "RECORDS", "DETAILS"), rows)


def _records(entry: AuditEntry) -> str:
    named = [f"{one.name} ({one.id})" if one.name else one.id for one in entry.mentions] or list(entry.records)
    more = len(named) - _RECORDS_SHOWN
    return ", ".join(named[:_RECORDS_SHOWN]) + f" and {more:,} more" * (more > 0)


def _details(entry: AuditEntry) -> str | None:
    return entry.error.message if entry.error else entry.summary
