"""Check that all processes on one Redis use one bucket, and that a new installation has its prefix to itself.

A process with another bucket, through a mistyped prefix or a folder on its own host, would acknowledge records and
models that nobody else can find. So the bucket has an id, and Redis remembers whose records it holds.
"""

import re
from typing import Any

from redis import Redis

from ..errors import NotFound, Unavailable
from ..settings import Settings
from .storage import Storage
from .storage.ownership import BUCKET_ID, RECORDS, TOP_LEVEL_NAMES, is_own, own_entries

WRONG_BUCKET = "wrong_bucket"
FOREIGN_FILES = "foreign_files"
_IN_REDIS = "td:bucket"


class BucketIdentity:
    """This pairs one Redis with one bucket, through an id that is stored in both."""

    def __init__(self, redis: Redis, storage: Storage, settings: Settings) -> None:
        self._redis = redis
        self._storage = storage
        self._settings = settings
        self._own: bytes | None = None

    def establish(self) -> None:
        """Give the bucket an id if it has none, and pair Redis with it unless Redis is already paired.

        The keeper calls this before it trusts a Redis.
        """
        if not self._redis.exists(_IN_REDIS):
            refuse_foreign_files(self._storage, self._settings)
            if (own := _read_start(self._storage, BUCKET_ID)) is None:
                server: Any = self._redis.info("server")
                own = f"{server['run_id']:0>40}".encode()  # so that two keepers at once choose the same
                self._storage.write(BUCKET_ID, own)
            self._redis.set(_IN_REDIS, own, nx=True)
        self.check()

    def check(self) -> None:
        """Raise `Unavailable` if Redis is paired with a different bucket from this process's."""
        expected: Any = self._redis.get(_IN_REDIS)
        if expected not in (None, self._own):
            self._own = _read_start(self._storage, BUCKET_ID)
        if expected not in (None, self._own):
            raise Unavailable(
                WRONG_BUCKET,
                f"{self._settings.storage_url} is not the bucket whose records this Redis holds. Give every process "
                "the same TRAINDOCK_STORAGE_URL. To move to another bucket, copy all of the old one there. To start "
                "anew there, empty Redis, or give an embedded stack a new TRAINDOCK_DATA_DIR.",
            )

    def check_before_first_use(self) -> None:
        """Raise `Unavailable` if Redis is not yet paired, and others' files in the bucket prevent that."""
        if not self._redis.exists(_IN_REDIS):
            refuse_foreign_files(self._storage, self._settings)


def refuse_foreign_files(storage: Storage, settings: Settings) -> None:
    """Raise if the place holds no installation yet, and others' files lie under Traindock's top-level names."""
    if _holds_installation(storage):
        return
    for name in TOP_LEVEL_NAMES:
        # With no record, even a model of Traindock's own shape is somebody's copy, which the clean-up would remove.
        under = (entry.key for entry in storage.list(f"{name}/") if name != "probes" or not is_own(entry.key))
        found = next(under, None) or (_read_start(storage, name) and name)
        if found and not _holds_installation(storage):  # a keeper may have made one meanwhile
            place = str(settings.storage_url).rstrip("/")
            raise Unavailable(
                FOREIGN_FILES,
                f"{place} already holds {found!r}, and Traindock keeps its own files under {name!r}. Nothing was "
                f"changed. Give Traindock a prefix of its own, such as TRAINDOCK_STORAGE_URL={place}/traindock",
            )


def _holds_installation(storage: Storage) -> bool:
    has_id = re.fullmatch(b"[0-9a-f]{40}", _read_start(storage, BUCKET_ID) or b"")
    return bool(has_id or next(own_entries(storage, RECORDS), None))


def _read_start(storage: Storage, key: str) -> bytes | None:
    """Return an object's first chunk, or None if there is no such object."""
    try:
        return next(storage.read(key), b"")
    except NotFound:
        return None
