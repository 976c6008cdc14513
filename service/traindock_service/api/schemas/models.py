from marshmallow import Schema
from marshmallow.fields import Boolean, DateTime, Float, Integer, List, Nested, String

from traindock_core.entities import Advice, Agreement, Optimization
from traindock_core.entities.lines import Line
from traindock_core.entities.scores import ModelScores
from traindock_core.kinds import LabelSpec
from traindock_core.preprocessing import Preprocessing

from .derived import option_fields, response_fields, schema_of
from .inputs import Input, Query, flag, several, text, whole
from .outputs import created_by, many, maybe, out
from .paging import SearchQuery


class ModelQuery(SearchQuery):
    dataset = text("Only models of this dataset, or of another version of it.")
    parent = text("Only models that were made from this one.")


class PredictionQuery(Query):
    top = whole(1, 50_000, "How many classes to give. Default 5.")
    unknown_rate = option_fields(LabelSpec, "unknown_rate", in_query=True)["unknown_rate"]
    min_probability = option_fields(LabelSpec, "min_probability", in_query=True)["min_probability"]
    explain = flag("Add a heat map, and the nearest training images.")
    check_seen = flag("Say whether the model trained on the image. A predict-only key is not told.")


class RenameRequestSchema(Input):
    name = text("The new name.", required=True)


class PruneRequestSchema(Input):
    keep = whole(1, 1_000_000, "Models to keep of each line of dataset versions, origin and precision.", required=True)
    dry_run = flag("Only list them. Default true.")
    ids = several(text("A model's id."), "Delete no model but these, such as a dry run listed.", most=20_000)


class ModelSchema(Schema):
    id = out(String)
    task = out(String, about="That of the dataset which it learned from.")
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
    optimization = maybe(Nested, schema_of(Optimization), about="How it differs from its parent, if it is optimized.")
    job = out(String, about="The job that made it, which may since have been deleted.")
    dataset = maybe(String)
    teacher = maybe(String, about="The model that it was distilled from.")
    parent = maybe(String, about="The model that it was continued or optimized from.")
    source = maybe(String, about="hf-hub:OWNER/NAME@COMMIT, if it or an ancestor was imported from there.")
    license = maybe(String, about="That `source` states, or unknown.")
    created_at = out(DateTime)
    warnings = many(schema_of(Advice), about="Why its score may mean less than it seems to.")
    unknown_threshold = maybe(Float, about="The similarity below which an image is unknown. Null if it cannot tell.")
    created_by = created_by()
    multi_label = out(Boolean, about="Whether it gives an image any number of labels.")
    thresholds = maybe(List, Float(), about="With several labels: the probability that each class must reach.")
    line = maybe(Nested, schema_of(Line), about="Between good parts and the rest, with its misses and false alarms.")

    class Meta:
        include = {name: field for name, field in response_fields(ModelScores).items() if name != "task"}  # noqa: RUF012
