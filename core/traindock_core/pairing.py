"""Making sure that all who share a Redis share one bucket.

A process with another, through a mistyped prefix or a folder on its own host, would acknowledge records and
models that nobody else can find. So the bucket has an id, and Redis remembers whose records it holds.
"""

from typing import Any

from redis import Redis

from .connection import run_id
from .errors import NotFound, Unavailable
from .storage import Storage

WRONG_BUCKET = "wrong_bucket"
_IN_REDIS = "td:bucket"
_IN_BUCKET = "id"


class Pairing:
    def __init__(self, redis: Redis, storage: Storage) -> None:
        self._redis = redis
        self._storage = storage
        self._own: bytes | None = None

    def establish(self) -> None:
        """For the keeper, before it trusts a Redis."""
        if not self._redis.exists(_IN_REDIS):
            if (own := self._read()) is None:
                own = run_id(self._redis).encode()  # so that two keepers at once choose the same
                self._storage.write(_IN_BUCKET, own)
            self._redis.set(_IN_REDIS, own, nx=True)
        self.check()

    def check(self) -> None:
        expected: Any = self._redis.get(_IN_REDIS)
        if expected not in (None, self._own):
            self._own = self._read()
        if expected not in (None, self._own):
            raise Unavailable(
                WRONG_BUCKET,
                "TRAINDOCK_STORAGE_URL is not the bucket whose records this Redis holds. Give every process the same "
                "one. To move to another bucket, copy all of the old one there, or else empty Redis.",
            )

    def _read(self) -> bytes | None:
        try:
            return b"".join(self._storage.read(_IN_BUCKET))
        except NotFound:
            return None
