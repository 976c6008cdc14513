"""The doctor's checks of Redis."""

import secrets
from contextlib import suppress
from typing import Any

import redis.exceptions
from redis import Redis, RedisError
from rq.serializers import JSONSerializer

from traindock_core.scheduling.dispatch import worker_queue
from traindock_core.settings import Settings
from traindock_core.store.connection import LEAST_ACL, connect
from traindock_core.store.trust import eviction_warning

from .report import Report, expect

# Each group works on one key, which stands for KEY.
_COMMANDS = {
    "strings": "SET KEY 1 EX 60; GET KEY; MGET KEY; EXISTS KEY; DEL KEY",
    "hashes": "HSET KEY a 1; HINCRBYFLOAT KEY a 1; HGETALL KEY; HVALS KEY; HDEL KEY a",
    "sets": "SADD KEY a; SMEMBERS KEY; SREM KEY a",
    "sorted sets": "ZADD KEY 0 a; ZCARD KEY; ZRANGEBYLEX KEY - +; ZREVRANGEBYLEX KEY + -; ZREM KEY a",
    "lists": "RPUSH KEY a; LTRIM KEY 0 0; LRANGE KEY 0 0; DEL KEY",
    "streams": "XADD KEY * a 1; XREAD BLOCK 1 STREAMS KEY 0; DEL KEY",
    "scanning keys": "SCAN 0 MATCH KEY TYPE string",
}


def check_redis(settings: Settings, report: Report) -> Redis | None:
    """Run the checks, and return the client if it could connect."""
    client = None
    with report.check("connect to a primary of version 6.0 or later, outside cluster mode", _mend):
        candidate = connect(settings.require("redis_url", "redis://host:6379"))
        candidate.info("server")
        client = candidate
    if client is None:
        return None
    key = f"td:doctor:{secrets.token_hex(8)}"
    for name, commands in _COMMANDS.items():
        with report.check(name, _mend):
            for command in commands.split("; "):
                client.execute_command(*command.replace("KEY", key).split())
        with suppress(RedisError):
            client.delete(key)
    with report.check("transactions", _mend), client.pipeline() as pipe:
        pipe.watch(key)
        pipe.multi()
        pipe.set(key, 1)
        pipe.delete(key)
        expect(pipe.execute(), [True, 1])
    with report.check("scripts", _mend):
        expect(client.register_script("return redis.call('DEL', KEYS[1])")([key]), 0)
    with report.check("RQ's queues", _mend):
        _pass_through_a_queue(client, key.removeprefix("td:"))
    report.advise("records are never evicted", eviction_warning(client))
    return client


def _pass_through_a_queue(client: Redis, name: str) -> None:
    queue = worker_queue(client, name)
    try:
        sent = queue.enqueue("traindock.doctor", ttl=60)
        taken: Any = queue.dequeue_any([queue], 1, connection=client, serializer=JSONSerializer)
        expect(taken[0].id, sent.id)
        sent.delete()
    finally:
        with suppress(RedisError):
            queue.delete()


def _mend(error: Exception) -> str:
    errors, text = redis.exceptions, str(error)
    if isinstance(error, errors.AuthenticationError):
        return "Put the right user and password in TRAINDOCK_REDIS_URL, with any @, / or # in them percent-encoded."
    if isinstance(error, errors.NoPermissionError):
        return f"Give its user: {LEAST_ACL}"
    if isinstance(error, errors.OutOfMemoryError):
        return "Raise its maxmemory."
    if "DB index" in text:
        return "End TRAINDOCK_REDIS_URL with a lower database number. Most servers have 0 to 15."
    if "MISCONF" in text:
        return "Make room on Redis's disk."
    if "CERTIFICATE_VERIFY_FAILED" in text:
        return "Use the host name that is in its certificate. For a private CA, add ?ssl_ca_certs=FILE to the URL."
    if isinstance(error, errors.ConnectionError | errors.TimeoutError):
        return "Check the address in TRAINDOCK_REDIS_URL. A server with TLS needs rediss://, and one without redis://."
    return ""
