"""Bundle one process's connections to Redis and the bucket."""

import copy
import logging
from contextlib import suppress
from typing import Self

from redis import RedisError

from ..entities import Actor
from ..errors import Unavailable
from ..host.disk_space import Ballast, require_room
from ..settings import Settings
from .bucket_identity import FOREIGN_FILES, BucketIdentity
from .connection import UnsupportedRedis, connect
from .fleet import Fleet
from .journal import Journal
from .preloads import Preloads
from .queue import JobQueue
from .records import Records
from .storage import open_storage
from .storage.ownership import new_probe_key
from .trust import Trust, eviction_warning

log = logging.getLogger(__name__)

# What a call to Redis or the bucket raises when it is down.
OUTAGE = (RedisError, Unavailable)


class Backend:
    """The backend gives a process all shared state: records, files, job journals, workers and leases."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis_url = settings.require("redis_url", "redis://host:6379, or use `traindock-server up`")
        self.redis = connect(self.redis_url)
        self.storage = open_storage(settings)
        self.trust = Trust(self.redis)
        self.bucket_identity = BucketIdentity(self.redis, self.storage, settings)
        self.records = Records(self.redis, self.storage, self.bucket_identity, self.trust)
        self.queue = JobQueue(self.redis, self.trust, self.records)
        self.journal = Journal(self.redis)
        self.fleet = Fleet(self.redis, settings.lease_seconds)
        self.preloads = Preloads(self.redis)
        self.ballast = Ballast(settings.data_dir)
        self.unscoped = self
        self.project: str | None = None

    def check_at_start(self) -> None:
        """Raise for a bad configuration that waiting will not fix, and warn of a risky one. Ignore outages."""
        try:
            if warning := eviction_warning(self.redis):
                log.warning("%s", warning)
            self.bucket_identity.check_before_first_use()
        except OUTAGE as error:
            if isinstance(error, UnsupportedRedis) or getattr(error, "code", None) == FOREIGN_FILES:
                raise

    def check(self) -> None:
        """Raise unless records can be read, and the bucket is the right one."""
        self.storage.check()
        self.bucket_identity.check_before_first_use()
        self.bucket_identity.check()
        self.trust.require()

    def check_writes(self) -> None:
        """Raise unless Redis and the bucket take new data. It writes a little to each."""
        self.require_room()
        self.check()
        self.redis.set("td:probe", 1, ex=60)
        self.storage.write(probe := new_probe_key(), b"writable")
        with suppress(Unavailable):  # a bucket that forbids deleting still takes data
            self.storage.delete(probe)

    def require_room(self) -> None:
        """Raise if the bucket's disk, or the embedded stack's, is too full to take new data."""
        self.storage.require_room()
        if self.ballast.path.exists():
            require_room(self.settings.data_dir, self.settings.min_free_mb)

    def for_project(self, project: str, actor: Actor | None = None) -> Self:
        """Return a view that sees only one project's records. Its `unscoped` attribute sees every project's."""
        view = copy.copy(self)
        view.project = project
        view.records = Records(self.redis, self.storage, self.bucket_identity, self.trust, project, actor)
        return view
