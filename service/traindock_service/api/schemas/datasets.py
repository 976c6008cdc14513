from typing import get_args

from marshmallow import Schema, ValidationError
from marshmallow.fields import DateTime, Dict, Integer, List, Nested, String

from traindock_core.entities import LAYOUTS, DatasetStatus

from .inputs import Input, choice, flag, number, text, whole
from .outputs import FailureSchema, many, out, status
from .paging import list_of


def _check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValidationError(f"{name!r} is not an encoding. Use a name such as gbk, cp437 or cp1252.") from None


class DatasetOptionsSchema(Input):
    in_query = True

    name = text("For people. It need not be unique.")
    validation_fraction = number(
        0.001, 0.9, "The share of each class to validate on, where the dataset has no validation split."
    )
    split_seed = whole(0, 2**32 - 1, "Chooses the validation images. Default 0.")
    layout = choice(LAYOUTS, "By default it is detected.")
    labels = text("The label files to use, with commas between. By default, all that name images.", longest=2000)
    file_column = text("The table's column of file names: its header, or its number from 1.")
    label_column = text("The table's column of labels, or its one-hot columns with commas between.", longest=2000)
    encoding = String(
        validate=_check_encoding, metadata={"description": "Of names and label files that are not marked as Unicode."}
    )
    box_frame = choice(("upright", "stored"), "Whether boxes were drawn after or before an image's EXIF turn.")
    strict = flag("Refuse the dataset, where otherwise a damaged or missing file would be skipped.")


class DatasetImportSchema(DatasetOptionsSchema):
    in_query = False

    source = text("An upload's id, an s3:// archive or prefix, or a built-in's name.", required=True, longest=2000)


class DatasetWarningSchema(Schema):
    code = out(String)
    message = out(String)
    count = out(Integer)
    examples = out(List, String())


class DatasetSchema(Schema):
    id = out(String)
    name = out(String)
    status = status(get_args(DatasetStatus))
    upload = out(String, null=True, about="If it was sent in parts. After a failure, it can be imported again.")
    layout = out(String, null=True, at="contents.layout", about="The one that was read.")
    classes = out(List, String(), at="contents.classes", about="In the order of a model's outputs.")
    splits = out(Dict, String(), Integer(), at="contents.splits", about="Images in train, validation and test.")
    warnings = many(DatasetWarningSchema, at="contents.warnings")
    error = out(Nested, FailureSchema, null=True)
    created_at = out(DateTime)


DatasetListSchema = list_of(DatasetSchema)
