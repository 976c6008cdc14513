"""Who is calling, and what they may do."""

import hmac

from flask import g, request

from traindock_core.entities import Actor
from traindock_core.errors import TraindockError

from ..operations import keys, sessions
from .context import operation_id, service

CSRF_HEADER = "X-CSRF-Token"
ENDPOINT_PREDICT = "endpoints.predict"
OF_AN_APP = (ENDPOINT_PREDICT, "monitoring.feedback")  # all that a predict-only key, or another site's page, may call
PREDICTING = ("models.predict", ENDPOINT_PREDICT)
_LABELLING = ("page", "get", "list_images", "thumbnail", "groups", "next_images", "label")  # the routes of inboxes
_READING = ("GET", "HEAD", "OPTIONS")


class Unauthorized(TraindockError):
    pass


class Forbidden(TraindockError):
    pass


def require_key() -> None:
    if not request.path.startswith("/v1") or request.url_rule is None:
        return
    g.caller = caller = identify()
    if caller.endpoint and (request.endpoint not in OF_AN_APP or request.view_args != {"name": caller.endpoint}):
        raise predict_only(caller)
    changes_nothing = request.method in _READING or request.endpoint in (*PREDICTING, "estimates.create")
    admit(caller, operation_id(), changes=not (changes_nothing or caller.endpoint))


def admit(caller: keys.Caller, action: str, *, changes: bool) -> None:
    """Refuse what a key's role or its rate forbids, and give the request a view of the caller's project."""
    if caller.labeller and request.endpoint not in {f"inboxes.{name}" for name in _LABELLING}:
        raise Forbidden("labeller_key", "This key can only look at the images of inboxes, and label them.")
    if caller.read_only and changes:
        raise Forbidden("read_only_key", "This key is read-only.")
    service().throttle.admit(caller.key)
    actor = Actor(name=caller.name, key=caller.key, action=action, path=request.path[:300])
    g.backend = service().backend.for_project(caller.project, actor)


def require_admin() -> None:
    """Refuse a caller that may not manage its project's keys."""
    if not g.caller.admin:
        mend = f"The operator makes one with `traindock-server keys create NAME --project {g.caller.project} --admin`."
        raise Forbidden("not_an_admin_key", f"Only an admin key can list, make and revoke keys. {mend}")


def predict_only(caller: keys.Caller) -> Forbidden:
    """Return the refusal of all but the two requests that a predict-only key may make."""
    message = f"This key can only POST to /v1/endpoints/{caller.endpoint}/predictions, and to its feedback."
    return Forbidden("predict_only_key", message)


def identify() -> keys.Caller:
    if "Authorization" not in request.headers and (session := session_token()):
        return _by_session(session)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("missing_key", "Send the API key in the header `Authorization: Bearer KEY`.")
    return by_key(token)


def by_key(token: str) -> keys.Caller:
    if not (caller := keys.identify(service().backend, token.strip())):
        raise Unauthorized("wrong_key", "The API key is not one that this service knows, or it has been revoked.")
    return caller


def cookie_name() -> str:
    """A browser shares cookies between a host's ports, where two services may stand."""
    port = request.host.rpartition(":")[2]
    return f"traindock_session_{port}" if port.isdigit() else "traindock_session"


def session_token() -> str | None:
    return request.cookies.get(cookie_name())


def require_csrf_token(session: str) -> None:
    if not hmac.compare_digest(request.headers.get(CSRF_HEADER, "").encode(), sessions.csrf_token(session).encode()):
        raise Forbidden(
            "bad_csrf_token", f"With a session's cookie, this needs its token in {CSRF_HEADER}. Reload the page."
        )


def _by_session(session: str) -> keys.Caller:
    if not (caller := sessions.identify(service().backend, session)):
        raise Unauthorized("session_ended", "The session has ended. Sign in again.")
    if request.method not in _READING:
        require_csrf_token(session)
    return caller
