from marshmallow import Schema
from marshmallow.fields import DateTime, Float, Integer, List, String

from .outputs import out
from .paging import list_of


class ModelSchema(Schema):
    id = out(String)
    backbone = out(String)
    classes = out(List, String(), about="In the order of its outputs.")
    image_size = out(Integer)
    top1 = out(Float)
    split = out(String, about="Where top1 was measured.")
    job = out(String, about="The job that made it, which may since have been deleted.")
    dataset = out(String)
    parent = out(String, null=True, about="The model that it was continued from.")
    created_at = out(DateTime)


class ArtifactSchema(Schema):
    name = out(String)
    size = out(Integer, about="In bytes.")
    sha256 = out(String)


ModelListSchema = list_of(ModelSchema)
ArtifactListSchema = list_of(ArtifactSchema)
