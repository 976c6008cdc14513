"""Define the requests and the responses of endpoints."""

import re
from typing import Any

from marshmallow import post_load, validate
from marshmallow.fields import List

from traindock_core.entities import Endpoint, Move
from traindock_core.entities.endpoints import NAME_PATTERN

from .derived import schema_of
from .inputs import Input, matching, text

_ORIGIN = r"^(\*|[A-Za-z][A-Za-z0-9+.-]{0,30}://([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:]{2,45}\])(:[0-9]{1,5})?/?)$"
_NOT_AN_ORIGIN = "is not an origin. Write it with no path, as https://app.example.com, or * for any."


class EndpointPath(Input):
    name = matching(*NAME_PATTERN, "The endpoint's name.")


class EndpointRequestSchema(Input):
    model = text("The id of the model to point at. It may be left out to change only the origins.")
    origins = List(
        matching(_ORIGIN, _NOT_AN_ORIGIN, "Such as https://app.example.com, or * for any."),
        validate=validate.Length(max=64),
        metadata={"description": "The sites whose pages may call it. If left out, they stay as they are."},
    )

    @post_load
    def _as_browsers_send_them(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if "origins" in data:
            lowered = (origin.lower().removesuffix("/") for origin in data["origins"])
            data["origins"] = [re.sub(r"^(http:.*):80$|^(https:.*):443$", r"\1\2", one) for one in lowered]
        return data


class RollbackRequestSchema(Input):
    expected_model = text("The id of the model that must be live. If another is, the answer is 409.")
    expected_previous = text("The id of the model to go back to. If the previous one is another, the answer is 409.")


EndpointSchema = schema_of(Endpoint, "id name model previous revision origins created_at created_by")
MoveSchema = schema_of(Move, "id action model previous job evidence created_at created_by")
