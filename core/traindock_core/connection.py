"""Connecting to Redis, and knowing whether what it holds can be trusted."""

from typing import Any

from redis import Redis
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection
from redis.retry import Retry

from .errors import Invalid

# Holds the run id of the Redis process whose records were last checked against the bucket. An emptied
# Redis has lost the key, and a restarted one, which may have loaded an old copy, has it taken away by the
# first client to connect. Without it, records are neither read nor written until a keeper restores them.
TRUSTED = "td:trusted"

_DISTRUST_ANOTHER_RUN = """
local run = string.match(redis.call('INFO', 'server'), 'run_id:(%x+)')
local trusted = redis.call('GET', KEYS[1])
if trusted and trusted ~= run then redis.call('DEL', KEYS[1]) end
"""


def connect(url: str, *, timeout: float = 5.0) -> Redis:
    try:
        return Redis.from_url(
            url,
            socket_timeout=timeout,
            socket_connect_timeout=2,
            socket_keepalive=True,
            # One retry replaces a connection that a restart closed; an outage is the caller's to wait out.
            retry=Retry(NoBackoff(), 1),
            redis_connect_func=_on_connect,
            protocol=2,
            max_connections=10_000,  # each open event stream holds one
        )
    except ValueError as error:
        raise Invalid("bad_setting", f"TRAINDOCK_REDIS_URL cannot be used: {error}") from None


def run_id(redis: Redis) -> str:
    server: Any = redis.info("server")
    return str(server["run_id"])


def _on_connect(connection: AbstractConnection) -> None:
    connection.on_connect()
    connection.send_command("EVAL", _DISTRUST_ANOTHER_RUN, 1, TRUSTED)
    connection.read_response()
