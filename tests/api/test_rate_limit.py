from dataclasses import replace

import pytest

from traindock_core.errors import TooMany
from traindock_service.api.throttle import Throttle


def test_a_keys_limit_holds_across_api_processes(backend):
    settings = replace(backend.settings, requests_per_second=0.01)  # so that none is earned back during the test
    first, second = (Throttle(settings, backend.redis) for _ in range(2))
    first.admit("one")
    for process in (first, second):
        with pytest.raises(TooMany, match="TRAINDOCK_REQUESTS_PER_SECOND"):
            process.admit("one")
    second.admit("another")


def test_a_redis_that_takes_no_writes_still_serves_reads(backend, api):
    backend.redis.config_set("maxmemory", 1)
    try:
        assert api.get("/v1/backbones").status_code == 200
    finally:
        backend.redis.config_set("maxmemory", 0)
