from typing import get_args

from marshmallow import Schema, validate
from marshmallow.fields import Boolean, DateTime, Dict, Float, Integer, List, Nested, String

from traindock_core.entities import Attempt, Checkpoint, Environment, Failure, JobStatus
from traindock_core.entities.progress import Progress
from traindock_core.entities.spec import Choice
from traindock_core.kinds import JOB_KINDS

from .derived import schema_of, union_of
from .inputs import choice, matching, text
from .outputs import created_by, many, maybe, out, status
from .paging import SearchQuery


class JobQuery(SearchQuery):
    dataset = text("Only jobs on this dataset, or on another version of it.")
    status = choice(get_args(JobStatus), "Only jobs with this status.")
    kind = choice(tuple(JOB_KINDS), "Only jobs of this kind.")
    model = text("Only jobs whose `model` is this.")
    metadata = List(
        matching(r"^[^=]*=[\s\S]*$", "is not KEY=VALUE.", "KEY=VALUE"),
        validate=validate.Length(max=10),
        metadata={"description": "Only jobs whose metadata has each of these at its top level."},
    )


JobSpecSchema = union_of(list(JOB_KINDS.values()), "JobSpecSchema")
JobResultSchema = union_of([spec.result_type for spec in JOB_KINDS.values()], "JobResultSchema")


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
        Nested(schema_of(Choice)),
        null=True,
        at="job.plan",
        about="What each option became, and why.",
    )
    progress = out(Nested, schema_of(Progress))
    worker = out(String, null=True)
    environment = out(Nested, schema_of(Environment), null=True, at="job.environment")
    cpu_fallbacks = out(List, String(), at="job.cpu_fallbacks", about="Operations that its device left to the CPU.")
    attempts = many(schema_of(Attempt), at="job.attempts")
    result = out(Nested, JobResultSchema, null=True, at="job.result")
    error = out(Nested, schema_of(Failure), null=True, at="job.error")
    checkpoint = out(Nested, schema_of(Checkpoint), null=True, about="The latest, while it may be needed.")
    retry_of = out(String, null=True, at="job.retry_of")
    priority = out(Integer, at="job.handling.priority")
    max_wait_seconds = out(Float, null=True, at="job.handling.max_wait_seconds")
    max_run_seconds = out(Float, null=True, at="job.handling.max_run_seconds")
    metadata = out(Dict, at="job.metadata")
    created_at = out(DateTime, at="job.created_at")
    started_at = out(DateTime, null=True)
    finished_at = out(DateTime, null=True, at="job.finished_at")
    created_by = created_by("job.created_by")
    sweep = maybe(String, at="job.trial.sweep", about="The sweep that it is a trial of.")
    pruned = out(Boolean, at="job.pruned", about="Its sweep stopped it early, as hopeless.")
