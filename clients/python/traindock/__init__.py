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
from .generated.models import Model
from .jobs import Job

__version__ = "0.1.0"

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
    "Model",
    "NotFound",
    "TraindockError",
    "Unauthorized",
    "Unavailable",
    "UploadInterrupted",
    "UsageError",
    "WaitTimeout",
]
