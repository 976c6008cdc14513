from functools import cache
from typing import Any

import flask_smorest
import yaml
from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider

from traindock_core import __version__
from traindock_core.store.backend import Backend

from .. import custom_vision
from ..dashboard import pages, signing_in
from ..predictors import PredictorPool
from . import access_log, auth, cors, full_disk, problems
from .context import SERVICE, Service
from .routes import BLUEPRINTS
from .schemas.problem import ProblemSchema


class _StrictJson(DefaultJSONProvider):
    """Python would read and write a bare NaN, which is not JSON."""

    sort_keys = False

    def dumps(self, obj: Any, **options: Any) -> str:
        return super().dumps(obj, allow_nan=False, **options)

    def loads(self, s: str | bytes, **options: Any) -> Any:
        return super().loads(s, parse_constant=self._refuse, **options)

    @staticmethod
    def _refuse(constant: str) -> None:
        raise ValueError(f"{constant} is not a JSON number")


class _Api(flask_smorest.Api):  # type: ignore[misc]
    ERROR_SCHEMA = ProblemSchema

    def _register_error_handlers(self) -> None:
        """`problems` has them."""


def create_app(backend: Backend) -> Flask:
    app, _ = _assemble()
    app.extensions[SERVICE] = Service.on(backend, PredictorPool(backend.settings))
    app.add_url_rule("/openapi.yaml", "openapi", lambda: Response(openapi_yaml(), mimetype="application/yaml"))
    app.register_blueprint(pages.routes)
    app.register_blueprint(signing_in.routes)
    app.register_blueprint(custom_vision.routes)
    access_log.register(app)
    cors.register(app)
    app.before_request(auth.require_key)
    full_disk.register(app)
    problems.register(app)
    return app


@cache
def openapi_yaml() -> str:
    """Return the OpenAPI document. It is written when first asked for, as that takes longer than making the app."""
    return yaml.safe_dump(_assemble()[1], sort_keys=False, width=110)


def _assemble() -> tuple[Flask, dict[str, Any]]:
    app = Flask(__name__, static_folder=None)
    app.json = _StrictJson(app)
    api = _Api(
        app,
        spec_kwargs={
            "title": "Traindock",
            "version": __version__,
            "openapi_version": "3.1.0",
            "info": {"description": "Fine-tunes image classifiers on the accelerators you own."},
            "security": [{"apiKey": []}],
        },
    )
    api.spec.components.security_scheme("apiKey", {"type": "http", "scheme": "bearer"})
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint)
    spec = app.json.loads(app.json.dumps(api.spec.to_dict()))  # plain types, and no YAML anchors
    del spec["components"]["schemas"]["PaginationMetadata"]  # flask-smorest's own paging, which we do not use
    for name, schema in spec["components"]["schemas"].items():
        if not name.endswith(("Request", "Import")):  # a response may gain fields, which a strict client would refuse
            schema.pop("additionalProperties", None)
    for response in spec["components"]["responses"].values():
        response["content"] = {problems.MEDIA_TYPE: response["content"]["application/json"]}
    return app, spec
