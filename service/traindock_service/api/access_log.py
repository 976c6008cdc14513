import logging
import re
import secrets
import time

from flask import Flask, Response, g, request

from traindock_core.process import logs

log = logging.getLogger(__name__)

_SAFE_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_JOB_IN_PATH = re.compile(r"/jobs/(job_[0-9a-z]{26})\b")
_ROUTINE = ("/healthz", "/readyz", "/metrics", "/static/")


def register(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def _begin() -> None:
    g.started = time.perf_counter()
    given = request.headers.get("X-Request-Id", "")
    logs.request_id.set(given if _SAFE_ID.fullmatch(given) else secrets.token_hex(8))
    logs.job_id.set(match[1] if (match := _JOB_IN_PATH.search(request.path)) else None)


def _end(response: Response) -> Response:
    response.headers["X-Request-Id"] = logs.request_id.get() or ""
    response.headers["X-Content-Type-Options"] = "nosniff"
    if not request.path.startswith(_ROUTINE) or response.status_code not in (200, 304):
        fields = {
            "status": response.status_code,
            "ms": round(1000 * (time.perf_counter() - g.started), 1),
            "key": g.caller.key if "caller" in g else None,
        }
        log.info("%s %s", request.method, request.path[:300], extra={"fields": fields})  # never the query or a header
    return response
