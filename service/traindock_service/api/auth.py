import hmac

from flask import request

from traindock_core.errors import TraindockError

from .context import backend


class Unauthorized(TraindockError):
    pass


def require_key() -> None:
    if not request.path.startswith("/v1"):
        return
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not given.strip():
        raise Unauthorized("missing_key", "Send the API key in the header `Authorization: Bearer KEY`.")
    if not hmac.compare_digest(given.strip().encode(), (backend().settings.api_key or "").encode()):
        raise Unauthorized("wrong_key", "The API key is not one that this service knows.")
