"""Profiles side by side."""

from marshmallow import Schema
from marshmallow.fields import Float, Integer, List, Nested, String

from traindock_core.entities import ProfileSummary

from .derived import schema_of
from .inputs import Query, several, text
from .outputs import maybe, out
from .paging import list_of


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
    validation_top1 = maybe(Float, at="model.validation_top1")
    validation_images = maybe(Integer, at="model.validation_images")
    validation_interval = maybe(List, Float(), at="model.validation_interval")
    validation_mean_average_precision = maybe(Float, at="model.validation_mean_average_precision")


ProfileRowListSchema = list_of(ProfileRowSchema)
