"""`/session`: a key or a one-time link is exchanged for a cookie that scripts cannot read."""

from flask import Blueprint, Response, jsonify, request

from traindock_core.errors import Invalid

from ..api import auth
from ..api.context import service
from ..operations import keys, sessions

routes = Blueprint("session", __name__, url_prefix="/session")

_LARGEST_BODY = 4096


@routes.get("")
def current() -> Response:
    token = auth.session_token() or ""
    return _described(token, sessions.identify(service().backend, token) if token else None)


@routes.post("")
def sign_in() -> Response:
    if (caller := _credentials()).endpoint:
        raise auth.predict_only(caller)
    token = sessions.begin(service().backend, caller)
    response = _described(token, caller)
    secure = request.is_secure or request.headers.get("Origin", "").startswith("https:")  # TLS may end at a proxy
    # With no path, a browser keeps the cookie to the parent of `/session`: the proxy's prefix, if there is one.
    response.set_cookie(
        auth.cookie_name(), token, sessions.SESSION_SECONDS, path=None, secure=secure, httponly=True, samesite="Strict"
    )
    return response


@routes.delete("")
def sign_out() -> Response:
    if token := auth.session_token():
        auth.require_csrf_token(token)
        sessions.end(service().backend, token)
    response = _described("", None)
    response.delete_cookie(auth.cookie_name(), path=None)
    return response


def _credentials() -> keys.Caller:
    request.max_content_length = _LARGEST_BODY
    # Only under JSON's own content type, which another site's page cannot send.
    match request.get_json(silent=True):
        case {"key": str(key)} if key.isprintable():
            return auth.by_key(key)
        case {"link": str(link)} if link.isprintable():
            if caller := sessions.redeem_link(service().backend, link):
                return caller
            raise auth.Unauthorized(
                "link_spent", "This link has been used, or is over an hour old. Sign in with an API key."
            )
    raise Invalid("invalid_request", 'Send {"key": …} or {"link": …} as application/json.')


def _described(token: str, caller: keys.Caller | None) -> Response:
    known = caller and {
        "project": caller.project,
        "read_only": caller.read_only,
        "labeller": caller.labeller,
        "admin": caller.admin,
        "key": caller.key,
        "key_name": caller.name,
        "csrf_token": sessions.csrf_token(token),
    }
    response = jsonify(session=known)
    response.headers["Cache-Control"] = "no-store"
    return response
