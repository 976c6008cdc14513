"""The Python client for a Traindock service."""

from .client import Client
from .datasets import Dataset
from .errors import (
    ApiError,
    ChecksumMismatch,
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
