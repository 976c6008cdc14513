"""Define the requests and the responses of keys."""

from marshmallow import Schema
from marshmallow.fields import DateTime, String

from traindock_core.entities.keys import ROLES

from .inputs import Input, choice, text
from .outputs import created_by, maybe, out


class KeyRequestSchema(Input):
    name = text("Who or what it is for. The audit shows it.", required=True)
    role = choice(ROLES, "What it may do. Default read_write.")
    endpoint = text("The name of the one endpoint that a predict_only key may call.")


class KeySchema(Schema):
    id = out(String)
    name = out(String)
    project = out(String)
    role = out(String, about=f"One of {', '.join(ROLES)}.")
    endpoint = maybe(String, about="The only one that a predict_only key may call.")
    created_at = out(DateTime)
    created_by = created_by()


class NewKeySchema(KeySchema):
    secret = out(String, about="The key itself. Only its hash is stored, so no other answer has it.")
