import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from flask import Response, request, stream_with_context

from traindock_core.errors import Invalid
from traindock_core.store.backend import OUTAGE
from traindock_core.store.journal import Event
from traindock_core.store.records import Page

from ...operations import reports
from ..auth import Unauthorized, identify
from ..context import Blueprint, backend, service
from ..schemas.derived import schema_of
from ..schemas.events import EVENT_ID, EventQuery, LogSchema
from ..schemas.metrics import MetricsQuery, MetricsSchema
from ..schemas.paging import list_of

routes = Blueprint("reports", __name__, url_prefix="/v1/jobs", description="A job's events, metrics and output.")

_LAST_EVENT_ID = {"in": "header", "name": "Last-Event-ID", "schema": {"type": "string", "pattern": EVENT_ID}}


@routes.operation("GET", "/<id>/events", "list_job_events", list_of(schema_of(Event)), query=EventQuery)
def events(id: str, after: str | None = None, limit: int = EventQuery.LIMIT) -> Page[Event]:
    """List a job's events, oldest first."""
    return reports.events(backend(), id, after, limit)


@routes.operation("GET", "/<id>/events/stream", "stream_job_events")
@routes.doc(parameters=[_LAST_EVENT_ID])
@routes.response(200, {"type": "string"}, content_type="text/event-stream")
def stream(id: str) -> Response:
    """Follow a job's events as server-sent events. The event `end` says that there will be no more."""
    after = request.headers.get("Last-Event-ID") or None
    if after and not re.fullmatch(EVENT_ID, after):
        raise Invalid("invalid_request", f"Last-Event-ID: {after!r} is not an event's id.", field="Last-Event-ID")
    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    frames = stream_with_context(_frames(reports.follow(backend(), id, after)))
    response = Response(frames, mimetype="text/event-stream", headers=headers)
    response.call_on_close(service().throttle.open_stream())
    return response


@routes.operation("GET", "/<id>/metrics", "get_job_metrics", MetricsSchema, query=MetricsQuery)
def metrics(id: str, max_epochs: int | None = None) -> dict[str, Any]:
    """Get a job's epochs so far and, once it has succeeded, its timing and final evaluation."""
    return reports.metrics(backend(), id, max_epochs)


@routes.operation("GET", "/<id>/logs", "get_job_logs", LogSchema)
def logs(id: str) -> dict[str, list[str]]:
    """Get what a job's process has printed."""
    return {"lines": reports.log_lines(backend(), id)}


def _frames(events: Iterable[Event | None]) -> Iterator[str]:
    schema = schema_of(Event)()
    with suppress(*OUTAGE, Unauthorized):  # a stream that stops without `end` tells its client to reconnect
        checked_at = time.monotonic()
        for event in events:
            if time.monotonic() - checked_at > 1:  # a key that is revoked loses its open streams too
                identify()
                checked_at = time.monotonic()
            if event is None:
                yield ": waiting\n\n"  # writing is the only way to learn that the client has gone
            else:
                yield f"id: {event.id}\nevent: {event.type}\ndata: {json.dumps(schema.dump(event))}\n\n"
        yield "event: end\ndata: {}\n\n"
