"""The stored records. A field added later needs a default, so that older records still open."""

from .base import DEFAULT_PROJECT, Failure, Record, Request, StoredFile, now
from .comparisons import Comparison, Row
from .datasets import LAYOUTS, REPORT, Dataset, DatasetContents, DatasetStatus, DatasetWarning, IngestOptions, Upload
from .jobs import (
    CHECKPOINT,
    FINAL,
    Attempt,
    Checkpoint,
    Delivery,
    Environment,
    Handling,
    Job,
    JobStatus,
    Try,
    Webhook,
    metadata_list,
)
from .keys import Key
from .models import CONFIG, ONNX, WEIGHTS, Model
from .results import Measurement, Result

__all__ = [
    "CHECKPOINT",
    "CONFIG",
    "DEFAULT_PROJECT",
    "FINAL",
    "LAYOUTS",
    "ONNX",
    "RECORD_TYPES",
    "REPORT",
    "WEIGHTS",
    "Attempt",
    "Checkpoint",
    "Comparison",
    "Dataset",
    "DatasetContents",
    "DatasetStatus",
    "DatasetWarning",
    "Delivery",
    "Environment",
    "Failure",
    "Handling",
    "IngestOptions",
    "Job",
    "JobStatus",
    "Key",
    "Measurement",
    "Model",
    "Record",
    "Request",
    "Result",
    "Row",
    "StoredFile",
    "Try",
    "Upload",
    "Webhook",
    "metadata_list",
    "now",
]

RECORD_TYPES: dict[str, type[Record]] = {
    kind.noun: kind for kind in (Dataset, Upload, Job, Model, Comparison, Delivery, Key)
}
