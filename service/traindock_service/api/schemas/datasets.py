from typing import get_args

from marshmallow import Schema
from marshmallow.fields import Boolean, DateTime, Dict, Integer, List, Nested, String

from traindock_core.entities import (
    Changes,
    DatasetStatus,
    DatasetWarning,
    Failure,
    FileRole,
    Grouping,
    IngestOptions,
    Suggestion,
)
from traindock_core.entities.boxes import BoxSizes

from ...operations.offers import Offer, offers_of
from .derived import option_fields, schema_of
from .inputs import Input, Query, text
from .outputs import computed, created_by, many, out, status

_NAME = "The dataset's name, for people. It need not be unique."

DatasetOptionsSchema = Query.from_dict(
    {"name": text(_NAME), **option_fields(IngestOptions, in_query=True)}, name="DatasetOptionsSchema"
)
DatasetImportSchema = Input.from_dict(
    {
        "source": text(
            "An upload's id, an s3:// archive or prefix, a built-in's name, or the id of a dataset to read again.",
            required=True,
            longest=2000,
        ),
        "name": text(_NAME),
        **option_fields(IngestOptions),
    },
    name="DatasetImportSchema",
)


class DatasetSchema(Schema):
    id = out(String)
    name = out(String)
    status = status(get_args(DatasetStatus))
    source = out(String, about="upload, version, stored, an s3:// address or a built-in's name.")
    upload = out(String, null=True, about="If it was uploaded. While that upload is kept, it can be read again.")
    read_from = out(String, null=True, about="The dataset whose source it has read again.")
    options = out(Dict, at="options.stated", about="Those that were set. A later version has the first one's.")
    read_with = out(Dict, at="contents.read_with", about="The options that read its labels, stated or detected.")
    layout = out(String, null=True, at="contents.layout", about="The one that was read.")
    classes = out(List, String(), at="contents.classes", about="In the order of a model's outputs.")
    splits = out(Dict, String(), Integer(), at="contents.splits", about="Images in train, validation and test.")
    warnings = many(schema_of(DatasetWarning), at="contents.warnings")
    error = out(Nested, schema_of(Failure), null=True)
    created_at = out(DateTime)
    created_by = created_by()
    roles = many(schema_of(FileRole), at="contents.roles", about="How each folder and label file was read.")
    suggestions = many(schema_of(Suggestion), about="After a refusal: options that were tried, and read the labels.")
    parent = out(String, null=True, about="The version that it was made from, which may since have been deleted.")
    version = out(Integer, about="1 for an upload, and otherwise one more than its parent's.")
    changes = out(Nested, schema_of(Changes), null=True, at="contents.changes", about="From its parent.")
    task = out(String, at="contents.task", about="What a model learns from it, once it is ready.")
    normal_class = out(String, null=True, at="contents.normal_class", about="The good parts, for the task anomaly.")
    multi_label = out(Boolean, at="contents.multi_label", about="Whether an image may have several labels, or none.")
    box_sizes = out(Nested, schema_of(BoxSizes), null=True, at="contents.box_sizes", about="For the task detection.")
    offers = computed(many(schema_of(Offer), about="What else its files seem to be for."), offers_of)
    model_labelled = out(Integer, at="contents.model_labelled", about="Training images with an inbox's suggestion.")
    relatives = many(schema_of(Grouping), at="contents.relatives", about="What showed that images are related.")
