"""Answer with errors in Custom Vision's format, whose codes are those that its SDKs list."""

from flask import Response, jsonify

from ..api import problems

# By the status that Traindock's own API gives an error.
_CODES = {
    401: "ForbiddenUser",
    403: "ForbiddenUserInsufficientCapability",
    404: "NotFound",
    409: "Conflict",
    413: "BadRequestImageSizeBytes",
    429: "BadRequestExceededQuota",
}


class Refusal(Exception):
    """An error with one of Custom Vision's codes. The code's first word gives the HTTP status."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.status = 404 if code.startswith("NotFound") else 403 if code.startswith("Forbidden") else 400


def not_supported(what: str, instead: str = "") -> Refusal:
    """Return the refusal of a part of Custom Vision that Traindock leaves out."""
    return Refusal("BadRequestNotSupported", f"Traindock does not support {what}. {instead}".strip())


def answer(error: Exception) -> tuple[Response, int, dict[str, str]]:
    """Return any error as `{code, message}`, with its status and headers."""
    if isinstance(error, Refusal):
        return jsonify(code=error.code, message=str(error)), error.status, {}
    ours = problems.answer(error)
    problem, status = ours.get_json(), ours.status_code
    code = _CODES.get(status, "BadRequest" if status < 500 else "ErrorUnknown")
    body = jsonify(code="BadRequestImageFormat" if problem["code"] == "bad_image" else code, message=problem["detail"])
    headers = {name: value for name, value in ours.headers if name == "Retry-After"}
    return body, 400 if status in (413, 422) else status, headers
