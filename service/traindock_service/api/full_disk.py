"""What requests may do when the disk is nearly full: add nothing, but still stop jobs and delete.

An adapter marks such a view of its own with the attribute `adds_nothing`.
"""

import time
from contextlib import suppress

from flask import Flask, current_app, request
from redis import ResponseError

from .context import service

_ADDING_NOTHING = (
    "comparisons.cancel",
    "endpoints.predict",
    "endpoints.rollback",
    "estimates.create",
    "jobs.cancel",
    "jobs.pause",
    "models.predict",
    "models.prune",
    "session.sign_in",
    "sweeps.cancel",
)
_SECONDS_FOR_REDIS_TO_RECOVER = 3


def register(app: Flask) -> None:
    app.before_request(_admit)


def _admit() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS") or request.url_rule is None:
        return
    backend = service().backend
    is_marked = getattr(current_app.view_functions[str(request.endpoint)], "adds_nothing", False)
    if request.method != "DELETE" and request.endpoint not in _ADDING_NOTHING and not is_marked:
        backend.require_room()
    elif backend.ballast.release_if_needed():
        for _ in range(10 * _SECONDS_FOR_REDIS_TO_RECOVER):  # it tries its append-only file again once a second
            with suppress(ResponseError):
                backend.redis.ping()
                return
            time.sleep(0.1)
