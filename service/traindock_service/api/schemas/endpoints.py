"""Define the requests and the responses of endpoints."""

import re
from typing import Any

from marshmallow import post_load, validate
from marshmallow.fields import List, Nested, String

from traindock_core.entities import Endpoint, Move
from traindock_core.entities.endpoints import NAME_PATTERN, REFUSALS_KEPT

from ...monitoring.traffic import PERIODS
from .boxes import box_list
from .derived import option_fields, schema_of
from .inputs import Input, Query, choice, flag, matching, text, whole
from .models import PredictionQuery
from .paging import PageQuery
from .versions import Labels
from .webhooks import EndpointWebhookRequestSchema

_ORIGIN = r"^(\*|[A-Za-z][A-Za-z0-9+.-]{0,30}://([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:]{2,45}\])(:[0-9]{1,5})?/?)$"
_NOT_AN_ORIGIN = "is not an origin. Write it with no path, as https://app.example.com, or * for any."


class EndpointPath(Input):
    name = matching(*NAME_PATTERN, "The endpoint's name.")


def _or_null(field: String) -> String:
    field.allow_none = True
    return field


class EndpointRequestSchema(Input):
    model = text("The id of the model to point at. It may be left out to change only the rest.")
    inbox = _or_null(text("The id of an inbox, which turns capture on. Null turns it off."))
    shadow = _or_null(text("The id of a model that answers the same photos, unseen by the app. Null for none."))
    webhook = Nested(
        EndpointWebhookRequestSchema,
        allow_none=True,
        metadata={"description": "A `url` to tell when the status changes, and a `secret`. Null for none."},
    )
    origins = List(
        matching(_ORIGIN, _NOT_AN_ORIGIN, "Such as https://app.example.com, or * for any."),
        validate=validate.Length(max=64),
        metadata={"description": "The sites whose pages may call it. If left out, they stay as they are."},
    )

    @post_load
    def _as_browsers_send_them(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "origins" in data:
            lowered = (origin.lower().removesuffix("/") for origin in data["origins"])
            data["origins"] = tuple(re.sub(r"^(http:.*):80$|^(https:.*):443$", r"\1\2", one) for one in lowered)
        return data

    class Meta:
        include = option_fields(Endpoint)


class EndpointPredictionQuery(PredictionQuery):
    capture = flag(
        "With false, the photo is never kept. With true it is, if the endpoint has an inbox and its caps allow."
    )


class FeedbackRequestSchema(Input):
    prediction = text("The `id` of one of this endpoint's predictions, however old.", required=True)
    label = Labels(metadata={"description": "The true label, or a list. It may be a new class."})
    boxes = box_list("For a detector, in place of `label`: all the true boxes, or an empty list.")
    random = flag("Whether the app picked this prediction at random, and not because it was wrong.")


class HistoryQuery(PageQuery):
    refusals = flag(f"Also list the promotions that left another model live. The latest {REFUSALS_KEPT} are kept.")


class TrafficQuery(Query):
    by = choice(tuple(PERIODS), "The length of a period. Default hour.")
    last = whole(1, 400, "How many periods to look back. By default all that are kept: 168 hours, or 400 days.")


class RollbackRequestSchema(Input):
    expected_model = text("The id of the model that must be live. If another is, the answer is 409.")
    expected_previous = text("The id of the model to go back to. If the previous one is another, the answer is 409.")


EndpointSchema = schema_of(
    Endpoint,
    "id name model previous revision origins status shadow inbox capture_per_hour capture_mb capture_days "
    "capture_share retrain_after retraining retraining_error webhook_url created_at created_by",
)
MoveSchema = schema_of(Move, "id action model previous job evidence error created_at created_by")
