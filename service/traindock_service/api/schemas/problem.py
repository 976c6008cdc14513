from marshmallow import Schema
from marshmallow.fields import Integer, String

from .outputs import many, out


class FieldErrorSchema(Schema):
    field = out(String)
    message = out(String)


class ProblemSchema(Schema):
    type = out(String)
    title = out(String)
    status = out(Integer)
    code = out(String, about="Stable, for programs.")
    detail = out(String, about="The cause and the mend, for people.")
    errors = many(FieldErrorSchema, about="The fields at fault, if any are.")
