"""Lasting names for the models that apps call."""

import builtins
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Unpack

from .drawn_boxes import Box, plain_boxes
from .errors import UsageError
from .generated.api.endpoints import delete_endpoint, get_endpoint, list_endpoint_moves, list_endpoints
from .generated.api.monitoring import (
    forget_accepted_traffic,
    get_endpoint_health,
    list_endpoint_deliveries,
    list_endpoint_traffic,
)
from .generated.models import Delivery, Endpoint, EndpointHealth, Feedback, Move, Period, PeriodList
from .generated.types import UNSET, Unset
from .jobs import Job, Jobs
from .listings import Records
from .predictions import Image, Predictions, PredictOptions, predict
from .transport import SEND_ONCE, Transport, parsing, record_url

_url = partial(record_url, "endpoints")


class Endpoints:
    """The calls on endpoints. Each takes an endpoint's name."""

    def __init__(self, transport: Transport, jobs: Jobs) -> None:
        self._transport = transport
        self._jobs = jobs

    def put(
        self,
        name: str,
        model: str | None = None,
        *,
        origins: Sequence[str] | None = None,
        inbox: str | Unset | None = UNSET,
        shadow: str | Unset | None = UNSET,
        webhook: Mapping[str, Any] | Unset | None = UNSET,
        retrain_after: int | Unset | None = UNSET,
        capture_per_hour: int | None = None,
        capture_mb: float | None = None,
        capture_days: float | None = None,
        capture_share: float | None = None,
    ) -> Endpoint:
        """Make an endpoint, change its settings, or point it at any model with no comparison.

        What is left out stays. None turns off `inbox`, `shadow`, `webhook` or `retrain_after`.
        `origins` are the sites that may call it, and `webhook` is `{"url": …, "secret": …}`.
        """
        settings = {
            "model": model,
            "origins": [origins] if isinstance(origins, str) else None if origins is None else [*origins],
            "capture_per_hour": capture_per_hour,
            "capture_mb": capture_mb,
            "capture_days": capture_days,
            "capture_share": capture_share,
        }
        switches = {"inbox": inbox, "shadow": shadow, "webhook": webhook, "retrain_after": retrain_after}
        body = {key: value for key, value in settings.items() if value is not None}
        nullable = {key: value for key, value in switches.items() if value is not UNSET}
        return self._transport.send_json(Endpoint.from_dict, "PUT", _url(name, "").removesuffix("/"), body | nullable)

    def predict(
        self, name: str, image: Image, *, capture: bool | None = None, **options: Unpack[PredictOptions]
    ) -> Predictions:
        """Classify an image with the live model. The answer's `id` is for `feedback`.

        With `capture=False` the photo is never kept. With True it is, if the endpoint has an inbox and its caps allow.
        """
        return predict(self._transport, _url(name, "predictions"), image, {**options, "capture": capture})

    def feedback(
        self,
        name: str,
        prediction: str | Predictions,
        label: str | Sequence[str] | None = None,
        random: bool = False,
        *,
        boxes: Iterable[Box] | None = None,
    ) -> Feedback:
        """Give the true label, or labels, of a prediction or its id. It replaces earlier feedback on that prediction.

        For a detector, give all the true `boxes` instead.
        Set `random` if the prediction was picked without regard to its answer.
        """
        if (id := prediction.id if isinstance(prediction, Predictions) else prediction) is None:
            raise UsageError("This prediction has no id, as it is a model's. Predict with an endpoint.")
        said = {
            "prediction": id,
            "label": label,
            "random": random,
            "boxes": None if boxes is None else plain_boxes(boxes),
        }
        return self._transport.create(Feedback.from_dict, _url(name, "feedback"), None, **said)

    def health(self, name: str) -> EndpointHealth:
        """Return the live model's status, with its reasons, counts and accuracy, and how any shadow has done."""
        return self._transport.call(get_endpoint_health.sync, name)

    def traffic(self, name: str, *, by: str = "hour", last: int | None = None) -> builtins.list[Period]:
        """Return each model's counts `by` hour or day, the oldest first, for the `last` so many hours or days."""
        listing: PeriodList = self._transport.call(list_endpoint_traffic.sync, name, by=by, last=last)
        return Records(listing.data)

    def accept(self, name: str) -> EndpointHealth:
        """Accept the latest traffic as normal too, until another model goes live.

        It is not repeated after an outage, as each call adds to what is normal. `health` has `accepted_at`.
        """
        with parsing():
            return EndpointHealth.from_dict(self._transport.post(_url(name, "normal"), extensions=SEND_ONCE).json())

    def forget_accepted(self, name: str) -> None:
        """Undo every `accept`, so that traffic is compared with the model's own images alone."""
        self._transport.call(forget_accepted_traffic.sync, name)

    def retrain(self, name: str, **options: Any) -> Job:
        """Commit the inbox, and train as the live model was trained, but for `options`.

        The finished job's `result.promotion` is the job that moves the endpoint if the new model is better.
        """
        return self._jobs._post(_url(name, "retrain"), **options)

    def deliveries(self, name: str) -> Iterator[Delivery]:
        """Return the messages to its webhook, newest first."""
        return self._transport.paged(list_endpoint_deliveries.sync, name)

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

    def history(self, name: str, *, refusals: bool = False) -> Iterator[Move]:
        """Return who moved it, and on what evidence, newest first.

        With `refusals`, the promotions that left another model live are among them, with the `action` refuse.
        """
        return self._transport.paged(list_endpoint_moves.sync, name, refusals=refusals or None)

    def get(self, name: str) -> Endpoint:
        """Return an endpoint."""
        return self._transport.call(get_endpoint.sync, name)

    def list(self, *, search: str | None = None) -> Iterator[Endpoint]:
        """Return the endpoints, newest first."""
        return self._transport.paged(list_endpoints.sync, search=search)

    def delete(self, name: str) -> None:
        """Delete an endpoint and its history. Its models stay."""
        self._transport.call(delete_endpoint.sync, name)
