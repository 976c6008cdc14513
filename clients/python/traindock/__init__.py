"""The Python client for a Traindock service."""

from typing import TYPE_CHECKING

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
    SweepFailed,
    TraindockError,
    Unauthorized,
    Unavailable,
    UploadInterrupted,
    UsageError,
    WaitTimeout,
)
from .generated.models import Endpoint, EndpointHealth, Feedback, Inbox, InboxImage, Model, Overview
from .jobs import Job
from .predictions import Predictions
from .sweeps import Sweep

if TYPE_CHECKING:
    from .generated.async_types import AsyncClient, AsyncComparison, AsyncDataset, AsyncJob, AsyncSweep
else:
    from .async_client import AsyncClient, AsyncComparison, AsyncDataset, AsyncJob, AsyncSweep

__version__ = "0.3.0"

__all__ = [
    "ApiError",
    "AsyncClient",
    "AsyncComparison",
    "AsyncDataset",
    "AsyncJob",
    "AsyncSweep",
    "ChecksumMismatch",
    "Client",
    "Comparison",
    "ComparisonFailed",
    "Conflict",
    "ConnectionFailed",
    "Dataset",
    "DatasetFailed",
    "Endpoint",
    "EndpointHealth",
    "Feedback",
    "Inbox",
    "InboxImage",
    "InvalidRequest",
    "Job",
    "JobCancelled",
    "JobFailed",
    "Model",
    "NotFound",
    "Overview",
    "Predictions",
    "Sweep",
    "SweepFailed",
    "TraindockError",
    "Unauthorized",
    "Unavailable",
    "UploadInterrupted",
    "UsageError",
    "WaitTimeout",
]
