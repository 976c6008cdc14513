from typing import get_args

from marshmallow import Schema
from marshmallow.fields import Boolean, DateTime, Float, Integer, List, Nested, String

from traindock_core.entities import Failure, Handling, JobStatus, Score
from traindock_core.entities.spec import DEVICE_PATTERN, DEVICE_RULE, PRECISIONS, RUNTIMES
from traindock_core.kinds import ComparisonSpec

from ...comparisons.tables import FORMATS
from .derived import option_fields, schema_of
from .inputs import Input, Query, choice, matching, several, whole
from .outputs import created_by, many, maybe, out, status

_WORKLOAD = "dataset model preset strategy steps epochs batch_size image_size learning_rate seed evaluation_images"

ComparisonRequestSchema = Input.from_dict(
    {
        **option_fields(ComparisonSpec, *_WORKLOAD.split()),
        "devices": several(
            matching(*DEVICE_PATTERN, ""),
            f"Each is {DEVICE_RULE}. Each worker that it names gets rows. By default, all.",
        ),
        "runtimes": several(choice(RUNTIMES, ""), "By default, all online that can run the model."),
        "precisions": several(choice(PRECISIONS, ""), "By default, fp32 and each device's best."),
        **option_fields(Handling, "priority"),
    },
    name="ComparisonRequestSchema",
)


class ComparisonQuery(Query):
    baseline = whole(1, 1000, "The number of the row to measure speed against. By default, the reference.")


class ComparisonTableQuery(ComparisonQuery):
    format = choice(tuple(FORMATS), "Default text.")


class ComparisonRowSchema(Schema):
    """Its figures are null until it has succeeded."""

    number = out(Integer, about="From 1.")
    job = out(String, at="job.id")
    status = status(get_args(JobStatus), at="job.status")
    worker = out(String, at="row.worker")
    device = out(String, at="row.device")
    device_name = out(String, at="row.device_name")
    runtime = out(String, at="row.runtime")
    precision = out(String, at="row.precision")
    steps = maybe(Integer, at="measurement.steps")
    warm_up_steps = maybe(Integer, at="measurement.warm_up_steps")
    warm_up_ms = maybe(Float, at="measurement.warm_up_ms", about="All of them together.")
    step_ms_p50 = maybe(Float, at="measurement.step_ms_p50")
    step_ms_p95 = maybe(Float, at="measurement.step_ms_p95")
    images_per_second = maybe(Float, at="measurement.images_per_second", about="In the median step.")
    speedup = maybe(Float, about="Its images a second over the baseline's.")
    peak_memory_bytes = maybe(Integer, at="measurement.peak_memory_bytes")
    matrix_tflops = maybe(Float, at="measurement.matrix_tflops", about="Of a large product, in the row's precision.")
    busy_cores = maybe(Float, at="measurement.busy_cores", about="Set if other work disturbed its host.")
    first_loss = maybe(Float, at="measurement.first_loss")
    final_loss = maybe(Float, about="The mean over the last fifth of the steps.")
    score = maybe(Nested, schema_of(Score))
    top1 = maybe(Float, at="job.result.top1")
    evaluation_images = maybe(Integer, at="job.result.images")
    loss_departs = out(Boolean, about="From the reference's. Such a row is never the fastest.")
    departure = maybe(String, about="How, in words.")
    cpu_fallbacks = out(List, String(), at="job.cpu_fallbacks")
    error = maybe(Nested, schema_of(Failure), at="job.error")
    split = maybe(String, at="job.result.split", about="Where top1 was measured.")
    top1_interval = maybe(List, Float(), at="job.result.top1_interval")


class ComparisonSchema(Schema):
    id = out(String, at="comparison.id")
    status = status(get_args(JobStatus))
    dataset = out(String, at="spec.dataset")
    model = out(String, at="spec.model")
    rows = many(ComparisonRowSchema, at="verdict.rows")
    reference = maybe(Integer, at="verdict.reference", about="The row that losses are checked against.")
    baseline = maybe(Integer, at="verdict.baseline", about="The row that speed is measured against.")
    fastest = maybe(Integer, at="verdict.fastest", about="Of the rows whose loss does not depart.")
    disturbed = out(Boolean, at="verdict.is_disturbed", about="A row's host was busy, so `fastest` is not reliable.")
    created_at = out(DateTime, at="comparison.created_at")
    created_by = created_by("comparison.created_by")
    finished_at = maybe(DateTime)
