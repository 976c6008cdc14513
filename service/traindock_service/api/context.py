"""What every route module uses."""

from dataclasses import dataclass
from typing import Any

import flask_smorest
from flask import current_app, g, request
from marshmallow import RAISE
from webargs.flaskparser import FlaskParser

from traindock_core.errors import Invalid, TooLarge
from traindock_core.store.backend import Backend

from ..predictors import PredictorPool
from ..preloading import Preloader
from .throttle import Throttle

SERVICE = "traindock"
_LARGEST_JSON = 1 << 20
EXAMPLE_DATASET = "ds_01maqg90s8ykxf7vt2ayzcr0yz"  # for examples, whose readers put the id of one of their own
EXAMPLE_MODEL = "model_01maqg9m2rd4x0c7bqv5ehtn8w"
BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"json": RAISE, "query": RAISE}  # noqa: RUF012

    def load_json(self, req: Any, schema: Any) -> Any:
        """Whatever the content type, since `curl -d` says that it sends a form."""
        most = getattr(schema, "largest_body", _LARGEST_JSON)
        req.max_content_length = most + 1  # a body of unstated length is cut here, and not refused
        try:
            if (req.content_length or len(req.get_data())) > most:
                raise TooLarge("body_too_large", f"A JSON body may have up to {most:,} bytes.")
            return current_app.json.loads(req.get_data() or b"{}")
        except (ValueError, RecursionError) as error:
            raise Invalid("invalid_json", f"The body is not valid JSON: {error}.") from None


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def operation(self, method: str, rule: str, operation_id: str) -> Any:
        """A route with the name that generated clients give it."""

        def register(function: Any) -> Any:
            function.operation_id = operation_id
            return self.route(rule, methods=[method])(self.doc(operationId=operation_id)(function))

        return register


@dataclass(frozen=True)
class Service:
    backend: Backend
    throttle: Throttle
    predictors: PredictorPool
    preloader: Preloader

    def close(self) -> None:
        """End the prediction processes, and the thread that loads models into them."""
        self.preloader.close()
        self.predictors.close()


def operation_id() -> str:
    """Return the name that openapi.yaml gives to this request's route."""
    return str(getattr(current_app.view_functions[str(request.endpoint)], "operation_id", request.endpoint))


def service() -> Service:
    found: Service = current_app.extensions[SERVICE]
    return found


def backend() -> Backend:
    """As the caller's project sees it."""
    found: Backend = g.backend
    return found
