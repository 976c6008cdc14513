"""Track online workers and their leases. Each expires unless it is renewed, so dead processes need no cleanup."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from redis import Redis

from ..entities.hardware import Worker
from .trust import TRUSTED

_NAMES = "td:workers"
_ERA = "td:era"

# Takes or renews a lease that is free or already ours. With a second key, the holder's slot too.
_HOLD = """
for i, key in ipairs(KEYS) do
  local held = redis.call('GET', key)
  if held and (held ~= ARGV[i + 2] or ARGV[2] == 'new') then return 0 end
end
for i, key in ipairs(KEYS) do redis.call('SET', key, ARGV[i + 2], 'PX', ARGV[1]) end
return 1
"""
_RELEASE = """
for i, key in ipairs(KEYS) do
  if redis.call('GET', key) == ARGV[i] then redis.call('DEL', key) end
end
"""


class Fleet:
    """The fleet lists the online workers, and leases each record to one holder at a time."""

    def __init__(self, redis: Redis, lease_seconds: float) -> None:
        self._redis = redis
        self._lease_ms = int(lease_seconds * 1000)
        self._hold = redis.register_script(_HOLD)
        self._release = redis.register_script(_RELEASE)

    def heartbeat(self, worker: Worker) -> bool:
        """Keep a worker online for one more lease period. Return False if another worker has its name."""
        if not self._take({f"td:worker:{worker.name}": msgspec.json.encode(worker)}):
            return False
        self._redis.sadd(_NAMES, worker.name)
        return True

    def leave(self, worker: Worker) -> None:
        """Take a worker offline, unless another worker has taken its name."""
        self._release([f"td:worker:{worker.name}"], [msgspec.json.encode(worker)])

    def workers(self, hide: Callable[[str], bool] = lambda _: False) -> list[Worker]:
        """Return the online workers, sorted by name. A job's id is left out if `hide` returns True for it."""
        members: Any = self._redis.smembers(_NAMES)
        names = sorted(name.decode() for name in members)
        if not names:
            return []
        found: Any = self._redis.mget([f"td:{part}:{name}" for name in names for part in ("worker", "slot")])
        online = []
        for name, body, job in zip(names, found[::2], found[1::2], strict=True):
            if body is None:
                self._redis.srem(_NAMES, name)  # a live one adds itself again with its next renewal
            else:
                shown = job.decode() if job and not hide(job.decode()) else None
                online.append(replace(msgspec.json.decode(body, type=Worker), busy=job is not None, job=shown))
        return online

    def reserve(self, id: str, holder: str) -> bool:
        """Lease a record to a holder if both are free, and return whether that was done."""
        return self._take(_lease_entries(id, holder), only_new=True)

    def renew(self, id: str, holder: str) -> bool:
        """Extend a lease by one period. Return False if the record or the holder has another lease."""
        return self._take(_lease_entries(id, holder))

    def release(self, id: str, holder: str) -> None:
        """End a holder's lease on a record. Other leases are left alone."""
        entries = _lease_entries(id, holder)
        self._release(list(entries), list(entries.values()))

    def holders(self, ids: Sequence[str]) -> list[str | None]:
        """Return the holder of each record, or None for a record that is not leased."""
        found: Any = self._redis.mget([f"td:lease:{id}" for id in ids]) if ids else []
        return [holder and holder.decode() for holder in found]

    def era(self) -> bytes:
        """Return a value that changes whenever Redis restarts or loses keys. Leases may be lost at such a change."""
        self._redis.set(_ERA, secrets.token_hex(8), nx=True)
        found: Any = self._redis.mget(TRUSTED, _ERA)
        return b" ".join(filter(None, found))

    def _take(self, claims: dict[str, bytes], *, only_new: bool = False) -> bool:
        mode = "new" if only_new else "renew"
        return bool(self._hold(list(claims), [self._lease_ms, mode, *claims.values()]))


def _lease_entries(id: str, holder: str) -> dict[str, bytes]:
    return {f"td:lease:{id}": holder.encode(), f"td:slot:{holder}": id.encode()}
