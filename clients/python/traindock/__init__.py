"""The Python client for a Traindock service."""

from .client import Client
from .comparisons import Comparison
from .datasets import Dataset
from .errors import (
    ApiError,
    ChecksumMismatch,
    ComparisonFailed,
    Conflict,
    ConnectionFailed,
    DatasetFailed,
    InvalidRequest,
    JobCancelled,
    JobFailed,
    NotFound,
    TraindockError,
    Unauthorized,
    Unavailable,
    UploadInterrupted,
    UsageError,
    WaitTimeout,
)
from .jobs import Job

__all__ = [
    "ApiError",
    "ChecksumMismatch",
    "Client",
    "Comparison",
    "ComparisonFailed",
    "Conflict",
    "ConnectionFailed",
    "Dataset",
    "DatasetFailed",
    "InvalidRequest",
    "Job",
    "JobCancelled",
    "JobFailed",
    "NotFound",
    "TraindockError",
    "Unauthorized",
    "Unavailable",
    "UploadInterrupted",
    "UsageError",
    "WaitTimeout",
]
