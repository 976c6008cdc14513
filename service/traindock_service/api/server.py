"""Running the app under gunicorn."""

import logging
import resource
import socket
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.http.errors import LimitRequestLine, ParseException
from gunicorn.workers.gthread import ThreadWorker

from traindock_core.settings import Settings
from traindock_core.store.backend import Backend

from .app import create_app
from .context import SERVICE
from .problems import problem

log = logging.getLogger(__name__)


class _Worker(ThreadWorker):  # type: ignore[misc]
    """It refuses a request line that is too long in the API's own format, where gunicorn would answer in HTML."""

    def handle_error(self, request: Any, client: socket.socket, address: Any, error: BaseException) -> None:
        if not isinstance(error, LimitRequestLine):
            super().handle_error(request, client, address, error)
            return
        detail = f"The address has over {self.cfg.limit_request_line:,} bytes. Send long options in a JSON body."
        with self.wsgi.app_context():
            answer = problem(414, "uri_too_long", detail)
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {answer.status}\r\nConnection: close\r\n{answer.headers}".encode() + answer.data)


GUNICORN = {
    # The sync worker is killed in the middle of a long upload or stream. This one spends a thread on it.
    "worker_class": _Worker,
    "workers": 1,
    "graceful_timeout": 2,  # event streams never end by themselves, and their clients reconnect
    # Seconds. A load balancer answers 502 if the API closes a connection just as it is reused, so this outlasts their
    # idle timeouts, of which Google's 600 is the longest. An idle connection holds a file, but no thread.
    "keepalive": 620,
    "control_socket_disable": True,
    "limit_request_line": 8190,  # its most
    "loglevel": "warning",
}
_OTHER_THREADS = 64  # which neither streams nor predictions can take. A thread starts only when it is needed
_IDLE_CONNECTIONS = 1000  # past these, gunicorn closes each connection after its answer
_OPEN_FILES = 8192
_DRAIN_SECONDS = 5


def serve(settings: Settings, bind: str) -> None:
    if not settings.api_key:
        log.warning("TRAINDOCK_API_KEY is not set, so only keys from `traindock-server keys create` will work.")
    app = create_app(Backend(settings))  # which connects to nothing yet, so it can be forked
    run_gunicorn(app, settings, bind, post_worker_init=lambda _: app.extensions[SERVICE].monitor.capturer.start())


def run_gunicorn(app: Flask, settings: Settings, bind: str, **hooks: object) -> None:
    threads = settings.max_streams + settings.predict_queue + settings.predict_processes + _OTHER_THREADS
    idle = min(_IDLE_CONNECTIONS, _raise_open_file_limit() // 4)
    options = {"bind": bind, "threads": threads, "worker_connections": threads + idle, "post_request": _drain_body}

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (GUNICORN | options | hooks).items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            logging.getLogger("gunicorn.error").handlers = logging.getLogger().handlers  # JSON, like the rest
            return app

    Server().run()


def _drain_body(_worker: Any, request: Any, environ: dict[str, Any], _response: Any) -> None:
    """Discard the rest of a body that was answered early, for a few seconds at most.

    gunicorn would close after 64 KB. A proxy that is still sending then sees a broken pipe, and answers 502 in place of
    the refusal. A proxy that has read the refusal closes the connection, which ends this at once.
    """
    if not environ.keys() & {"CONTENT_LENGTH", "HTTP_TRANSFER_ENCODING"}:
        return
    deadline = time.monotonic() + _DRAIN_SECONDS
    with suppress(OSError, ParseException):
        while (left := deadline - time.monotonic()) > 0:
            environ["gunicorn.socket"].settimeout(left)
            if not request.body.read(1 << 16):
                return


def _raise_open_file_limit() -> int:
    """Return how many files the API can count on. The usual 1,024, or 256 on macOS, is too few for idle connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
