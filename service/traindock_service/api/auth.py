"""Who is calling, and what they may do."""

from flask import g, request

from traindock_core.errors import TraindockError

from ..operations import keys
from .context import service


class Unauthorized(TraindockError):
    pass


class Forbidden(TraindockError):
    pass


def require_key() -> None:
    if not request.path.startswith("/v1") or request.url_rule is None:
        return
    g.caller = caller = identify()
    changes_nothing = request.method in ("GET", "HEAD", "OPTIONS") or request.endpoint in (
        "models.predict",
        "estimates.create",
    )
    if caller.read_only and not changes_nothing:
        raise Forbidden("read_only_key", "This key is read-only.")
    service().throttle.admit(caller.key)
    g.backend = service().backend.for_project(caller.project)


def identify() -> keys.Caller:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("missing_key", "Send the API key in the header `Authorization: Bearer KEY`.")
    if not (caller := keys.identify(service().backend, token.strip())):
        raise Unauthorized("wrong_key", "The API key is not one that this service knows, or it has been revoked.")
    return caller
