"""Redis and the bucket, with the views of them that every process uses."""

import copy
from typing import Self

from redis import RedisError

from .connection import connect
from .errors import Unavailable
from .fleet import Fleet
from .journal import Journal
from .pairing import Pairing
from .records import Records
from .settings import Settings
from .storage import open_storage

# What a call to Redis or the bucket raises when it is down.
OUTAGE = (RedisError, Unavailable)


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis_url = settings.require("redis_url", "redis://host:6379, or use `traindock-server up`")
        self.redis = connect(self.redis_url)
        self.storage = open_storage(settings)
        self.pairing = Pairing(self.redis, self.storage)
        self.records = Records(self.redis, self.storage, self.pairing)
        self.journal = Journal(self.redis)
        self.fleet = Fleet(self.redis, settings.lease_seconds)
        self.whole = self

    def check(self) -> None:
        """Raise unless records can be read and written."""
        self.storage.check()
        self.pairing.check()
        self.records.require_trusted()

    def for_project(self, project: str) -> Self:
        """A view in which only one project's records exist. Its `whole` is this."""
        view = copy.copy(self)
        view.records = Records(self.redis, self.storage, self.pairing, project)
        return view
