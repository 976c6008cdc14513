from marshmallow import Schema
from marshmallow.fields import DateTime, Float, Integer, List, Nested, String

from traindock_core.entities import Advice, Agreement, StoredFile
from traindock_core.preprocessing import Preprocessing

from .derived import schema_of
from .inputs import Query, text, whole
from .outputs import many, maybe, out
from .paging import PageQuery, list_of


class ModelQuery(PageQuery):
    parent = text("Only models that were made from this one.")


class PredictionQuery(Query):
    top = whole(1, 50_000, "How many classes to give. Default 5.")


class ModelSchema(Schema):
    id = out(String)
    name = maybe(String)
    origin = out(String, about="trained, optimized, uploaded or pretrained.")
    backbone = maybe(String, about="Null for an upload that is none of the listed ones.")
    classes = out(List, String(), about="In the order of its outputs.")
    image_size = out(Integer, at="preprocessing.image_size")
    preprocessing = out(Nested, schema_of(Preprocessing))
    engine = out(String, about="onnxruntime or openvino.")
    precision = out(String)
    size = out(Integer, about="Of the files that its engine loads, in bytes.")
    temperature = maybe(Float, about="Which calibrates its probabilities. Null if it has had no validation split.")
    agreement = maybe(Nested, schema_of(Agreement), about="With the model that it was exported from.")
    top1 = maybe(Float)
    split = maybe(String, about="Where top1 was measured.")
    job = out(String, about="The job that made it, which may since have been deleted.")
    dataset = maybe(String)
    parent = maybe(String, about="The model that it was continued or optimized from.")
    created_at = out(DateTime)
    images = maybe(Integer, about="How many top1 was measured on.")
    top1_interval = maybe(List, Float(), about="Low and high, at 95% confidence.")
    validation_top1 = maybe(Float, about="The score to choose among models by.")
    validation_images = maybe(Integer)
    validation_interval = maybe(List, Float())
    warnings = many(schema_of(Advice), about="Why its score may mean less than it seems to.")


class PredictionSchema(Schema):
    label = out(String)
    probability = out(Float)


class ClassificationSchema(Schema):
    predictions = many(PredictionSchema, about="The likeliest first.")


ModelListSchema = list_of(ModelSchema)
ArtifactListSchema = list_of(schema_of(StoredFile))
