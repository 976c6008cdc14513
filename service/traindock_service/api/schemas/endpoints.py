"""Define the requests and the responses of endpoints."""

import re
from typing import Any

from marshmallow import Schema, post_load, validate
from marshmallow.fields import DateTime, Integer, List, Nested, String

from traindock_core.entities import Evidence
from traindock_core.entities.endpoints import NAME_PATTERN

from .derived import schema_of
from .inputs import Input, matching, text
from .outputs import created_by, maybe, out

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


class EndpointSchema(Schema):
    id = out(String, about="For paging and the audit. Routes take its name.")
    name = out(String)
    model = out(String, about="The live model.")
    previous = maybe(String, about="The model that a rollback goes to.")
    revision = out(Integer, about="It rises with each change.")
    origins = out(List, String(), about="The sites whose pages may call it.")
    created_at = out(DateTime)
    created_by = created_by()


class MoveSchema(Schema):
    id = out(String)
    action = out(String, about="create, set, promote or rollback.")
    model = out(String, about="That it moved to.")
    previous = maybe(String, about="That it moved from.")
    job = maybe(String, about="Of a promotion.")
    evidence = maybe(Nested, schema_of(Evidence), about="If the two were compared.")
    created_at = out(DateTime)
    created_by = created_by()
