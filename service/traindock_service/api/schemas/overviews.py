"""Define the response that shows one thing that a user is building."""

from marshmallow import Schema
from marshmallow.fields import Integer, Nested, String

from ...overviews.best_model import MOST_COMPARED
from ...overviews.next_step import NextStep
from ...overviews.state import DatasetSummary
from ...overviews.things import MOST_LISTED
from .datasets import DatasetSchema
from .derived import schema_of
from .endpoints import EndpointSchema
from .inboxes import InboxSchema
from .jobs import JobSchema
from .models import ModelSchema
from .outputs import many, maybe, out

_NEWEST = f"The newest {MOST_LISTED}"


class OverviewSchema(Schema):
    id = out(String, about="Of the dataset's first version, or of the inbox while that has no dataset.")
    name = out(String)
    task = maybe(String, about="Null until its data has been read.")
    next_step = out(Nested, schema_of(NextStep))
    dataset = maybe(Nested, DatasetSchema, about="The latest version that is ready.")
    versions = many(schema_of(DatasetSummary), about=f"{_NEWEST}, failed ones too.")
    version_count = out(Integer)
    tries = many(schema_of(DatasetSummary), about=f"{_NEWEST} uploads that failed, or were read again and never used.")
    best_model = maybe(
        Nested, ModelSchema, about="By validation score, of the latest version that has a trained model."
    )
    best_model_version = maybe(Integer, about="The number of that version. Null if it has been deleted.")
    models_compared = out(Integer, about=f"That version's models that it was chosen from: up to {MOST_COMPARED}.")
    endpoints = many(EndpointSchema, about="Those that serve a model of it, or that its best model was offered to.")
    inboxes = many(InboxSchema, about=f"{_NEWEST}, without their `progress`.")
    jobs = many(JobSchema, about=f"{_NEWEST} that have not finished.")
