"""Lasting names for the models that apps call."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Unpack

from .generated.api.endpoints import delete_endpoint, get_endpoint, list_endpoint_moves, list_endpoints, put_endpoint
from .generated.models import Endpoint, EndpointRequest, Move
from .generated.types import UNSET
from .jobs import Job, Jobs
from .predictions import Image, Predictions, PredictOptions, predict
from .transport import Transport, record_url

_url = partial(record_url, "endpoints")


class Endpoints:
    """The calls on endpoints. Each takes an endpoint's name."""

    def __init__(self, transport: Transport, jobs: Jobs) -> None:
        self._transport = transport
        self._jobs = jobs

    def put(self, name: str, model: str | None = None, *, origins: Sequence[str] | None = None) -> Endpoint:
        """Make an endpoint, or point it at any model with no comparison. `origins` are the sites that may call it."""
        listed = [origins] if isinstance(origins, str) else origins
        body = EndpointRequest(model=UNSET if model is None else model, origins=UNSET if listed is None else [*listed])
        return self._transport.call(put_endpoint.sync, name, body=body)

    def predict(self, name: str, image: Image, **options: Unpack[PredictOptions]) -> Predictions:
        """Classify an image with the live model. It is the one call that a predict-only key may make."""
        return predict(self._transport, _url(name, "predictions"), image, options)

    def promote(self, name: str, model: str, *, if_better: bool = False, **options: Any) -> Job:
        """Move to a model that has the live one's classes. The finished job's `result.promoted` says if it moved.

        With `expected_model`, raise `Conflict` if another model is live.
        """
        return self._jobs._post(_url(name, "promote"), model=model, if_better=if_better, **options)

    def rollback(
        self,
        name: str,
        *,
        expected_model: str | None = None,
        expected_previous: str | None = None,
        idempotency_key: str | None = None,
    ) -> Endpoint:
        """Go back to the model before. A second rollback undoes the first.

        Raise `Conflict` if the live model is not `expected_model`, or the one before it is not `expected_previous`.
        """
        expected = {"expected_model": expected_model, "expected_previous": expected_previous}
        return self._transport.create(Endpoint.from_dict, _url(name, "rollback"), idempotency_key, **expected)

    def history(self, name: str) -> Iterator[Move]:
        """Return who moved it, and on what evidence, newest first."""
        return self._transport.paged(list_endpoint_moves.sync, name)

    def get(self, name: str) -> Endpoint:
        """Return an endpoint."""
        return self._transport.call(get_endpoint.sync, name)

    def list(self) -> Iterator[Endpoint]:
        """Return the endpoints, newest first."""
        return self._transport.paged(list_endpoints.sync)

    def delete(self, name: str) -> None:
        """Delete an endpoint and its history. Its models stay."""
        self._transport.call(delete_endpoint.sync, name)
