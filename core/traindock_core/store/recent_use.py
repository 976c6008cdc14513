"""Keep each project's recent use of each kind of device, for fair shares. It starts again if Redis is emptied."""

import math
import time
from typing import Any

from redis import Redis

from ..entities import Job

HALF_LIFE_SECONDS = 600
_KEY = "td:recent_use"  # "PROJECT KIND" -> "SECONDS TIME", where the seconds have decayed up to that time
_ADD = f"""
local seconds, time = string.match(redis.call('HGET', KEYS[1], ARGV[1]) or '0 0', '(%S+) (%S+)')
local left = seconds * 0.5 ^ (math.max(0, ARGV[3] - time) / {HALF_LIFE_SECONDS})
redis.call('HSET', KEYS[1], ARGV[1], (left + ARGV[2]) .. ' ' .. ARGV[3])
"""


def charge(redis: Redis, job: Job) -> None:
    """Add the attempt that a job has just ended to its project's use."""
    attempt = job.attempts[-1]
    # The early part of a long attempt has decayed already.
    seconds = sum(HALF_LIFE_SECONDS / math.log(2) * (1 - _decay(span.seconds)) for span in attempt.spans)
    redis.eval(_ADD, 1, _KEY, f"{job.project} {attempt.device.partition(':')[0]}", str(seconds), str(time.time()))


def read(redis: Redis) -> dict[tuple[str, str], float]:
    """Return the decayed device seconds by project and kind of device."""
    stored: Any = redis.hgetall(_KEY)
    use, now = {}, time.time()
    for field, value in stored.items():
        (project, kind), (seconds, at) = field.decode().split(), map(float, value.split())
        use[project, kind] = seconds * _decay(now - at)
    return use


def _decay(seconds: float) -> float:
    return math.pow(0.5, max(0, seconds) / HALF_LIFE_SECONDS)
