"""Following a job's server-sent events across dropped connections."""

import json
import time
from collections.abc import Iterator

from .generated.models import Event
from .polling import OUTAGE_SECONDS
from .transport import TRANSIENT, Transport, backoff


def follow_events(transport: Transport, job_id: str, after: str | None) -> Iterator[Event]:
    heard_at = time.monotonic()
    while True:
        headers = {"Last-Event-ID": after} if after else {}
        try:
            with (
                transport.translated(),
                transport.stream("GET", f"/v1/jobs/{job_id}/events/stream", headers=headers) as response,
            ):
                for line in response.iter_lines():
                    if line == "event: end":
                        return
                    if line.startswith("data: "):  # the service writes each event on one line
                        event = Event.from_dict(json.loads(line.removeprefix("data: ")))
                        after = event.id
                        yield event
                    heard_at = time.monotonic()
        except TRANSIENT:
            if time.monotonic() - heard_at > OUTAGE_SECONDS:
                raise
        time.sleep(backoff(1))
