from typing import get_args

from marshmallow import Schema
from marshmallow.fields import DateTime, Dict, Integer, List, Nested, String

from traindock_core.entities import DatasetStatus

from .inputs import Input, number, text, whole
from .outputs import FailureSchema, many, out, status
from .paging import list_of


class DatasetOptionsSchema(Input):
    in_query = True

    name = text("For people. It need not be unique.")
    validation_fraction = number(
        0.001, 0.9, "The share of each class to validate on, where the dataset has no validation split."
    )
    seed = whole(0, 2**32 - 1, "Chooses the validation images. Default 0.")


class DatasetImportSchema(DatasetOptionsSchema):
    in_query = False

    source = text("A built-in dataset's name.", required=True, longest=2000)


class DatasetWarningSchema(Schema):
    code = out(String)
    message = out(String)
    count = out(Integer)
    examples = out(List, String())


class DatasetSchema(Schema):
    id = out(String)
    name = out(String)
    status = status(get_args(DatasetStatus))
    classes = out(List, String(), at="contents.classes", about="In the order of a model's outputs.")
    splits = out(Dict, String(), Integer(), at="contents.splits", about="Images in train, validation and test.")
    warnings = many(DatasetWarningSchema, at="contents.warnings")
    error = out(Nested, FailureSchema, null=True)
    created_at = out(DateTime)


DatasetListSchema = list_of(DatasetSchema)
