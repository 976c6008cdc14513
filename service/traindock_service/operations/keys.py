"""API keys. Only their hashes are stored; a key is random, so a fast hash is enough."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from typing import Self

from traindock_core.entities import DEFAULT_PROJECT, Actor, Key, Request
from traindock_core.entities.accounts import CREATE_KEY, REVOKE_KEY
from traindock_core.entities.endpoints import NAME_PATTERN
from traindock_core.entities.keys import (
    ADMIN,
    FIRST,
    LABELLER,
    OPERATOR,
    PREDICT_ONLY,
    READ_ONLY,
    READ_WRITE,
    signature_of,
)
from traindock_core.errors import Conflict, Invalid
from traindock_core.store.backend import Backend
from traindock_core.store.endpoints import find_endpoint
from traindock_core.store.ids import new_id
from traindock_core.store.records import Records

MOST_KEYS = 1000  # in a project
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
    admin: bool = False

    @classmethod
    def of(cls, key: Key) -> Self:
        """Return the caller that holds a stored key."""
        return cls(key.id, key.project, key.read_only, signature_of(key.name), key.endpoint, key.labeller, key.admin)


def create(
    backend: Backend,
    name: str,
    project: str,
    *,
    read_only: bool,
    endpoint: str | None = None,
    labeller: bool = False,
    admin: bool = False,
) -> tuple[Key, str]:
    """Make a key as the operator. Return its record and its secret."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,62}", project):
        raise Invalid("bad_project", f"The project {project!r} may have only small letters, digits, - and _.")
    is_for_app = endpoint is not None
    asked = {PREDICT_ONLY: is_for_app, READ_ONLY: read_only and not is_for_app, LABELLER: labeller, ADMIN: admin}
    role, *others = [role for role, is_asked in asked.items() if is_asked] or [READ_WRITE]
    if others:
        raise Invalid("bad_key", "Give only one of --admin, --read-only, --labeller and --predict-only.")
    return issue(backend.for_project(project, Actor(name=OPERATOR, action=CREATE_KEY)).records, name, role, endpoint)


def issue(
    records: Records, name: str, role: str, endpoint: str | None, request: Request | None = None
) -> tuple[Key, str]:
    """Store a key in the project of `records`. Return its record and its secret, which cannot be had again."""
    _check_name(name)
    if endpoint is not None and not re.fullmatch(NAME_PATTERN[0], endpoint):
        raise Invalid("bad_endpoint", f"{endpoint!r} {NAME_PATTERN[1]}")

    def require_room() -> None:
        if records.count(Key, "all") >= MOST_KEYS:
            raise Conflict("too_many_keys", f"A project may have up to {MOST_KEYS:,} keys. Revoke one first.")

    id = new_id("key")
    secret = f"td_{id.removeprefix('key_')}_{secrets.token_urlsafe(32)}"
    key = Key(
        id=id,
        request=request,
        name=name,
        sha256=_hash(secret),
        read_only=role in (READ_ONLY, PREDICT_ONLY),
        endpoint=endpoint,
        labeller=role == LABELLER,
        admin=role == ADMIN,
    )
    if (stored := records.create(key, check=require_room, watching=[(Key, "all")])).id != id:
        raise Conflict(
            "secret_already_shown",
            f"An earlier try of this request made the key {stored.id}, and only that answer had its secret. "
            "If it was lost, revoke that key and make another.",
        )
    return stored, secret


def require_endpoint(records: Records, role: str, endpoint: str | None) -> None:
    """Raise `Invalid` unless a predict-only key names an endpoint that exists, and any other key names none."""
    if (role == PREDICT_ONLY) != (endpoint is not None):
        message = f"endpoint: Give one with the role {PREDICT_ONLY}, and with no other role."
        raise Invalid("invalid_request", message, field="endpoint")
    if endpoint and not find_endpoint(records, endpoint):
        raise Invalid("unknown_endpoint", f"endpoint: There is no endpoint {endpoint!r}.", field="endpoint")


def revoke(backend: Backend, id: str) -> None:
    """Delete a key as the operator, which ends its sessions too."""
    project = backend.records.get(Key, id).project
    backend.for_project(project, Actor(name=OPERATOR, action=REVOKE_KEY)).records.delete(Key, id)


def revoke_as(caller: Caller, records: Records, id: str) -> None:
    """Delete a key for an admin. Its own is refused, so that no slip leaves the project without an admin."""
    if id == FIRST and caller.project == DEFAULT_PROJECT:
        raise Conflict("first_key", "The first key is a setting. To revoke it, change TRAINDOCK_API_KEY and restart.")
    if id == caller.key:
        raise Conflict("own_key", "A key cannot revoke itself. Make another admin key, and revoke this one with that.")
    records.delete(Key, id)


def identify(backend: Backend, token: str) -> Caller | None:
    if (first := backend.settings.api_key) and hmac.compare_digest(token.encode(), first.encode()):
        return find(backend, FIRST)
    match = _TOKEN.fullmatch(token)
    key = backend.records.find(Key, f"key_{match[1]}") if match else None
    return Caller.of(key) if key and hmac.compare_digest(key.sha256, _hash(token)) else None


def find(backend: Backend, id: str) -> Caller | None:
    if id == FIRST:
        return Caller(FIRST, DEFAULT_PROJECT, read_only=False, admin=True)
    key = backend.records.find(Key, id)
    return Caller.of(key) if key else None


def _check_name(name: str) -> None:
    if not name.strip() or len(name) > _LONGEST_NAME or not name.isprintable():
        raise Invalid("bad_key_name", f"A key needs a name of 1 to {_LONGEST_NAME} printable characters.", field="name")
    if signature_of(name) != name:
        raise Invalid(
            "bad_key_name",
            f"A key cannot be named {name!r}. In the audit, {OPERATOR} is whoever runs the service, "
            f"{FIRST} is the first key, and key_… is a key's id. Choose another name.",
            field="name",
        )


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
