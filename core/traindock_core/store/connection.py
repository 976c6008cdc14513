"""Connect to Redis, and check that each connection leads to a primary that Traindock can use."""

import time
from contextlib import suppress
from typing import Any

from redis import ConnectionPool, Redis, RedisError
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.exceptions import NoPermissionError
from redis.retry import Retry

from ..errors import Invalid
from .trust import DISTRUST_ANOTHER_RUN, TRUSTED

LEAST_ACL = "~td:* ~rq:* +@all -@dangerous +info"
_OLDEST_VERSION = (6, 0)
_SECONDS_BETWEEN_CHECKS = 1.0


class UnsupportedRedis(RedisError):
    """The server is set up in a way that Traindock cannot use. The message says how to fix it."""


class NotPrimary(RedisError):
    """The server is a replica, as the old primary is after a failover."""


class _CheckingPool(ConnectionPool):
    """This pool rechecks a connection before reuse, as a failover can leave it open to the old primary."""

    def get_connection(self, *arguments: Any, **options: Any) -> Any:
        connection: Any = super().get_connection(*arguments, **options)
        if time.monotonic() - connection.checked_at < _SECONDS_BETWEEN_CHECKS:
            return connection
        try:
            with suppress(RedisError):
                _check_primary(connection)
                return connection
            connection.disconnect()
            connection.connect()
        except BaseException:
            self.release(connection)
            raise
        return connection


def connect(url: str) -> Redis:
    """Return a client. It does not connect until it is first used."""
    try:
        pool = _CheckingPool.from_url(
            url,
            socket_timeout=5,
            socket_connect_timeout=2,
            **{} if url.startswith("unix:") else {"socket_keepalive": True},
            # One retry replaces a connection that a restart closed; an outage is the caller's to wait out.
            retry=Retry(NoBackoff(), 1),
            redis_connect_func=_on_connect,
            protocol=2,
            max_connections=10_000,  # each open event stream holds one
        )
        pool.connection_class(**pool.connection_kwargs)  # this raises for an unknown option in the URL
    except (ValueError, TypeError, RedisError) as error:
        raise Invalid("bad_setting", f"TRAINDOCK_REDIS_URL cannot be used: {error}") from None
    return Redis.from_pool(pool)


def _on_connect(connection: AbstractConnection) -> None:
    connection.on_connect()
    try:
        _check_server(connection)
        _check_primary(connection)
    except NoPermissionError as error:
        raise UnsupportedRedis(
            f"Its ACL forbids what Traindock needs ({error}). Traindock reads INFO to notice a restart or an "
            f"eviction, and runs scripts. Give its user: {LEAST_ACL}"
        ) from None


def _check_server(connection: AbstractConnection) -> None:
    connection.send_command("INFO", "server")
    answer: Any = connection.read_response()
    server = dict(line.partition(":")[::2] for line in answer.decode().splitlines())
    if (mode := server.get("server_mode") or server.get("redis_mode")) in ("cluster", "sentinel"):
        raise UnsupportedRedis(
            f"It runs in {mode} mode. Traindock changes several keys in one transaction, so it needs the address of "
            "one primary with cluster mode turned off. That primary may have replicas."
        )
    if tuple(map(int, (version := server["redis_version"]).split(".")[:2])) < _OLDEST_VERSION:
        raise UnsupportedRedis(f"Its version is {version}. Use Redis 6.0 or Valkey 7.2, or later.")


def _check_primary(connection: Any) -> None:
    connection.send_command("EVAL", DISTRUST_ANOTHER_RUN, 1, TRUSTED)
    if connection.read_response() == b"replica":
        raise NotPrimary("It is a read-only replica. Unless it is failing over, give the primary's address.")
    connection.checked_at = time.monotonic()
