from marshmallow import Schema
from marshmallow.fields import Boolean, Float, Integer, Nested, String

from .datasets import DatasetWarningSchema
from .outputs import many, out


class ClassCountsSchema(Schema):
    label = out(String)
    train = out(Integer)
    validation = out(Integer)
    test = out(Integer)


class PixelsSchema(Schema):
    min = out(Integer)
    median = out(Integer)
    max = out(Integer)


class DuplicateFileSchema(Schema):
    name = out(String)
    split = out(String)
    label = out(String)


class DuplicateGroupSchema(Schema):
    kind = out(String, about="exact, if all are the same bytes, or near.")
    in_two_splits = out(Boolean)
    under_two_labels = out(Boolean)
    count = out(Integer)
    files = many(DuplicateFileSchema, about="The first 20.")


class DatasetReportSchema(Schema):
    layout = out(String)
    classes = many(ClassCountsSchema)
    imbalance = out(Float, about="The largest class's training images over the smallest's.")
    widths = out(Nested, PixelsSchema)
    heights = out(Nested, PixelsSchema)
    ignored_files = out(Integer, about="What operating systems and tools leave in folders.")
    duplicates = many(DuplicateGroupSchema, about="The first 1,000, with conflicts first.")
    warnings = many(DatasetWarningSchema, about="The dataset's, with up to 1,000 examples each.")
