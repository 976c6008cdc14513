from marshmallow import Schema
from marshmallow.fields import DateTime, Float, Integer, List, Nested, String

from .deploy_results import AgreementSchema
from .inputs import Input, text, whole
from .outputs import many, maybe, out
from .paging import PageQuery, list_of


class ModelQuery(PageQuery):
    parent = text("Only models that were made from this one.")


class PredictionQuery(Input):
    in_query = True

    top = whole(1, 50_000, "How many classes to give. Default 5.")


class PreprocessingSchema(Schema):
    interpolation = out(String)
    crop_mode = out(String)
    crop_pct = out(Float)
    mean = out(List, Float())
    std = out(List, Float())
    channels = out(String)
    layout = out(String)


class ModelSchema(Schema):
    id = out(String)
    name = maybe(String)
    origin = out(String, about="trained, optimized, uploaded or pretrained.")
    backbone = maybe(String, about="Null for an upload that is none of the listed ones.")
    classes = out(List, String(), about="In the order of its outputs.")
    image_size = out(Integer, at="preprocessing.image_size")
    preprocessing = out(Nested, PreprocessingSchema)
    engine = out(String, about="onnxruntime or openvino.")
    precision = out(String)
    size = out(Integer, about="Of the files that its engine loads, in bytes.")
    temperature = maybe(Float, about="Which calibrates its probabilities. Null if it has had no validation split.")
    agreement = maybe(Nested, AgreementSchema, about="With the model that it was exported from.")
    top1 = maybe(Float)
    split = maybe(String, about="Where top1 was measured.")
    job = out(String, about="The job that made it, which may since have been deleted.")
    dataset = maybe(String)
    parent = maybe(String, about="The model that it was continued or optimized from.")
    created_at = out(DateTime)


class PredictionSchema(Schema):
    label = out(String)
    probability = out(Float)


class ClassificationSchema(Schema):
    predictions = many(PredictionSchema, about="The likeliest first.")


class ArtifactSchema(Schema):
    name = out(String)
    size = out(Integer, about="In bytes.")
    sha256 = out(String)


ModelListSchema = list_of(ModelSchema)
ArtifactListSchema = list_of(ArtifactSchema)
