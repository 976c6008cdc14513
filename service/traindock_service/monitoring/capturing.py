"""Hold an API process's latest photos in memory, and store those that are wanted, in a thread of their own.

A photo may come to be wanted later and elsewhere: by the keeper for a drift, or by feedback to another process.
A wanted photo is also in a spool until the keeper has taken it, so that it outlives this process.
"""

import atexit
import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
from PIL import Image
from redis import Redis

from traindock_core.entities import Endpoint, StoredFile
from traindock_core.entities.predictions import Captured, CaptureReason
from traindock_core.images import FORMATS, SUFFIXES
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.inbox_contents import new_folder

from .arrivals import Arrival, announce, confirm, has_room, is_late, merged
from .prediction_ids import PHOTO_DIGITS, PredictionId
from .spool import Spool
from .traffic import Traffic

log = logging.getLogger(__name__)

HELD_SECONDS = 600
_MOST_HELD, _MOST_HELD_BYTES = 2000, 200_000_000
_WANTED = "td:health:wanted"
_ROUND_SECONDS = 0.25

# Each reason may take only as many as it leaves, so that a flood of one kind never shuts out another.
_ADMIT = """
local own, all = unpack(redis.call('HMGET', KEYS[1], ARGV[1], 'all'))
if tonumber(own or 0) >= ARGV[2] - tonumber(all or 0) then return 0 end
redis.call('HINCRBY', KEYS[1], ARGV[1], 1)
redis.call('HINCRBY', KEYS[1], 'all', 1)
redis.call('EXPIRE', KEYS[1], 3600)
return 1
"""


@dataclass
class _Held:
    endpoint: Endpoint
    content: bytes
    sha256: str
    captured: Captured
    since: float
    folder: str = ""  # in the bucket, once it is due. Another process keeps it, so that the keeper knows a repeat
    is_admitted: bool = False
    is_stored: bool = False


def _key(endpoint_id: str, sha256: str) -> str:
    return f"{endpoint_id}-{sha256[:PHOTO_DIGITS]}"


def want(redis: Redis, endpoint_id: str, predictions: Iterable[str], reason: CaptureReason) -> None:
    """Ask whichever API processes hold the photos of some predictions to capture them."""
    if photos := " ".join(filter(None, (PredictionId(one).photo for one in predictions))):
        redis.xadd(_WANTED, {"endpoint": endpoint_id, "photos": photos, "reason": reason}, maxlen=1000)


class Capturer:
    """No method that a request calls waits for Redis or the bucket."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._held: OrderedDict[str, _Held] = OrderedDict()  # the oldest first
        self._due: dict[str, None] = {}
        self._spool = Spool(backend.settings.data_dir / "captures")
        self._missed: list[_Held] = []
        self._unconfirmed: list[Arrival] = []  # stored, but known only to Redis
        self._bytes, self._position = 0, b"0"
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Start the thread, if it has not been started. It would not survive gunicorn's fork."""
        with self._lock:
            if not self._thread:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()
                atexit.register(self.close)

    def hold(self, endpoint: Endpoint, content: bytes, sha256: str, captured: Captured) -> None:
        """Hold a photo, and have it stored if it has any reasons."""
        if not self._thread:
            self.start()
        with self._lock:
            self._hold(_Held(endpoint, content, sha256, captured, time.monotonic()))

    def add_reason(self, endpoint_id: str, photo: str, reason: str, **facts: Any) -> None:
        """Have a photo stored, if it is still held. `facts` are fields of `Captured`."""
        with self._lock:
            held = self._held.get(key := _key(endpoint_id, photo))
            if held and reason not in held.captured.reasons:
                held.captured = replace(held.captured, reasons=(*held.captured.reasons, reason), **facts)
                self._make_due(key)

    def store_due(self) -> None:
        """Do one round of the thread's work."""
        for other in self._spool.others():  # listed without the lock, which predictions wait for
            with self._lock:
                self._inherit(other)
        try:
            self._store_due()
        finally:
            unconfirmed = [_key(one.captured.endpoint, one.sha256) for one in self._unconfirmed]
            with self._lock:
                self._spool.keep_only([*self._due, *unconfirmed])

    def close(self) -> None:
        """End the thread, and store the photos that are due, as this host's disk may not outlive it."""
        self._closed.set()
        if self._thread:
            atexit.unregister(self.close)
            self._thread.join()
        if self._due:
            with suppress(*OUTAGE):
                self.store_due()
        with self._lock:
            self._spool.close()

    def _hold(self, held: _Held) -> None:
        if earlier := self._held.pop(key := _key(held.endpoint.id, held.sha256), None):
            self._bytes -= len(earlier.content)
            if key in self._due:
                held.captured, held.is_admitted = merged(earlier.captured, held.captured), earlier.is_admitted
        self._held[key] = held
        self._bytes += len(held.content)
        if held.captured.reasons:
            self._make_due(key)
        self._drop_oldest()

    def _make_due(self, key: str) -> None:
        self._due[key], held = None, self._held[key]
        assert held.endpoint.inbox
        held.folder = held.folder or new_folder(held.endpoint.inbox)
        if key not in self._spool and not held.is_stored:
            self._spool.add(key, msgspec.msgpack.encode(held))

    def _inherit(self, other: Path) -> None:
        for content in self._spool.inherit(other):
            with suppress(msgspec.DecodeError):  # it was cut short, so its prediction was never answered
                held = replace(msgspec.msgpack.decode(content, type=_Held), since=time.monotonic())
                if is_late(held.captured):
                    self._missed.append(replace(held, content=b""))
                else:
                    self._hold(held)

    def _store_due(self) -> None:
        if self._unconfirmed:
            self._unconfirmed = confirm(self._backend.redis, self._unconfirmed)
        streams: Any = self._backend.redis.xread({_WANTED: self._position}) if self._held else ()
        for position, fields in (entry for _, entries in streams for entry in entries):
            self._position = position
            for photo in fields[b"photos"].decode().split():
                self.add_reason(fields[b"endpoint"].decode(), photo, fields[b"reason"].decode())
        while self._missed:
            self._count(self._missed.pop(), "not_captured")
        for key in list(self._due):
            with self._lock:
                self._due.pop(key, None)
                held = self._held.get(key)
            try:
                if held:
                    self._store(held)
            except OUTAGE:
                with self._lock:
                    self._due.update({key: None} if key in self._held else {})
                raise

    def _run(self) -> None:
        while not self._closed.wait(_ROUND_SECONDS):
            with self._lock:
                self._drop_oldest()
            try:
                self.store_due()
            except OUTAGE:  # the photos wait for as long as they are held
                self._closed.wait(2)
            except Exception:  # no fault in one photo may end the thread
                log.exception("A photo could not be captured.")

    def _drop_oldest(self) -> None:
        while self._held:
            key, held = next(iter(self._held.items()))
            is_over = len(self._held) > _MOST_HELD or self._bytes > _MOST_HELD_BYTES
            if not is_over and time.monotonic() - held.since < HELD_SECONDS:
                return
            del self._held[key]
            self._bytes -= len(held.content)
            if self._due.pop(key, True) is None and len(self._missed) < 10 * _MOST_HELD:
                self._missed.append(replace(held, content=b""))

    def _store(self, held: _Held) -> None:
        backend, endpoint, captured, file = self._backend, held.endpoint, held.captured, None
        assert endpoint.inbox
        if not held.is_stored:
            held.is_admitted = held.is_admitted or (has_room(backend.redis) and self._admit(held))
            if not held.is_admitted:
                self._count(held, "not_captured")
                return
            suffix = f".{str(Image.open(BytesIO(held.content), formats=FORMATS).format).lower()}"
            name, key = captured.prediction + suffix * (suffix in SUFFIXES), held.folder + held.sha256
            backend.storage.write(key, held.content)
            file = StoredFile(name=name, key=key, size=len(held.content), sha256=held.sha256)
        announce(backend.redis, arrival := Arrival(endpoint.inbox, held.sha256, captured, file))
        if file:
            self._unconfirmed.append(arrival)
        held.is_stored = True

    def _admit(self, held: _Held) -> bool:
        hour = Traffic(self._backend.redis, held.endpoint.id).key("captures", int(time.time() // 3600))
        most, reasons = str(held.endpoint.capture_per_hour), reversed(held.captured.reasons)
        return any(self._backend.redis.eval(_ADMIT, 1, hour, reason, most) for reason in reasons)

    def _count(self, held: _Held, name: str) -> None:
        Traffic(self._backend.redis, held.endpoint.id).count(held.captured.model, {name: 1})
