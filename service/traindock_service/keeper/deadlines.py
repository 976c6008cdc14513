"""Enforce the time limits that callers set on their jobs."""

import time

from traindock_core.entities import Failure, Job, now
from traindock_core.entities.jobs import WAIT_DEADLINES
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.waiting import waiting_for
from traindock_core.store.backend import Backend
from traindock_core.wording import plain_number


def enforce_deadlines(backend: Backend) -> None:
    """Fail the jobs that have waited past `max_wait_seconds` or run past `max_run_seconds`."""
    for job in backend.queue.due(WAIT_DEADLINES, time.time()):
        limit = job.handling.max_wait_seconds
        if limit and (now() - job.queued_at).total_seconds() > limit:
            cause = waiting_for(job, backend.fleet.workers(hide=lambda _: True))
            message = (
                f"It waited for longer than its max_wait_seconds of {plain_number(limit)}, at the last for {cause}."
            )
            lifecycle.fail_waiting(backend, job.id, Failure("wait_limit", message))
    for job in backend.records.scan(Job, "running"):
        limit = job.handling.max_run_seconds
        ran = sum(one.seconds for one in job.attempts)
        if limit and ran > limit and job.token:
            message = f"It ran for longer than its max_run_seconds of {plain_number(limit)}."
            lifecycle.fail(backend, job.id, job.token, Failure("run_limit", message))
