"""Store what a job reports as it runs: events, progress, epochs and output.

It is kept in Redis until the job has finished, and `journal_archive` then moves it to the bucket.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from redis import Redis

from ..entities import Job
from ..entities.metrics import EpochMetrics
from ..entities.progress import Progress
from ..migrations.stated_tasks import scored_epoch
from . import counters, recent_use

MAX_LOG_LINES = 5000
_PARTS = ("events", "progress", "epochs", "curve", "log", "attempt")


@dataclass(frozen=True, kw_only=True)
class Event:
    """An event is one entry of a job's event stream."""

    id: str
    type: Annotated[
        str,
        "status, candidate, plan, phase, progress, epoch, checkpoint, resumed, trial or warning. More may be added.",
    ]
    time: datetime
    data: dict[str, Any]


class Journal:
    """The journal reads and writes the live reports of every job."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def write_as(self, job_id: str, attempt: int, writes: Sequence[Callable[["Journal"], None]]) -> None:
        """Make an attempt's writes in one transaction, or drop them if a later attempt has written already.

        Redis makes this check, because a worker can freeze between a check of its own and the write.
        """
        key = _key(job_id, "attempt")

        def write(pipe: Any) -> None:
            latest = int(pipe.get(key) or 0)
            pipe.multi()
            if attempt > latest:
                pipe.set(key, attempt)
            if attempt >= latest:
                for one in writes:
                    one(Journal(pipe))

        self._redis.transaction(write, key)

    def append(self, job_id: str, type: str, data: object) -> None:
        """Add an event to the end of a job's stream."""
        self._redis.xadd(_key(job_id, "events"), {"type": type, "data": msgspec.json.encode(data)})

    def events(self, job_id: str, after: str | None, limit: int | None, wait: float = 0) -> list[Event]:
        """Return the events after the id `after`, oldest first. If there are none, wait up to `wait` seconds."""
        streams: Any = self._redis.xread(
            {_key(job_id, "events"): after or "0-0"}, count=limit, block=int(wait * 1000) or None
        )
        return [_event(id.decode(), fields) for _, entries in streams for id, fields in entries]

    def set_progress(self, job_id: str, progress: Progress) -> None:
        """Replace a job's latest progress report."""
        self._redis.set(_key(job_id, "progress"), msgspec.json.encode(progress))

    def progress(self, job_ids: Sequence[str]) -> list[Progress]:
        """Return the latest progress of each job. It is empty for a job that has reported none."""
        bodies: Any = self._redis.mget([_key(id, "progress") for id in job_ids]) if job_ids else []
        return list(map(decode_progress, bodies))

    def set_epoch(self, job_id: str, epoch: EpochMetrics) -> None:
        """Store one epoch's metrics, replacing any earlier ones of the same epoch."""
        self._redis.hset(_key(job_id, "epochs"), str(epoch.epoch), msgspec.json.encode(epoch))

    def epochs(self, job_id: str) -> list[dict[str, Any]]:
        """Return the metrics of a job's finished epochs, in order."""
        bodies: Any = self._redis.hvals(_key(job_id, "epochs"))
        return sorted((scored_epoch(msgspec.json.decode(body)) for body in bodies), key=lambda epoch: epoch["epoch"])

    def set_curve(self, job_id: str, points: object) -> None:
        """Replace a job's training curve."""
        self._redis.set(_key(job_id, "curve"), msgspec.json.encode(points))

    def curve(self, job_id: str) -> list[dict[str, Any]]:
        """Return the points of a job's training curve so far."""
        body: Any = self._redis.get(_key(job_id, "curve"))
        return list(msgspec.json.decode(body or b"[]"))

    def count_images(self, device: str, images: int) -> None:
        """Add to the Prometheus total of images that a device has trained on."""
        counters.add(self._redis, "images", device, images)

    def log(self, job_id: str, line: str) -> None:
        """Append a line to a job's output. Only the last `MAX_LOG_LINES` are kept."""
        self._redis.rpush(_key(job_id, "log"), line)
        self._redis.ltrim(_key(job_id, "log"), -MAX_LOG_LINES, -1)

    def log_lines(self, job_id: str) -> list[str]:
        """Return the stored lines of a job's output, oldest first."""
        lines: Any = self._redis.lrange(_key(job_id, "log"), 0, -1)
        return [line.decode() for line in lines]

    def drop(self, job_id: str, *parts: str) -> None:
        """Delete some parts of a job's journal, such as "epochs" or "curve".

        This clears the figures of an earlier attempt, which may have run past its last checkpoint.
        """
        self._redis.delete(*(_key(job_id, part) for part in parts))

    def forget(self, job_id: str) -> None:
        """Delete a job's whole journal."""
        self.drop(job_id, *_PARTS)

    def forget_after(self, job_id: str, seconds: int) -> None:
        """Have Redis delete a job's whole journal in a few seconds."""
        for part in _PARTS:
            self._redis.expire(_key(job_id, part), seconds)


def progress_key(job_id: str) -> str:
    """Return the Redis key of a job's progress, for use with `Records.get_with`."""
    return _key(job_id, "progress")


def decode_progress(body: bytes | None) -> Progress:
    """Decode a stored progress report, or return an empty one if there is none."""
    return msgspec.json.decode(body, type=Progress) if body else Progress()


def _key(job_id: str, part: str) -> str:
    return f"td:journal:{job_id}:{part}"


def _event(id: str, fields: Mapping[bytes, bytes]) -> Event:
    time = datetime.fromtimestamp(int(id.partition("-")[0]) / 1000, UTC)
    type, data = fields[b"type"].decode(), msgspec.json.decode(fields[b"data"])
    return Event(id=id, type=type, time=time, data=scored_epoch(data) if type == "epoch" else data)


def announce_status(pipe: Redis, old: Job | None, job: Job) -> None:
    """Queue the event and the counts of a job's change, if it is new or its status has changed."""
    if old and old.status == job.status:
        return
    was_running = old and old.status == "running"
    error = job.error or (job.attempts[-1].error if was_running else None)
    Journal(pipe).append(job.id, "status", {"status": job.status, "attempt": len(job.attempts), "error": error})
    if old:
        counters.count(pipe, old, job)
    if was_running:
        recent_use.charge(pipe, job)
