"""API keys. Only their hashes are stored; a key is random, so a fast hash is enough."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from typing import Self

from traindock_core.entities import DEFAULT_PROJECT, Actor, Key
from traindock_core.entities.accounts import CREATE_KEY, REVOKE_KEY
from traindock_core.entities.endpoints import NAME_PATTERN
from traindock_core.entities.keys import FIRST, OPERATOR, signature_of
from traindock_core.errors import Invalid
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id

_LONGEST_NAME = 200
_TOKEN = re.compile(r"td_([0-9a-z]{26})_[\w-]{43}")


@dataclass(frozen=True)
class Caller:
    key: str  # its id
    project: str
    read_only: bool
    name: str = FIRST
    endpoint: str | None = None  # the only one that it may call, if it is predict-only
    labeller: bool = False

    @classmethod
    def of(cls, key: Key) -> Self:
        """Return the caller that holds a stored key."""
        return cls(key.id, key.project, key.read_only, signature_of(key.name), key.endpoint, key.labeller)


def create(
    backend: Backend, name: str, project: str, *, read_only: bool, endpoint: str | None = None, labeller: bool = False
) -> tuple[Key, str]:
    """The record, and the key itself, which cannot be had again."""
    if not name.strip() or len(name) > _LONGEST_NAME or not name.isprintable():
        raise Invalid("bad_key_name", f"A key needs a name of 1 to {_LONGEST_NAME} printable characters.")
    if signature_of(name) != name:
        raise Invalid(
            "bad_key_name",
            f"A key cannot be named {name!r}. In the audit, {OPERATOR} is whoever makes and revokes keys, "
            f"{FIRST} is the first key, and key_… is a key's id. Choose another name.",
        )
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,62}", project):
        raise Invalid("bad_project", f"The project {project!r} may have only small letters, digits, - and _.")
    if endpoint is not None and not re.fullmatch(NAME_PATTERN[0], endpoint):
        raise Invalid("bad_endpoint", f"{endpoint!r} {NAME_PATTERN[1]}")
    if labeller and (read_only or endpoint):
        raise Invalid("bad_key", "A labeller's key cannot also be read-only or predict-only.")
    id = new_id("key")
    token = f"td_{id.removeprefix('key_')}_{secrets.token_urlsafe(32)}"
    key = Key(
        id=id,
        project=project,
        name=name,
        sha256=_hash(token),
        read_only=read_only or bool(endpoint),
        endpoint=endpoint,
        labeller=labeller,
    )
    return backend.for_project(project, Actor(name=OPERATOR, action=CREATE_KEY)).records.create(key), token


def revoke(backend: Backend, id: str) -> None:
    """Delete a key, which ends its sessions too."""
    project = backend.records.get(Key, id).project
    backend.for_project(project, Actor(name=OPERATOR, action=REVOKE_KEY)).records.delete(Key, id)


def identify(backend: Backend, token: str) -> Caller | None:
    if (first := backend.settings.api_key) and hmac.compare_digest(token.encode(), first.encode()):
        return find(backend, FIRST)
    match = _TOKEN.fullmatch(token)
    key = backend.records.find(Key, f"key_{match[1]}") if match else None
    return Caller.of(key) if key and hmac.compare_digest(key.sha256, _hash(token)) else None


def find(backend: Backend, id: str) -> Caller | None:
    if id == FIRST:
        return Caller(FIRST, DEFAULT_PROJECT, read_only=False)
    key = backend.records.find(Key, id)
    return Caller.of(key) if key else None


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
