"""Bringing an empty or stale Redis up to the bucket."""

import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import msgspec
from redis.client import Pipeline

from traindock_core import codec
from traindock_core.backend import Backend
from traindock_core.connection import TRUSTED, run_id
from traindock_core.entities import RECORD_TYPES
from traindock_core.records import MIRROR, record_key, stage_body

log = logging.getLogger(__name__)

# Gone at the end of a restore if Redis was emptied again in the middle of it.
_CANARY = "td:restoring:"
_TRUST_IF_UNDISTURBED = """
if redis.call('DEL', KEYS[1]) == 1 then redis.call('SET', KEYS[2], ARGV[1]) end
"""


def restore_if_untrusted(backend: Backend) -> None:
    redis = backend.redis
    if redis.exists(TRUSTED):
        return
    run, canary = run_id(redis), _CANARY + secrets.token_hex(8)
    redis.set(canary, 1, ex=86_400)
    backend.storage.check()
    backend.pairing.establish()
    latest: dict[tuple[str, str], list[str]] = {}
    for entry in backend.storage.list(MIRROR):
        noun, _, rest = entry.key.removeprefix(MIRROR).partition("/")
        id, _, name = rest.partition("/")
        if noun in RECORD_TYPES and name.removesuffix(".json").isdigit():
            latest[noun, id] = sorted([name, *latest.get((noun, id), ())], reverse=True)[:2]  # they are zero-padded
    with ThreadPoolExecutor(8) as pool:
        restored = sum(pool.map(partial(_restore, backend), latest.items()))
    if run_id(redis) == run:
        redis.eval(_TRUST_IF_UNDISTURBED, 2, canary, TRUSTED, run)
    if restored:
        log.info("Restored %d records from the bucket.", restored)


def _restore(backend: Backend, revisions: tuple[tuple[str, str], list[str]]) -> bool:
    (noun, id), names = revisions
    kind = RECORD_TYPES[noun]
    key = record_key(kind, id)

    def catch_up(pipe: Pipeline) -> Any:
        held: Any = pipe.get(key)
        for name in names:
            if held and codec.header(held).revision >= int(name.removesuffix(".json")):
                break
            body = b"".join(backend.storage.read(f"{MIRROR}{noun}/{id}/{name}"))
            try:
                record = codec.decode(kind, body) or codec.header(body)
            except msgspec.DecodeError as error:  # one bad file must not keep the whole service down
                log.error("%s/%s/%s in the bucket is damaged, and was passed over: %s", noun, id, name, error)
                continue
            pipe.multi()
            stage_body(pipe, kind, codec.decode(kind, held), record, body)
            return True
        return False

    return bool(backend.redis.transaction(catch_up, key, value_from_callable=True))
