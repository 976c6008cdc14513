from typing import get_args

from marshmallow import Schema, validate
from marshmallow.fields import Boolean, DateTime, Dict, Float, Integer, List, Nested, Raw, String

from traindock_core.entities import JobStatus
from traindock_core.spec import SPECS

from .deploy_results import AdviceSchema, CandidateSchema, OptimizationSchema, ProfileSummarySchema
from .inputs import choice, matching, text
from .outputs import FailureSchema, many, maybe, out, status
from .paging import PageQuery, list_of


class JobQuery(PageQuery):
    status = choice(get_args(JobStatus), "Only jobs with this status.")
    kind = choice(tuple(SPECS), "Only jobs of this kind.")
    model = text("Only jobs whose `model` is this.")
    metadata = List(
        matching(r"^[^=]*=[\s\S]*$", "is not KEY=VALUE.", "KEY=VALUE"),
        validate=validate.Length(max=10),
        metadata={"description": "Only jobs whose metadata has each of these at its top level."},
    )


class JobSpecSchema(Schema):
    """What does not apply to a job's kind is null."""

    dataset = maybe(String)
    model = out(String)
    device = out(String)
    runtime = out(String)
    preset = maybe(String)
    strategy = maybe(String)
    epochs = maybe(Integer)
    batch_size = maybe(Integer)
    learning_rate = maybe(Float)
    optimizer = maybe(String)
    image_size = maybe(Integer)
    augmentation = maybe(String)
    head = maybe(String)
    precision = maybe(String)
    class_weighting = maybe(String)
    cache_features = maybe(Boolean)
    skip_last_blocks = maybe(Boolean)
    early_stopping = maybe(Integer)
    time_budget_seconds = maybe(Float)
    seed = maybe(Integer)
    inference_device = maybe(String)
    max_accuracy_drop = maybe(Float)
    max_latency_ms = maybe(Float)
    split = maybe(String)
    against = maybe(String)
    comparison = maybe(String, about="The one that it is a row of.")


class ChoiceSchema(Schema):
    value = out(Raw)
    reason = out(String)


class ProgressSchema(Schema):
    epoch = out(Integer, about="The one under way, counted from 1.")
    total_epochs = out(Integer, null=True)
    step = out(Integer)
    total_steps = out(Integer, null=True)
    loss = out(Float, null=True, about="The mean over this epoch so far.")
    images_per_second = out(Float, null=True)
    eta_seconds = out(Float, null=True, about="Until the last training step. Null outside training.")
    phase_done = out(Integer, null=True, about="Images done, in the phases features and evaluating.")
    phase_total = out(Integer, null=True)


class EnvironmentSchema(Schema):
    device = out(String)
    device_name = out(String)
    runtime = out(String)
    precision = out(String)
    threads = out(Integer)
    versions = out(Dict, String(), String())


class AttemptSchema(Schema):
    number = out(Integer)
    worker = out(String)
    device = out(String)
    first_step = out(Integer, about="The steps that it took over from a checkpoint.")
    started_at = out(DateTime)
    finished_at = out(DateTime, null=True)
    error = out(Nested, FailureSchema, null=True)


class CheckpointSchema(Schema):
    step = out(Integer)
    created_at = out(DateTime)


class TimeSpentSchema(Schema):
    name = out(String)
    seconds = out(Float)
    share = out(Float)


class DiagnosisSchema(Schema):
    seconds = out(Float)
    parts = many(TimeSpentSchema, about="The longest first.")
    achieved_tflops = out(Float, about="While it was computing.")
    peak_tflops = out(Float, about="Of a large matrix product on its device, in its precision.")
    share_of_peak = out(Float)
    advice = out(Nested, AdviceSchema, about="The one change that would save most time.")


class JobResultSchema(Schema):
    model = out(String, null=True, about="The id of the model that it made.")
    top1 = out(Float, null=True, about="From 0 to 1.")
    top5 = out(Float, null=True, about="Null with five classes or fewer.")
    balanced_accuracy = out(Float, null=True, about="The mean of the classes' recalls.")
    split = out(String, null=True, about="Where top1 was measured: test, or validation if there is no test split.")
    images = out(Integer, null=True, about="How many images top1 was measured on.")
    diagnosis = maybe(Nested, DiagnosisSchema, about="Of training.")
    optimization = maybe(Nested, OptimizationSchema, about="Of optimize and ship.")
    profile = maybe(Nested, ProfileSummarySchema, about="Of profile and ship. /v1/profiles/{id} has the detail.")
    candidates = maybe(List, Nested(CandidateSchema), about="The precisions that ship weighed.")


class JobSchema(Schema):
    id = out(String, at="job.id")
    kind = out(String, at="job.kind")
    status = status(get_args(JobStatus), at="job.status")
    phase = out(String, null=True, at="progress.phase", about="What a running job is doing.")
    waiting_for = out(String, null=True, about="What a queued job is waiting for, in words.")
    attempt = out(Integer, about="How many times it has been started.")
    spec = out(Nested, JobSpecSchema, at="job.spec", about="What was asked for.")
    plan = out(
        Dict,
        String(),
        Nested(ChoiceSchema),
        null=True,
        at="job.plan",
        about="What each option became, and why.",
    )
    progress = out(Nested, ProgressSchema)
    worker = out(String, null=True)
    environment = out(Nested, EnvironmentSchema, null=True, at="job.environment")
    cpu_fallbacks = out(List, String(), at="job.cpu_fallbacks", about="Operations that its device left to the CPU.")
    attempts = many(AttemptSchema, at="job.attempts")
    result = out(Nested, JobResultSchema, null=True, at="job.result")
    error = out(Nested, FailureSchema, null=True, at="job.error")
    checkpoint = out(Nested, CheckpointSchema, null=True, about="The latest, until the job succeeds.")
    retry_of = out(String, null=True, at="job.retry_of")
    priority = out(Integer, at="job.handling.priority")
    max_wait_seconds = out(Float, null=True, at="job.handling.max_wait_seconds")
    max_run_seconds = out(Float, null=True, at="job.handling.max_run_seconds")
    metadata = out(Dict, at="job.metadata")
    created_at = out(DateTime, at="job.created_at")
    started_at = out(DateTime, null=True)
    finished_at = out(DateTime, null=True, at="job.finished_at")


JobListSchema = list_of(JobSchema)
