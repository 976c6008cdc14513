"""What jobs on finished models find."""

from marshmallow import Schema
from marshmallow.fields import Dict, Float, Integer, List, Nested, String

from .inputs import Input, several, text
from .outputs import many, maybe, out
from .paging import list_of


class AgreementSchema(Schema):
    reference = out(String, about="The engine that ran the model which it came from.")
    images = out(Integer)
    same_top1 = out(Float, about="The share of them for which both name the same class.")
    largest_difference = out(Float, about="Between two probabilities.")


class AccuracyChangeSchema(Schema):
    split = out(String)
    images = out(Integer)
    parent_top1 = out(Float)
    top1 = out(Float)
    drop = out(Float, about="Below 0 for a gain.")
    margin = out(Float, about="Of the drop, at 95% confidence.")
    changed_predictions = out(Integer)


class TrialSchema(Schema):
    recipe = out(String)
    validation_drop = out(Float)
    seconds = out(Float)


class OptimizationSchema(Schema):
    precision = out(String)
    recipe = out(String)
    max_accuracy_drop = out(Float)
    validation = out(Nested, AccuracyChangeSchema)
    test = maybe(Nested, AccuracyChangeSchema)
    agreement = out(Nested, AgreementSchema, about="Over both splits.")
    size = out(Integer, about="In bytes.")
    parent_size = out(Integer)
    trials = many(TrialSchema)
    warnings = out(List, String())


class PointSchema(Schema):
    batch_size = out(Integer)
    streams = out(Integer)
    requests = out(Integer, about="In flight at once.")
    fps = out(Float)
    latency_ms_p50 = out(Float, about="Of a whole batch.")
    latency_ms_p95 = out(Float)
    latency_ms_p99 = out(Float)
    samples = out(Integer, about="The batches that were timed.")


class ProfileSummarySchema(Schema):
    precision = out(String)
    inference_device = out(String)
    device_name = out(String)
    max_latency_ms = maybe(Float)
    best = maybe(Nested, PointSchema, about="Null if no point meets the bound.")
    quickest = out(Nested, PointSchema, about="By p95 latency.")
    busy_cores = maybe(Float, about="Set if other work disturbed its host.")


class CandidateSchema(Schema):
    precision = out(String)
    best = maybe(Nested, PointSchema)
    validation_drop = maybe(Float)
    busy_cores = maybe(Float, about="Set if other work disturbed its measurement.")
    verdict = out(String)


class NodeSchema(Schema):
    name = out(String)
    type = out(String)
    precision = out(String)
    milliseconds = maybe(Float, about="For one batch. Null for what does not execute.")
    share = maybe(Float, about="Of the time.")
    kernel = out(String)
    shape = out(List, Integer(), about="Of its output.")
    original_layers = out(List, String(), about="That were fused into it.")
    attributes = out(Dict, String(), String())


class EdgeSchema(Schema):
    source = out(String)
    target = out(String)


class PrecisionShareSchema(Schema):
    precision = out(String)
    layers = out(Integer)
    layer_share = out(Float)
    time_share = out(Float)


class AdviceSchema(Schema):
    code = out(String)
    message = out(String)


class ProfileSchema(Schema):
    summary = out(Nested, ProfileSummarySchema)
    openvino = out(String, about="Its version.")
    threads = out(Integer)
    points = many(PointSchema)
    layer_batch_size = out(Integer, about="At which the layers were timed, with one stream.")
    nodes = many(NodeSchema, about="In an order in which they can run.")
    edges = many(EdgeSchema)
    precisions = many(PrecisionShareSchema)
    advice = many(AdviceSchema)


class ProfileQuery(Input):
    in_query = True

    id = several(text("An id."), "Of profile jobs, or of models, for all of theirs.", most=20, required=True)


class ProfileRowSchema(Schema):
    job = out(String, at="job.id")
    model = out(String, at="model_id")
    worker = out(String)
    size = maybe(Integer, at="model.size")
    top1 = maybe(Float, at="model.top1")
    summary = out(Nested, ProfileSummarySchema)
    speedup = maybe(Float, about="Its best FPS over the first row's.")


ProfileRowListSchema = list_of(ProfileRowSchema)
