"""Profiles side by side."""

from marshmallow import Schema
from marshmallow.fields import Float, Integer, Nested, String

from traindock_core.entities import ProfileSummary
from traindock_core.entities.scores import Score, Validated

from .derived import response_fields, schema_of
from .inputs import Query, several, text
from .outputs import maybe, out


class ProfileQuery(Query):
    id = several(text("An id."), "Of profile jobs, or of models, for all of theirs.", most=20, required=True)


class ProfileRowSchema(Schema):
    job = out(String, at="job.id")
    model = out(String, at="model_id")
    worker = out(String)
    size = maybe(Integer, at="model.size")
    top1 = maybe(Float, at="model.top1")
    summary = out(Nested, schema_of(ProfileSummary))
    speedup = maybe(Float, about="Its best FPS over the first row's.")
    score = maybe(Nested, schema_of(Score), at="model.score")

    class Meta:
        include = response_fields(Validated, at="model")
