"""Running the app under gunicorn."""

from flask import Flask
from gunicorn.app.base import BaseApplication

from traindock_core.backend import Backend
from traindock_core.settings import Settings

from .app import create_app

GUNICORN = {
    # The sync worker is killed in the middle of a long upload or stream. This one spends a thread on it.
    "worker_class": "gthread",
    "workers": 1,
    "threads": 256,
    "graceful_timeout": 2,  # event streams never end by themselves, and their clients reconnect
    "control_socket_disable": True,
    "loglevel": "warning",
}


def serve(settings: Settings, bind: str) -> None:
    settings.require("api_key", "a long random string, which clients will send as their bearer token")
    app = create_app(Backend(settings))  # connects to nothing yet, and so can be forked

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in (GUNICORN | {"bind": bind}).items():
                self.cfg.set(name, value)

        def load(self) -> Flask:
            return app

    Server().run()
