"""Define the stored records. A field that is added later needs a default, so that older records can be read."""

# Every import here is an export.
# mypy: implicit-reexport
# ruff: noqa: F401

from .accounts import Actor, AuditEntry, DeviceTime
from .adapters import AdapterRecord
from .base import DEFAULT_PROJECT, Failure, Record, Request, StoredFile, now
from .comparisons import Comparison, Row
from .datasets import (
    REPORT,
    Change,
    Changes,
    Dataset,
    DatasetContents,
    DatasetStatus,
    DatasetWarning,
    FileRole,
    Grouping,
    ImagePool,
    Suggestion,
    Upload,
)
from .endpoints import Endpoint, Evidence, Move
from .export_formats import EXPORT_FORMATS, IR, MLPACKAGE, ONNX, TFLITE, WEIGHTS
from .inboxes import Inbox, InboxChange
from .ingest_options import LAYOUTS, IngestOptions
from .jobs import (
    BUNDLE,
    CHECKPOINT,
    FINAL,
    METRICS,
    PREDICTIONS,
    PROFILE,
    REVIEW,
    UNREADABLE,
    Attempt,
    Checkpoint,
    Delivery,
    Environment,
    Handling,
    Job,
    JobStatus,
    Peer,
    Try,
    Webhook,
    metadata_index,
)
from .keys import Key
from .models import CLASSIFIER, CONFIG, LINE, REFERENCES, SEEN, Model
from .results import (
    AccuracyChange,
    Advice,
    Agreement,
    Diagnosis,
    Measurement,
    Optimization,
    Point,
    ProfileSummary,
    Result,
    TimeSpent,
    TriedRecipe,
    WeighedPrecision,
)
from .scores import Score
from .sweeps import Sweep

RECORD_TYPES: dict[str, type[Record]] = {
    kind.noun: kind
    for kind in (
        Dataset,
        ImagePool,
        Upload,
        Job,
        Model,
        Comparison,
        Delivery,
        Key,
        Endpoint,
        Move,
        AuditEntry,
        DeviceTime,
        Sweep,
        AdapterRecord,
        Inbox,
        InboxChange,
    )
}
