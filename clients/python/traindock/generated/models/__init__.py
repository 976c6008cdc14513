"""Contains all the data models used in inputs/outputs"""

from .artifact import Artifact
from .artifact_list import ArtifactList
from .attempt import Attempt
from .backbone import Backbone
from .backbone_list import BackboneList
from .checkpoint import Checkpoint
from .choice import Choice
from .class_counts import ClassCounts
from .class_metrics import ClassMetrics
from .comparison import Comparison
from .comparison_list import ComparisonList
from .comparison_request import ComparisonRequest
from .comparison_request_precisions_item import ComparisonRequestPrecisionsItem
from .comparison_request_preset import ComparisonRequestPreset
from .comparison_request_runtimes_item import ComparisonRequestRuntimesItem
from .comparison_request_strategy import ComparisonRequestStrategy
from .comparison_row import ComparisonRow
from .comparison_row_status import ComparisonRowStatus
from .comparison_status import ComparisonStatus
from .dataset import Dataset
from .dataset_import import DatasetImport
from .dataset_import_box_frame import DatasetImportBoxFrame
from .dataset_import_layout import DatasetImportLayout
from .dataset_list import DatasetList
from .dataset_report import DatasetReport
from .dataset_splits import DatasetSplits
from .dataset_status import DatasetStatus
from .dataset_warning import DatasetWarning
from .delivery import Delivery
from .delivery_list import DeliveryList
from .delivery_status import DeliveryStatus
from .delivery_try import DeliveryTry
from .device import Device
from .device_versions import DeviceVersions
from .doubtful_label import DoubtfulLabel
from .duplicate_file import DuplicateFile
from .duplicate_group import DuplicateGroup
from .environment import Environment
from .environment_versions import EnvironmentVersions
from .epoch import Epoch
from .evaluation import Evaluation
from .event import Event
from .event_data import EventData
from .event_list import EventList
from .failure import Failure
from .field_error import FieldError
from .get_comparison_table_format import GetComparisonTableFormat
from .health import Health
from .job import Job
from .job_list import JobList
from .job_metadata import JobMetadata
from .job_plan_type_0 import JobPlanType0
from .job_request import JobRequest
from .job_request_augmentation import JobRequestAugmentation
from .job_request_class_weighting import JobRequestClassWeighting
from .job_request_head import JobRequestHead
from .job_request_metadata import JobRequestMetadata
from .job_request_optimizer import JobRequestOptimizer
from .job_request_precision import JobRequestPrecision
from .job_request_preset import JobRequestPreset
from .job_request_runtime import JobRequestRuntime
from .job_request_strategy import JobRequestStrategy
from .job_result import JobResult
from .job_spec import JobSpec
from .job_status import JobStatus
from .list_jobs_kind import ListJobsKind
from .list_jobs_status import ListJobsStatus
from .log import Log
from .metrics import Metrics
from .mistake import Mistake
from .model import Model
from .model_list import ModelList
from .part import Part
from .phase import Phase
from .pixels import Pixels
from .problem import Problem
from .progress import Progress
from .retry_request import RetryRequest
from .speed import Speed
from .spread import Spread
from .step_times import StepTimes
from .timing import Timing
from .upload import Upload
from .upload_request import UploadRequest
from .webhook_request import WebhookRequest
from .webhook_request_statuses_item import WebhookRequestStatusesItem
from .worker import Worker
from .worker_list import WorkerList

__all__ = (
    "Artifact",
    "ArtifactList",
    "Attempt",
    "Backbone",
    "BackboneList",
    "Checkpoint",
    "Choice",
    "ClassCounts",
    "ClassMetrics",
    "Comparison",
    "ComparisonList",
    "ComparisonRequest",
    "ComparisonRequestPrecisionsItem",
    "ComparisonRequestPreset",
    "ComparisonRequestRuntimesItem",
    "ComparisonRequestStrategy",
    "ComparisonRow",
    "ComparisonRowStatus",
    "ComparisonStatus",
    "Dataset",
    "DatasetImport",
    "DatasetImportBoxFrame",
    "DatasetImportLayout",
    "DatasetList",
    "DatasetReport",
    "DatasetSplits",
    "DatasetStatus",
    "DatasetWarning",
    "Delivery",
    "DeliveryList",
    "DeliveryStatus",
    "DeliveryTry",
    "Device",
    "DeviceVersions",
    "DoubtfulLabel",
    "DuplicateFile",
    "DuplicateGroup",
    "Environment",
    "EnvironmentVersions",
    "Epoch",
    "Evaluation",
    "Event",
    "EventData",
    "EventList",
    "Failure",
    "FieldError",
    "GetComparisonTableFormat",
    "Health",
    "Job",
    "JobList",
    "JobMetadata",
    "JobPlanType0",
    "JobRequest",
    "JobRequestAugmentation",
    "JobRequestClassWeighting",
    "JobRequestHead",
    "JobRequestMetadata",
    "JobRequestOptimizer",
    "JobRequestPrecision",
    "JobRequestPreset",
    "JobRequestRuntime",
    "JobRequestStrategy",
    "JobResult",
    "JobSpec",
    "JobStatus",
    "ListJobsKind",
    "ListJobsStatus",
    "Log",
    "Metrics",
    "Mistake",
    "Model",
    "ModelList",
    "Part",
    "Phase",
    "Pixels",
    "Problem",
    "Progress",
    "RetryRequest",
    "Speed",
    "Spread",
    "StepTimes",
    "Timing",
    "Upload",
    "UploadRequest",
    "WebhookRequest",
    "WebhookRequestStatusesItem",
    "Worker",
    "WorkerList",
)
