"""Track online workers and their leases. Each expires unless it is renewed, so dead processes need no cleanup."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec
from redis import Redis

from ..entities import Peer
from ..entities.hardware import Worker
from .trust import TRUSTED

_NAMES = "td:workers"
_ERA = "td:era"

# Takes or renews keys that are all free or already ours.
_HOLD = """
for i, key in ipairs(KEYS) do
  local held = redis.call('GET', key)
  if held and held ~= ARGV[i + 1] then return 0 end
end
for i, key in ipairs(KEYS) do redis.call('SET', key, ARGV[i + 1], 'PX', ARGV[1]) end
return 1
"""
# Takes keys that are all free. The first, which lists the holder's peers, is only overwritten.
_RESERVE = """
if redis.call('EXISTS', unpack(KEYS, 2)) > 0 then return 0 end
for i, key in ipairs(KEYS) do redis.call('SET', key, ARGV[i + 1], 'PX', ARGV[1]) end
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
        self._reserve = redis.register_script(_RESERVE)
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
                online.append(_decode_worker(body, job is not None, shown))
        return online

    def reserve(self, id: str, holder: str, peers: Sequence[Peer] = ()) -> bool:
        """Lease a record to a holder and its peers if all of them are free, and return whether that was done."""
        claims = {f"td:peers:{id}": msgspec.json.encode(peers), **_lease_entries(id, holder)}
        claims |= {f"td:slot:{one.worker}": id.encode() for one in peers}
        return bool(self._reserve(list(claims), [self._lease_ms, *claims.values()]))

    def peers(self, id: str) -> tuple[Peer, ...]:
        """Return the peers that were reserved with a record, for one lease period afterwards."""
        body: Any = self._redis.get(f"td:peers:{id}")
        return msgspec.json.decode(body or b"[]", type=tuple[Peer, ...])

    def renew_slot(self, id: str, peer: str) -> bool:
        """Keep a peer busy with a record for one more period. The record's own lease is its holder's to renew."""
        return self._take({f"td:slot:{peer}": id.encode()})

    def slots(self, names: Sequence[str]) -> list[str | None]:
        """Return the id of the record that each worker is busy with, or None."""
        found: Any = self._redis.mget([f"td:slot:{name}" for name in names]) if names else []
        return [id and id.decode() for id in found]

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

    def _take(self, claims: dict[str, bytes]) -> bool:
        return bool(self._hold(list(claims), [self._lease_ms, *claims.values()]))


@lru_cache(maxsize=8192)
def _decode_worker(body: bytes, busy: bool, job: str | None) -> Worker:
    return replace(msgspec.json.decode(body, type=Worker), busy=busy, job=job)


def _lease_entries(id: str, holder: str) -> dict[str, bytes]:
    return {f"td:lease:{id}": holder.encode(), f"td:slot:{holder}": id.encode()}
