"""Answer with errors in Custom Vision's format, whose codes are those that its SDKs list."""

import logging

from flask import Response, jsonify, request
from redis import RedisError
from werkzeug.exceptions import HTTPException

from traindock_core import errors

from ..api.auth import Forbidden, Unauthorized

log = logging.getLogger(__name__)

_OURS: dict[type[errors.TraindockError], tuple[int, str]] = {
    Unauthorized: (401, "ForbiddenUser"),
    Forbidden: (403, "ForbiddenUserInsufficientCapability"),
    errors.NotFound: (404, "NotFound"),
    errors.Conflict: (409, "Conflict"),
    errors.TooLarge: (400, "BadRequestImageSizeBytes"),
    errors.Invalid: (400, "BadRequest"),
    errors.TooMany: (429, "BadRequestExceededQuota"),
    errors.Unavailable: (503, "ErrorUnknown"),
}
_RETRY_SECONDS = {429: "1", 503: "2"}


class Refusal(Exception):
    """An error with one of Custom Vision's codes. The code's first word gives the HTTP status."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.status = 404 if code.startswith("NotFound") else 403 if code.startswith("Forbidden") else 400


def not_supported(what: str, instead: str = "") -> Refusal:
    """Return the refusal of a part of Custom Vision that Traindock leaves out."""
    return Refusal("BadRequestNotSupported", f"Traindock does not support {what}. {instead}".strip())


def answer(error: Exception) -> Response:
    """Return any error as `{code, message}`."""
    if isinstance(error, Refusal):
        status, code, message = error.status, error.code, str(error)
    elif isinstance(error, errors.TraindockError):
        (status, code), message = _OURS.get(type(error), (500, "ErrorUnknown")), error.message
        code = "BadRequestImageFormat" if error.code == "bad_image" else code
    elif isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or error.name
        code = "NotFound" if status == 404 else "BadRequest"
    elif isinstance(error, RedisError):
        log.warning("Redis cannot be used: %s", error)
        status, code, message = 503, "ErrorUnknown", "Redis cannot be used at the moment. Try again shortly."
    else:
        log.error("%s %r failed.", request.method, request.path, exc_info=error)
        status, code, message = 500, "ErrorUnknown", "Something went wrong in the service. Its log has the cause."
    response = jsonify(code=code, message=message)
    response.status_code = status
    if status in _RETRY_SECONDS:
        response.headers["Retry-After"] = _RETRY_SECONDS[status]
    return response
