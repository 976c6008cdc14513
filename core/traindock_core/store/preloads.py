"""Ask every API process that answers predictions to load a model, before an endpoint moves to it."""

import secrets
import time
from collections.abc import Iterator
from typing import Any

from redis import Redis

_SERVERS = "td:servers"
_REQUESTS = "td:preloads"
_ONLINE_SECONDS = 5
_ANSWER_SECONDS = 600
_POLL_SECONDS = 0.02


class Preloads:
    """This carries requests to load a model, and each server's answer. All of it is only in Redis, and expires."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def ask(self, model_id: str, seconds: float) -> str | None:
        """Wait until each online server has loaded the model, for up to `seconds`. Return why one could not, or None.

        A server that stays online and gives no answer in time has not loaded it. One that goes offline does not count.
        """
        if not (waiting := self._online()):
            return None
        answers_key, deadline = f"td:preload:{secrets.token_hex(8)}", time.monotonic() + seconds
        self._redis.xadd(_REQUESTS, {"model": model_id, "answers": answers_key}, maxlen=100)
        while waiting and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            answers: Any = self._redis.hgetall(answers_key)
            if failure := next(filter(None, answers.values()), None):
                return str(failure.decode())
            waiting = (waiting & self._online()) - answers.keys()
        if waiting:
            return (
                f"{len(waiting)} of the API's processes did not load {model_id} "
                f"within TRAINDOCK_PREDICT_SECONDS, {seconds:g}. Try again, or raise that setting."
            )
        return None

    def latest(self) -> bytes:
        """Return the position from which `listen` gives only later requests."""
        last: Any = self._redis.xrevrange(_REQUESTS, count=1)
        return bytes(last[0][0]) if last else b"0-0"

    def listen(self, server: str, after: bytes) -> Iterator[tuple[bytes, str, str]]:
        """Keep a server online, and wait a moment for requests. Yield each one's position, model and answers' key."""
        self._redis.set(f"td:server:{server}", 1, ex=_ONLINE_SECONDS)
        self._redis.sadd(_SERVERS, server)
        streams: Any = self._redis.xread({_REQUESTS: after}, block=1000)
        for _, entries in streams:
            yield from ((at, fields[b"model"].decode(), fields[b"answers"].decode()) for at, fields in entries)

    def answer(self, answers_key: str, server: str, failure: str | None) -> None:
        """Say that a server has loaded the model, or why it could not."""
        self._redis.hset(answers_key, server, failure or "")
        self._redis.expire(answers_key, _ANSWER_SECONDS)

    def _online(self) -> set[bytes]:
        members: Any = self._redis.smembers(_SERVERS)
        online = {name for name in members if self._redis.exists(b"td:server:" + name)}
        if gone := members - online:
            self._redis.srem(_SERVERS, *gone)  # a live one adds itself again within a second
        return online
