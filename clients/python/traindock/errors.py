"""The errors that the client raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .generated import models


class TraindockError(Exception):
    """The base of all that this package raises. `code` is stable, and meant for programs."""

    code = "error"


class UsageError(TraindockError):
    """Wrong before anything was sent: such as a missing path."""

    code = "usage"


@contextmanager
def file_errors(action: str, path: object) -> Iterator[None]:
    """Raise a failure to read or write as a `UsageError`. It names `path` if the system names no file."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"Cannot {action} {error.filename or path}: {error.strerror}.") from None


class ConnectionFailed(TraindockError):
    code = "connection_failed"


class UploadInterrupted(ConnectionFailed):
    """The parts that were sent are kept. Upload again with `resume=error.upload_id`."""

    code = "upload_interrupted"

    def __init__(self, upload_id: str, cause: Exception) -> None:
        again = f"upload again, with `resume` or --resume-upload set to {upload_id}"
        super().__init__(f"{cause} The parts sent so far are kept: {again}.")
        self.upload_id = upload_id


class ChecksumMismatch(TraindockError):
    code = "checksum_mismatch"


class WaitTimeout(TraindockError, TimeoutError):
    """The wait ended. The job or dataset goes on."""

    code = "wait_timeout"


class ApiError(TraindockError):
    """The service refused. `fields` maps each field at fault to what is wrong with it.

    `retry_after` is the seconds that the service asked the client to wait, or 0.
    """

    def __init__(self, status: int, code: str, detail: str, fields: dict[str, str], retry_after: int = 0) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.fields = fields
        self.retry_after = retry_after


class InvalidRequest(ApiError):
    """400, 413 or 422."""


class Unauthorized(ApiError):
    """401 or 403."""


class NotFound(ApiError):
    """404."""


class Conflict(ApiError):
    """409."""


class Unavailable(ApiError):
    """429, 502, 503 or 504. Trying again later may work."""


class JobFailed(TraindockError):
    def __init__(self, job: models.Job) -> None:
        super().__init__(f"{job.id} failed: {job.error.message}" if job.error else f"{job.id} was {job.status}.")
        self.job: Any = job  # a `traindock.Job`, with its methods
        self.code = job.error.code if job.error else job.status


class JobCancelled(JobFailed):
    pass


class ComparisonFailed(TraindockError):
    code = "comparison_failed"

    def __init__(self, comparison: models.Comparison) -> None:
        causes = " ".join(f"Row {row.number}: {row.error.message}" for row in comparison.rows if row.error)
        cancelled = comparison.status == "cancelled"
        super().__init__(f"{comparison.id} was cancelled." if cancelled else f"No row of {comparison.id} ran. {causes}")
        self.comparison: Any = comparison  # a `traindock.Comparison`


class SweepFailed(TraindockError):
    """A sweep has ended with no model: it was cancelled, or no trial could be finished."""

    def __init__(self, sweep: models.Sweep) -> None:
        super().__init__(f"{sweep.id} failed: {sweep.error.message}" if sweep.error else f"{sweep.id} was cancelled.")
        self.sweep: Any = sweep  # a `traindock.Sweep`
        self.code = sweep.error.code if sweep.error else sweep.status


class DatasetFailed(TraindockError):
    def __init__(self, dataset: models.Dataset) -> None:
        assert dataset.error
        names_an_option = "`" in dataset.error.message
        again = (
            f" To try other options with no new upload, import {dataset.upload}."
            if dataset.upload and names_an_option and not (dataset.parent or dataset.offers)
            else ""
        )
        what = (
            f"The change to {dataset.parent} cannot be made"
            if dataset.parent
            else f"The dataset {dataset.name} cannot be used"
        )
        super().__init__(f"{what}: {dataset.error.message}{again}")
        for at, one in enumerate(dataset.suggestions or ()):  # a traceback shows these
            options = ", ".join(f"{name}={value!r}" for name, value in one.options.items())
            self.add_note(f"dataset.suggestions[{at}] reads it as {one.class_count:,} classes, with {options}")
        self.dataset: Any = dataset  # a `traindock.Dataset`
        self.code = dataset.error.code
