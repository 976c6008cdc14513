"""The stored records. A field added later needs a default, so that older records still open."""

from .base import DEFAULT_PROJECT, Failure, Record, Request, StoredFile, now
from .comparisons import Comparison, Row
from .datasets import LAYOUTS, REPORT, Dataset, DatasetContents, DatasetStatus, DatasetWarning, IngestOptions, Upload
from .jobs import (
    BUNDLE,
    CHECKPOINT,
    FINAL,
    METRICS,
    PROFILE,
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
from .models import CONFIG, ENGINE_FILES, IR, ONNX, WEIGHTS, Model
from .results import (
    AccuracyChange,
    Agreement,
    Candidate,
    Measurement,
    Optimization,
    Point,
    ProfileSummary,
    Result,
    Trial,
)

__all__ = [
    "BUNDLE",
    "CHECKPOINT",
    "CONFIG",
    "DEFAULT_PROJECT",
    "ENGINE_FILES",
    "FINAL",
    "IR",
    "LAYOUTS",
    "METRICS",
    "ONNX",
    "PROFILE",
    "RECORD_TYPES",
    "REPORT",
    "WEIGHTS",
    "AccuracyChange",
    "Agreement",
    "Attempt",
    "Candidate",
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
    "Optimization",
    "Point",
    "ProfileSummary",
    "Record",
    "Request",
    "Result",
    "Row",
    "StoredFile",
    "Trial",
    "Try",
    "Upload",
    "Webhook",
    "metadata_list",
    "now",
]

RECORD_TYPES: dict[str, type[Record]] = {
    kind.noun: kind for kind in (Dataset, Upload, Job, Model, Comparison, Delivery, Key)
}
