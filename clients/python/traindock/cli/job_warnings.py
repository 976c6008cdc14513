"""Print each of a job's warnings once, though its events and several parts of its result may all have it."""

from collections.abc import Iterable

from rich.console import Console

from ..jobs import Job
from .output import out, printable


def print_warnings(job: Job, messages: Iterable[str], console: Console = out) -> None:
    """Print those of some warnings that have not yet been shown for this job."""
    for message in messages:
        if message not in job._warnings_shown:
            job._warnings_shown.add(message)
            console.print(printable(f"Warning: {message}"), style="yellow")


def print_result_warnings(job: Job) -> None:
    """Print why a finished job's score may mean less than it seems to, unless that has been shown."""
    print_warnings(job, (one.message for one in (job.result.warnings if job.result else ())))
