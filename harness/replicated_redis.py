"""A primary and a replica behind one address, as a managed Redis has them."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from redis import Redis

from .proxy import FlakyProxy
from .servers import RedisServer, until


class ReplicatedRedis:
    def __init__(self, folder: Path) -> None:
        self._running = ExitStack()
        self.primary, self._replica = (
            self._running.enter_context(RedisServer(folder / name, "--repl-diskless-sync-delay", "0"))
            for name in ("redis-a", "redis-b")
        )
        self._address = self._running.enter_context(FlakyProxy(self.primary.port, lambda _: False))
        self.url = self._address.url.replace("http", "redis")

    def fail_over(self) -> None:
        """Swap the roles. New connections reach the new primary, and open ones stay with the old."""
        old, new = self.primary, self._replica
        if new.popen.poll() is not None:  # a replica ends itself on a full disk
            new.start_or_start_empty()
        with Redis.from_url(old.url) as demoted, Redis.from_url(new.url) as promoted:
            promoted.replicaof("127.0.0.1", old.port)
            info: Any = promoted.info
            until(lambda: info("replication")["master_link_status"] == "up")
            promoted.replicaof("no", "one")  # what the old one takes from here on is lost, as in a real failover
            demoted.replicaof("127.0.0.1", new.port)
        self.primary, self._replica = new, old
        self._address.target_port = new.port

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()
