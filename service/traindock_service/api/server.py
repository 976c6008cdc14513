"""Running the app under gunicorn."""

import logging

from flask import Flask
from gunicorn.app.base import BaseApplication

from traindock_core.backend import Backend
from traindock_core.settings import Settings

from .app import create_app

log = logging.getLogger(__name__)

GUNICORN = {
    # The sync worker is killed in the middle of a long upload or stream. This one spends a thread on it.
    "worker_class": "gthread",
    "workers": 1,
    "graceful_timeout": 2,  # event streams never end by themselves, and their clients reconnect
    "control_socket_disable": True,
    "limit_request_line": 8190,  # its most; a longer one is refused before the app can say why
    "loglevel": "warning",
}
_THREADS_BESIDE_STREAMS = 64


def serve(settings: Settings, bind: str) -> None:
    if not settings.api_key:
        log.warning("TRAINDOCK_API_KEY is not set, so only keys from `traindock-server keys create` will work.")
    run_gunicorn(create_app(Backend(settings)), settings, bind)  # the app connects to nothing yet, so it can be forked


def run_gunicorn(app: Flask, settings: Settings, bind: str) -> None:
    threads = settings.max_streams + _THREADS_BESIDE_STREAMS
    options = {"bind": bind, "threads": threads, "worker_connections": threads + 1000}

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (GUNICORN | options).items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            logging.getLogger("gunicorn.error").handlers = logging.getLogger().handlers  # JSON, like the rest
            return app

    Server().run()
