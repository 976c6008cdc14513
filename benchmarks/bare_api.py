"""The least that answering a poll could cost: one Flask route and one Redis read, under the API's gunicorn."""

import sys

from flask import Flask, Response
from redis import Redis

from traindock_core.settings import Settings
from traindock_service.api.server import run_gunicorn


def main(port: str) -> None:
    settings = Settings.from_env()
    app, redis = Flask(__name__), Redis.from_url(settings.redis_url or "")

    @app.get("/v1/jobs/<id>")
    def get(id: str) -> Response:
        return Response(redis.get(f"td:job:{id}"), mimetype="application/json")

    run_gunicorn(app, settings, f"127.0.0.1:{port}")


if __name__ == "__main__":
    main(sys.argv[1])
