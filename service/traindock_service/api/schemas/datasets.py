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

from .derived import option_fields, schema_of
from .inputs import Input, Query, text
from .outputs import created_by, many, out, status

_NAME = "The dataset's name, for people. It need not be unique."

DatasetOptionsSchema = Query.from_dict(
    {"name": text(_NAME), **option_fields(IngestOptions, in_query=True)}, name="DatasetOptionsSchema"
)
DatasetImportSchema = Input.from_dict(
    {
        "source": text(
            "An upload's id, an s3:// archive or prefix, or a built-in's name.", required=True, longest=2000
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
    upload = out(String, null=True, about="If it was sent in parts. After a failure, it can be imported again.")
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
    multi_label = out(Boolean, at="contents.multi_label", about="Whether an image may have several labels, or none.")
    relatives = many(schema_of(Grouping), at="contents.relatives", about="What showed that images are related.")
