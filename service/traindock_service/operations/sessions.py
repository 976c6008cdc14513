"""Browsers' sessions, and the links that begin one. Each stands for an API key, and ends when that key does.

They live in Redis alone, under a hash of their token: losing them costs only a sign-in.
"""

import hashlib
import hmac
import secrets
from typing import Any

from traindock_core.entities.keys import FIRST
from traindock_core.store.backend import Backend

from . import keys

SESSION_SECONDS = 7 * 86_400
LINK_SECONDS = 3600


def begin(backend: Backend, caller: keys.Caller) -> str:
    return _issue(backend, "session", caller.key, SESSION_SECONDS)


def identify(backend: Backend, token: str) -> keys.Caller | None:
    return _caller(backend, token, backend.redis.get(_place("session", token)))


def end(backend: Backend, token: str) -> None:
    backend.redis.delete(_place("session", token))


def csrf_token(token: str) -> str:
    return _signed(token, "csrf")


def new_link(backend: Backend) -> str:
    """For the first key."""
    return _issue(backend, "link", FIRST, LINK_SECONDS)


def redeem_link(backend: Backend, token: str) -> keys.Caller | None:
    place = _place("link", token)
    stored = backend.redis.get(place)
    return _caller(backend, token, stored) if backend.redis.delete(place) else None  # only one request deletes it


def _issue(backend: Backend, kind: str, key_id: str, seconds: int) -> str:
    token = secrets.token_urlsafe(32)
    backend.redis.set(_place(kind, token), f"{key_id} {_seal(backend, token, key_id)}", ex=seconds)
    return token


def _caller(backend: Backend, token: str, stored: Any) -> keys.Caller | None:
    key_id, _, seal = (stored or b"").decode().partition(" ")
    return keys.find(backend, key_id) if hmac.compare_digest(seal, _seal(backend, token, key_id)) else None


def _seal(backend: Backend, token: str, key_id: str) -> str:
    """The first key has no record to delete, so a change to it must show here."""
    return _signed(token, (backend.settings.api_key or "") if key_id == FIRST else key_id)


def _signed(token: str, text: str) -> str:
    return hmac.new(token.encode(), text.encode(), "sha256").hexdigest()


def _place(kind: str, token: str) -> str:
    return f"td:{kind}:{hashlib.sha256(token.encode()).hexdigest()}"
