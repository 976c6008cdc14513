"""A worker's child process starts each job here."""

import pkgutil

from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import JobWarning, Send

from ..host import allow_many_open_files


def run(order: JobOrder, send: Send) -> Outcome:
    """Run the handler of the job's kind. It is imported late, so that a child loads only the framework it needs."""
    allow_many_open_files()
    outcome: Outcome = pkgutil.resolve_name(order.job.spec.handler)(order.job.spec, order, send)
    for warning in outcome.result.warnings:
        send(JobWarning(warning.code, warning.message))
    return outcome
