"""Let pages of the origins that an endpoint lists call its predictions and its feedback. No other route is open."""

from contextlib import suppress

from flask import Flask, Response, g, request

from traindock_core.entities import Endpoint
from traindock_core.entities.endpoints import name_index
from traindock_core.store.backend import OUTAGE

from .auth import OF_AN_APP, Forbidden
from .context import service

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, X-Request-Id",
    "Access-Control-Max-Age": "600",
}


def register(app: Flask) -> None:
    """Add the hooks. They must come before the check of the key, as a browser's preflight has none."""
    app.before_request(_answer_preflight)
    app.after_request(_allow_origin)


def _answer_preflight() -> Response | None:
    if request.method != "OPTIONS" or not _is_from_a_page():
        return None
    if not _is_listed():
        raise Forbidden("origin_not_listed", f"No endpoint of this name has {request.origin!r} among its origins.")
    return Response(status=204, headers=_PREFLIGHT)


def _allow_origin(response: Response) -> Response:
    """Let the page read the answer, even if that is an error."""
    if _is_from_a_page():
        response.vary.add("Origin")
        with suppress(*OUTAGE):
            if _is_listed():
                response.access_control_allow_origin = request.origin
                response.headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-Id"
    return response


def _is_from_a_page() -> bool:
    return request.endpoint in OF_AN_APP and bool(request.origin)


def _is_listed() -> bool:
    """Return whether the caller's endpoint lists the origin. With no key, that of any project will do."""
    backend = service().backend.for_project(g.caller.project) if "caller" in g else service().backend
    endpoints = backend.records.scan(Endpoint, name_index((request.view_args or {})["name"]))
    return any({"*", request.origin} & set(endpoint.origins) for endpoint in endpoints)
