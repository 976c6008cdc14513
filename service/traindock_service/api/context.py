"""What every route module uses."""

from dataclasses import dataclass
from typing import Any, Self

import flask_smorest
from flask import current_app, g, request
from marshmallow import RAISE, Schema
from webargs.flaskparser import FlaskParser

from traindock_core.errors import Invalid, TooLarge
from traindock_core.store.backend import Backend

from ..monitoring.serving import Monitor
from ..predictors import PredictorPool
from ..preloading import Preloader
from .idempotency import document_header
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
    """A group of routes. Each function takes its path's, query's and body's values as keyword arguments."""

    ARGUMENTS_PARSER = _Parser()

    def operation(
        self,
        method: str,
        rule: str,
        operation_id: str,
        response: type[Schema] | None = None,
        status: int = 200,
        *,
        query: type[Schema] | None = None,
        idempotent: bool = False,
    ) -> Any:
        """Add a route, with the name that generated clients give it, and the schema of what its function returns.

        A DELETE answers 204. A route that answers 201 or 202 creates something, and so is always `idempotent`.
        """

        def register(function: Any) -> Any:
            if response or method == "DELETE":
                function = self.response(status if response else 204, response)(function)
            if query:
                function = self.arguments(query, location="query", as_kwargs=True)(function)
            if idempotent or status in (201, 202):
                document_header(function)
            function.operation_id = operation_id
            return self.route(rule, methods=[method])(self.doc(operationId=operation_id)(function))

        return register

    def body(self, schema: type[Schema], example: dict[str, Any], *, required: bool = True) -> Any:
        """Give a route a JSON body."""
        return self.arguments(schema, as_kwargs=True, required=required, example=example)


@dataclass(frozen=True)
class Service:
    backend: Backend
    throttle: Throttle
    predictors: PredictorPool
    preloader: Preloader
    monitor: Monitor

    @classmethod
    def on(cls, backend: Backend, predictors: PredictorPool) -> Self:
        """Return the state of one API process."""
        throttle = Throttle(backend.settings, backend.redis)
        return cls(backend, throttle, predictors, Preloader(backend, predictors), Monitor(backend, predictors))

    def close(self) -> None:
        """End the prediction processes, and the threads that use them."""
        self.monitor.close()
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
