"""Following a job's server-sent events across dropped connections."""

import json
from collections.abc import Generator, Iterator

from .errors import ConnectionFailed
from .generated.models import Event
from .retrying import OUTAGE_SECONDS, reconnecting, retrying
from .transport import Transport, record_url


def follow_events(transport: Transport, job_id: str, after: str | None) -> Iterator[Event]:
    def read_lines() -> Generator[str, None, None]:
        url, headers = record_url("jobs", job_id, "events/stream"), {"Last-Event-ID": after} if after else {}
        with transport.translated(), transport.stream("GET", url, headers=headers) as response:
            for line in response.iter_lines():
                if line == "event: end":
                    return
                yield line
        raise ConnectionFailed(f"The events of {job_id} broke off before the job ended.")

    for line in reconnecting(read_lines, retrying(seconds=OUTAGE_SECONDS)):
        if line.startswith("data: "):  # the service writes each event on one line
            event = Event.from_dict(json.loads(line.removeprefix("data: ")))
            after = event.id
            yield event
