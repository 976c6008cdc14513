"""Every error as an RFC 9457 problem document."""

import logging
import tempfile
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, jsonify, request
from redis import OutOfMemoryError, RedisError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from traindock_core import errors
from traindock_core.store.connection import NotPrimary, UnsupportedRedis

from .auth import Forbidden, Unauthorized
from .context import service

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
_STATUSES: dict[type[errors.TraindockError], int] = {
    Unauthorized: 401,
    Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.Invalid: 422,
    errors.TooMany: 429,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "2"}}


def register(app: Flask) -> None:
    app.register_error_handler(Exception, answer)


def answer(error: Exception) -> Response:
    """Return the problem document of any error, and log those that are not the caller's fault."""
    if isinstance(error, errors.TraindockError):
        return _ours(error)
    if isinstance(error, HTTPException):
        return _http(error)
    return _redis(error) if isinstance(error, RedisError) else _unexpected(error)


def problem(status: int, code: str, detail: str, fields: Sequence[tuple[str, str]] = ()) -> Response:
    response = jsonify(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        code=code,
        detail=detail,
        errors=[{"field": field, "message": message} for field, message in fields],
    )
    response.status_code = status
    response.mimetype = MEDIA_TYPE
    response.headers.update(_HEADERS.get(status, {}))
    return response


def _ours(error: errors.TraindockError) -> Response:
    fields = [(error.field, error.message.removeprefix(f"{error.field}: "))] if error.field else []
    return problem(_STATUSES.get(type(error), 500), error.code, error.message, fields)


def _http(error: HTTPException) -> Response:
    if by_location := getattr(error, "data", {}).get("messages"):
        fields = [pair for messages in by_location.values() for pair in _flatten(messages, ())]
        return problem(422, "invalid_request", " ".join(f"{name}: {text}" for name, text in fields), fields)
    detail = error.description or error.name
    if isinstance(error, NotFound):
        detail = f"There is no route {request.path}. /openapi.yaml lists them."
    elif isinstance(error, MethodNotAllowed):
        detail = f"{request.path} does not take {request.method}. Allowed: {', '.join(error.valid_methods or ())}."
    response = problem(error.code or 500, error.name.lower().replace(" ", "_"), detail)
    response.headers.update({name: value for name, value in error.get_headers() if name != "Content-Type"})
    return response


def _flatten(messages: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for name, nested in messages.items():
            yield from _flatten(nested, path if name == "_schema" else (*path, str(name)))
    else:
        yield ".".join(path) or "body", " ".join(messages)


def _redis(error: RedisError) -> Response:
    log.warning("Redis cannot be used: %s", error)
    cause = "Try again shortly."  # the text of other errors may hold Redis's address
    if isinstance(error, UnsupportedRedis | NotPrimary):
        cause = str(error)
    elif isinstance(error, OutOfMemoryError):
        cause = "It has reached its maxmemory. Give it more."
    elif "MISCONF" in str(error):
        cause = "It cannot write to its disk, which may be full."
        try:
            service().backend.require_room()
        except errors.Unavailable as lack_of_room:
            return _ours(lack_of_room)
    return problem(503, "redis_unavailable", f"Redis cannot be used at the moment. {cause}")


def _unexpected(error: Exception) -> Response:
    if errors.is_disk_full(error):  # an upload's part, or a checkpoint that is copied, passes through there
        return problem(503, errors.DISK_FULL, f"The disk that holds {tempfile.gettempdir()} is full.")
    log.error("%s %r failed.", request.method, request.path, exc_info=error)
    return problem(500, "internal_error", "Something went wrong in the service. Its log has the cause.")
