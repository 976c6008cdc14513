"""Route a request to its operation, and check its key. Paths are matched in any case, as Azure matches them."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, g, request
from werkzeug.exceptions import MethodNotAllowed, NotFound
from werkzeug.routing import Map, Rule

from ..api import auth
from . import records
from .errors import Refusal, answer
from .project_inbox import with_inbox

Operation = TypeVar("Operation", bound=Callable[..., Any])

routes = Blueprint("custom_vision", __name__, url_prefix="/customvision")
routes.register_error_handler(Exception, answer)

_VERSIONS = {"training": ("v3.0", "v3.1", "v3.2", "v3.3", "v3.4-preview"), "prediction": ("v3.0", "v3.1")}
_KEY_HEADERS = ("Training-key", "Prediction-key", "Ocp-Apim-Subscription-Key")
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
_RULES = Map(strict_slashes=False)


def operation(method: str, *paths: str, changes: bool | None = None) -> Callable[[Operation], Operation]:
    """Register a function for some lower-case paths after the version. By default, all but a GET change something.

    A path's `<project>` and `<iteration>` are looked up, and the function takes them in place of their ids.
    """

    def register(function: Operation) -> Operation:
        target = function, method != "GET" if changes is None else changes
        for path in paths:
            _RULES.add(Rule(path, methods=[method], endpoint=target))
        return function

    return register


@routes.route("/<path:path>", methods=_METHODS)
def serve(path: str) -> Response:
    """Answer any request to the adapter. An operation returns None for 204, a response, or what JSON can hold."""
    version, api, *rest = [*filter(None, path.lower().split("/")), "", ""]
    if version not in _VERSIONS.get(api, ()):
        known = " and ".join(f"/customvision/VERSION/{name} for {', '.join(ones)}" for name, ones in _VERSIONS.items())
        raise Refusal("NotFound", f"There is no {request.path}. Traindock serves {known}.")
    g.caller = caller = auth.by_key(_key(api))
    try:
        (function, changes), values = _RULES.bind("").match("/".join(["", api, *filter(None, rest)]), request.method)
    except (NotFound, MethodNotAllowed):
        raise Refusal("NotFound", f"Custom Vision has no operation {request.method} {request.path}.") from None
    if caller.endpoint and api != "prediction":
        raise auth.Forbidden("predict_only_key", "This key can only predict. The training API needs another.")
    auth.admit(caller, f"custom_vision_{function.__name__}", changes=changes)
    arguments = dict(values)
    if "project" in values:
        project = records.get_project(values["project"])
        arguments["project"] = with_inbox(project) if api == "training" else project
    if "iteration" in values:
        arguments["iteration"] = records.get_iteration(arguments["project"], values["iteration"])
    result = function(**arguments)
    if result is None or isinstance(result, Response):
        return result or Response(status=204)
    return as_json(result)


@routes.route("/<version>/<any(prediction, Prediction):api>/<path:rest>", methods=_METHODS)
def serve_prediction(version: str, api: str, rest: str) -> Response:
    """Do as `serve` does, even while the disk is full."""
    return serve(f"{version}/{api}/{rest}")


vars(serve_prediction)["adds_nothing"] = True


def as_json(value: object, status: int = 200) -> Response:
    """Return a response with a JSON body."""
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def _key(api: str) -> str:
    own = f"{api.capitalize()}-key"
    if not (key := next(filter(None, map(request.headers.get, (own, *_KEY_HEADERS))), None)):
        raise auth.Unauthorized("missing_key", f"Send a Traindock API key in the header {own}.")
    return key
