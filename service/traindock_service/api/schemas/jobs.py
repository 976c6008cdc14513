from dataclasses import replace
from typing import get_args

from marshmallow import Schema, validate
from marshmallow.fields import DateTime, Dict, Float, Integer, List, Nested, String

from traindock_core.entities import Attempt, Checkpoint, Environment, Failure, JobStatus, Result
from traindock_core.entities.progress import Progress
from traindock_core.entities.spec import Choice
from traindock_core.kinds import JOB_KINDS
from traindock_core.options import declarations

from .derived import Fields, response_field, schema_of
from .inputs import choice, matching, text
from .outputs import created_by, many, maybe, out, status
from .paging import PageQuery, list_of


class JobQuery(PageQuery):
    status = choice(get_args(JobStatus), "Only jobs with this status.")
    kind = choice(tuple(JOB_KINDS), "Only jobs of this kind.")
    model = text("Only jobs whose `model` is this.")
    metadata = List(
        matching(r"^[^=]*=[\s\S]*$", "is not KEY=VALUE.", "KEY=VALUE"),
        validate=validate.Length(max=10),
        metadata={"description": "Only jobs whose metadata has each of these at its top level."},
    )


def _spec_fields() -> Fields:
    """Return the fields of every kind's spec together. One that a job's kind lacks is null."""
    kinds = [{one.name: one for one in declarations(kind)} for kind in JOB_KINDS.values()]
    shown = {}
    for name in dict.fromkeys(name for kind in kinds for name in kind if name != "kind"):
        found = [kind[name] for kind in kinds if name in kind]
        nullable = len(found) < len(kinds) or any(one.nullable for one in found)
        shown[name] = response_field(replace(found[0], nullable=nullable, description=""))
    return shown


JobSpecSchema = Schema.from_dict(_spec_fields(), name="JobSpecSchema")


class JobSchema(Schema):
    id = out(String, at="job.id")
    kind = out(String, at="job.kind")
    status = status(get_args(JobStatus), at="job.status")
    phase = out(String, null=True, at="progress.phase", about="What a running job is doing.")
    waiting_for = out(
        String, null=True, about="What a queued job, or a sweep's paused trial, is waiting for, in words."
    )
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
    result = out(Nested, schema_of(Result), null=True, at="job.result")
    error = out(Nested, schema_of(Failure), null=True, at="job.error")
    checkpoint = out(Nested, schema_of(Checkpoint), null=True, about="The latest, until the job succeeds.")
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


JobListSchema = list_of(JobSchema)
