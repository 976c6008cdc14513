"""Track whether Redis still holds every record.

After it has compared Redis with the bucket, a keeper stores a stamp: the server's run id and its count of evicted
keys. An emptied Redis has lost the stamp. A restarted one, or a replica that has taken over, may hold an old copy, and
has the stamp taken away by the first client to notice. After an eviction the stamp no longer matches: a record that
is found is still right, but a missing record or a list proves nothing, and nothing may be changed.
"""

import secrets
from typing import Any

from redis import Redis

from ..errors import Unavailable

TRUSTED = "td:trusted"
RESTORING = "restoring"
_RESTORES = "td:restores"  # the restores under way; one that is missing here at its end was disturbed

_PROGRESS = "td:restore_progress"
_PROGRESS_SECONDS = 30

# The last part of a stamp is raised when a release adds an index, so that the next keeper builds it.
_STAMP = """
local function info(section, field)
  return string.match(redis.call('INFO', section), '\\n' .. field .. ':([^\\r]*)') or ''
end
local function run() return info('server', 'run_id') .. ' ' end
local function stamp()
  -- These policies evict only keys that expire, and no record does.
  if string.find(info('memory', 'maxmemory_policy'), '^volatile') then return run() .. 'layout 4' end
  return run() .. info('stats', 'evicted_keys') .. ' layout 4'
end
"""

DISTRUST_ANOTHER_RUN = f"""{_STAMP}
if info('replication', 'role') == 'slave' then return 'replica' end
local trusted = redis.call('GET', KEYS[1])
if trusted and string.find(trusted, run(), 1, true) ~= 1 then redis.call('DEL', KEYS[1]) end
"""
_READ_IF_TRUSTED = f"""{_STAMP}
if redis.call('GET', KEYS[1]) ~= stamp() then return {{}} end
return {{redis.call(ARGV[1], KEYS[2], unpack(ARGV, 2))}}
"""
_BEGIN_RESTORE = f"""{_STAMP}
redis.call('SADD', KEYS[1], ARGV[1])
return stamp()
"""
_END_RESTORE = f"""{_STAMP}
if redis.call('SREM', KEYS[1], ARGV[1]) == 0 or stamp() ~= ARGV[2] then return 0 end
redis.call('SET', KEYS[2], ARGV[2])
return 1
"""


class Trust:
    """This guard allows reads only while Redis is known to hold every record."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._read = redis.register_script(_READ_IF_TRUSTED)

    def read(self, command: str, key: str, *arguments: str | int) -> Any:
        """Run a command that reads one key, or raise `Unavailable` if Redis may have lost data."""
        answer: Any = self._read([TRUSTED, key], [command, *arguments])
        if not answer:
            raise self.refusal()
        return answer[0]

    def require(self) -> None:
        """Raise `Unavailable` if Redis may have lost data."""
        self.read("EXISTS", TRUSTED)

    def withdraw(self) -> None:
        """Make a keeper restore the records, and begin again if it is already doing so."""
        self._redis.delete(TRUSTED, _RESTORES)

    def begin_restore(self) -> tuple[str, str]:
        """Register a restore, and return what `end_restore` needs to tell whether Redis was disturbed."""
        token = secrets.token_hex(8)
        stamp: Any = self._redis.eval(_BEGIN_RESTORE, 1, _RESTORES, token)
        return token, stamp.decode()

    def end_restore(self, begun: tuple[str, str]) -> bool:
        """Trust Redis, unless it has been disturbed since the restore began. Return whether it is trusted."""
        self._redis.delete(_PROGRESS)
        return bool(self._redis.eval(_END_RESTORE, 2, _RESTORES, TRUSTED, *begun))

    def report_progress(self, words: str) -> None:
        """Tell other processes how far a restore has come."""
        self._redis.set(_PROGRESS, words, ex=_PROGRESS_SECONDS)

    def progress(self) -> str | None:
        """Return how far a restore has come, if one has been running for a few seconds."""
        words: Any = self._redis.get(_PROGRESS)
        return words.decode() if words else None

    def refusal(self) -> Unavailable:
        """Return the error to raise while Redis waits to be checked against the bucket."""
        return Unavailable(
            RESTORING,
            "Redis has just started or has lost keys, and a keeper has yet to check its records against the bucket. "
            + (self.progress() or "If this lasts, run `traindock-server doctor`."),
        )


def eviction_warning(redis: Redis) -> str | None:
    """Return what is wrong with the server's eviction policy, if it may evict records."""
    memory: Any = redis.info("memory")
    if not (policy := str(memory.get("maxmemory_policy"))).startswith("allkeys"):
        return None
    return (
        f"Redis's maxmemory-policy is {policy}, so it may evict Traindock's records. Each time it evicts any key, "
        "requests get 503 until the records are restored from the bucket, and jobs may lose their events and logs. "
        "Set it to noeviction."
    )
