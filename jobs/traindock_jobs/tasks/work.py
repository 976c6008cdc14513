"""A worker's child process starts each job here."""

import pkgutil

from traindock_core.process.messages import Send
from traindock_core.process.tasks import JobOrder, Outcome


def run(order: JobOrder, send: Send) -> Outcome:
    """Run the task of the job's kind. It is imported late, so that a child loads only the framework it needs."""
    outcome: Outcome = pkgutil.resolve_name(order.job.spec.task)(order.job.spec, order, send)
    return outcome
