"""Contains all the data models used in inputs/outputs"""

from .accuracy_change import AccuracyChange
from .accuracy_change_figures import AccuracyChangeFigures
from .accuracy_change_parent_figures import AccuracyChangeParentFigures
from .advice import Advice
from .agreement import Agreement
from .artifact import Artifact
from .artifact_list import ArtifactList
from .attempt import Attempt
from .audit_entry import AuditEntry
from .audit_entry_list import AuditEntryList
from .audit_mention import AuditMention
from .backbone import Backbone
from .backbone_list import BackboneList
from .box_request import BoxRequest
from .box_sizes import BoxSizes
from .candidate import Candidate
from .capture_health import CaptureHealth
from .captured import Captured
from .changes import Changes
from .changes_renamed_classes import ChangesRenamedClasses
from .checkpoint import Checkpoint
from .choice import Choice
from .class_counts import ClassCounts
from .class_metrics import ClassMetrics
from .classification import Classification
from .classification_counts_type_0 import ClassificationCountsType0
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
from .curve_point import CurvePoint
from .dataset import Dataset
from .dataset_image import DatasetImage
from .dataset_image_list import DatasetImageList
from .dataset_import import DatasetImport
from .dataset_import_annotators import DatasetImportAnnotators
from .dataset_import_blank_rows import DatasetImportBlankRows
from .dataset_import_box_format import DatasetImportBoxFormat
from .dataset_import_box_frame import DatasetImportBoxFrame
from .dataset_import_label_separator import DatasetImportLabelSeparator
from .dataset_import_layout import DatasetImportLayout
from .dataset_import_stated_size import DatasetImportStatedSize
from .dataset_import_task import DatasetImportTask
from .dataset_import_uncertain import DatasetImportUncertain
from .dataset_list import DatasetList
from .dataset_options import DatasetOptions
from .dataset_read_with import DatasetReadWith
from .dataset_report import DatasetReport
from .dataset_splits import DatasetSplits
from .dataset_status import DatasetStatus
from .dataset_summary import DatasetSummary
from .dataset_warning import DatasetWarning
from .delivery import Delivery
from .delivery_list import DeliveryList
from .delivery_status import DeliveryStatus
from .delivery_try import DeliveryTry
from .device import Device
from .device_versions import DeviceVersions
from .device_wait import DeviceWait
from .diagnosis import Diagnosis
from .disagreement import Disagreement
from .distillation import Distillation
from .distribution import Distribution
from .doubtful_label import DoubtfulLabel
from .duplicate_file import DuplicateFile
from .duplicate_group import DuplicateGroup
from .edge import Edge
from .endpoint import Endpoint
from .endpoint_health import EndpointHealth
from .endpoint_list import EndpointList
from .endpoint_request import EndpointRequest
from .endpoint_webhook_request import EndpointWebhookRequest
from .endpoint_webhook_request_statuses_item import EndpointWebhookRequestStatusesItem
from .environment import Environment
from .environment_versions import EnvironmentVersions
from .epoch import Epoch
from .estimate import Estimate
from .estimate_list import EstimateList
from .estimate_plan import EstimatePlan
from .evaluate_request import EvaluateRequest
from .evaluate_request_metadata import EvaluateRequestMetadata
from .evaluate_request_split import EvaluateRequestSplit
from .evaluation import Evaluation
from .evaluation_figures import EvaluationFigures
from .event import Event
from .event_data import EventData
from .event_list import EventList
from .evidence import Evidence
from .explanation import Explanation
from .export_request import ExportRequest
from .export_request_format import ExportRequestFormat
from .export_request_metadata import ExportRequestMetadata
from .export_request_precision import ExportRequestPrecision
from .exported_file import ExportedFile
from .failure import Failure
from .feedback import Feedback
from .feedback_request import FeedbackRequest
from .field_error import FieldError
from .file_role import FileRole
from .get_comparison_table_format import GetComparisonTableFormat
from .get_dataset_annotations_response_200 import GetDatasetAnnotationsResponse200
from .grouping import Grouping
from .health import Health
from .inbox import Inbox
from .inbox_class import InboxClass
from .inbox_commit_request import InboxCommitRequest
from .inbox_descriptions import InboxDescriptions
from .inbox_group import InboxGroup
from .inbox_group_list import InboxGroupList
from .inbox_image import InboxImage
from .inbox_image_list import InboxImageList
from .inbox_images_request import InboxImagesRequest
from .inbox_images_request_metadata import InboxImagesRequestMetadata
from .inbox_labels_request import InboxLabelsRequest
from .inbox_labels_request_boxes import InboxLabelsRequestBoxes
from .inbox_labels_request_labels import InboxLabelsRequestLabels
from .inbox_list import InboxList
from .inbox_progress import InboxProgress
from .inbox_request import InboxRequest
from .inbox_request_descriptions import InboxRequestDescriptions
from .inbox_request_model import InboxRequestModel
from .inbox_request_task import InboxRequestTask
from .inbox_suggestions_request import InboxSuggestionsRequest
from .inbox_update_request import InboxUpdateRequest
from .inbox_update_request_descriptions import InboxUpdateRequestDescriptions
from .inbox_update_request_rename_classes import InboxUpdateRequestRenameClasses
from .inbox_update_request_task import InboxUpdateRequestTask
from .inbox_words_request import InboxWordsRequest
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
from .job_result_figures_type_0 import JobResultFiguresType0
from .job_spec import JobSpec
from .job_status import JobStatus
from .judged_box import JudgedBox
from .key import Key
from .key_list import KeyList
from .key_request import KeyRequest
from .key_request_role import KeyRequestRole
from .label_request import LabelRequest
from .label_request_metadata import LabelRequestMetadata
from .labelled_box import LabelledBox
from .line import Line
from .line_counts import LineCounts
from .line_request import LineRequest
from .line_request_metadata import LineRequestMetadata
from .line_scores import LineScores
from .list_dataset_images_split import ListDatasetImagesSplit
from .list_endpoint_traffic_by import ListEndpointTrafficBy
from .list_inbox_images_captured import ListInboxImagesCaptured
from .list_inbox_images_status import ListInboxImagesStatus
from .list_jobs_kind import ListJobsKind
from .list_jobs_status import ListJobsStatus
from .log import Log
from .metrics import Metrics
from .mistake import Mistake
from .model import Model
from .model_figures import ModelFigures
from .model_import import ModelImport
from .model_import_channels import ModelImportChannels
from .model_import_crop_mode import ModelImportCropMode
from .model_import_format import ModelImportFormat
from .model_import_interpolation import ModelImportInterpolation
from .model_import_metadata import ModelImportMetadata
from .model_import_outputs import ModelImportOutputs
from .model_list import ModelList
from .move import Move
from .move_list import MoveList
from .near_image import NearImage
from .new_key import NewKey
from .next_step import NextStep
from .node import Node
from .node_attributes import NodeAttributes
from .offer import Offer
from .offer_options import OfferOptions
from .optimization import Optimization
from .optimize_request import OptimizeRequest
from .optimize_request_engine import OptimizeRequestEngine
from .optimize_request_metadata import OptimizeRequestMetadata
from .optimize_request_precision import OptimizeRequestPrecision
from .overview import Overview
from .overview_list import OverviewList
from .part import Part
from .part_of_evidence import PartOfEvidence
from .peer import Peer
from .period import Period
from .period_classes import PeriodClasses
from .period_error_codes import PeriodErrorCodes
from .period_list import PeriodList
from .period_objects_per_image_type_0 import PeriodObjectsPerImageType0
from .phase import Phase
from .pixels import Pixels
from .point import Point
from .precision_share import PrecisionShare
from .predicted_box import PredictedBox
from .prediction import Prediction
from .preprocessing import Preprocessing
from .problem import Problem
from .profile import Profile
from .profile_request import ProfileRequest
from .profile_request_metadata import ProfileRequestMetadata
from .profile_row import ProfileRow
from .profile_row_list import ProfileRowList
from .profile_summary import ProfileSummary
from .progress import Progress
from .promote_request import PromoteRequest
from .promote_request_metadata import PromoteRequestMetadata
from .promote_request_split import PromoteRequestSplit
from .prune_request import PruneRequest
from .pruned_model import PrunedModel
from .pruning import Pruning
from .reading_request import ReadingRequest
from .reading_request_annotators import ReadingRequestAnnotators
from .reading_request_blank_rows import ReadingRequestBlankRows
from .reading_request_box_format import ReadingRequestBoxFormat
from .reading_request_box_frame import ReadingRequestBoxFrame
from .reading_request_label_separator import ReadingRequestLabelSeparator
from .reading_request_layout import ReadingRequestLayout
from .reading_request_stated_size import ReadingRequestStatedSize
from .reading_request_task import ReadingRequestTask
from .reading_request_uncertain import ReadingRequestUncertain
from .region import Region
from .rename_request import RenameRequest
from .retrain_request import RetrainRequest
from .retrain_request_augmentation import RetrainRequestAugmentation
from .retrain_request_class_weighting import RetrainRequestClassWeighting
from .retrain_request_head import RetrainRequestHead
from .retrain_request_metadata import RetrainRequestMetadata
from .retrain_request_optimizer import RetrainRequestOptimizer
from .retrain_request_precision import RetrainRequestPrecision
from .retrain_request_preset import RetrainRequestPreset
from .retrain_request_runtime import RetrainRequestRuntime
from .retrain_request_strategy import RetrainRequestStrategy
from .retry_request import RetryRequest
from .review_request import ReviewRequest
from .review_request_metadata import ReviewRequestMetadata
from .rollback_request import RollbackRequest
from .score import Score
from .screened import Screened
from .shadow_health import ShadowHealth
from .ship_request import ShipRequest
from .ship_request_metadata import ShipRequestMetadata
from .ship_request_precisions_item import ShipRequestPrecisionsItem
from .speed import Speed
from .spread import Spread
from .step_times import StepTimes
from .suggestion import Suggestion
from .suggestion_options import SuggestionOptions
from .suggestion_splits import SuggestionSplits
from .sweep import Sweep
from .sweep_best import SweepBest
from .sweep_list import SweepList
from .sweep_metadata import SweepMetadata
from .sweep_request import SweepRequest
from .sweep_request_augmentation import SweepRequestAugmentation
from .sweep_request_class_weighting import SweepRequestClassWeighting
from .sweep_request_head import SweepRequestHead
from .sweep_request_metadata import SweepRequestMetadata
from .sweep_request_optimizer import SweepRequestOptimizer
from .sweep_request_precision import SweepRequestPrecision
from .sweep_request_preset import SweepRequestPreset
from .sweep_request_runtime import SweepRequestRuntime
from .sweep_request_search import SweepRequestSearch
from .sweep_request_strategy import SweepRequestStrategy
from .sweep_search_type_0 import SweepSearchType0
from .sweep_status import SweepStatus
from .sweep_trial import SweepTrial
from .sweep_trial_options import SweepTrialOptions
from .time_spent import TimeSpent
from .timing import Timing
from .training_candidate import TrainingCandidate
from .trial import Trial
from .upload import Upload
from .upload_dataset_annotators import UploadDatasetAnnotators
from .upload_dataset_blank_rows import UploadDatasetBlankRows
from .upload_dataset_box_format import UploadDatasetBoxFormat
from .upload_dataset_box_frame import UploadDatasetBoxFrame
from .upload_dataset_label_separator import UploadDatasetLabelSeparator
from .upload_dataset_layout import UploadDatasetLayout
from .upload_dataset_stated_size import UploadDatasetStatedSize
from .upload_dataset_task import UploadDatasetTask
from .upload_dataset_uncertain import UploadDatasetUncertain
from .upload_request import UploadRequest
from .usage import Usage
from .usage_bytes_by_kind import UsageBytesByKind
from .usage_seconds_by_device import UsageSecondsByDevice
from .version_request import VersionRequest
from .version_request_boxes import VersionRequestBoxes
from .version_request_known_images import VersionRequestKnownImages
from .version_request_labels import VersionRequestLabels
from .version_request_rename_classes import VersionRequestRenameClasses
from .versus import Versus
from .webhook_request import WebhookRequest
from .webhook_request_statuses_item import WebhookRequestStatusesItem
from .worker import Worker
from .worker_inference_devices import WorkerInferenceDevices
from .worker_list import WorkerList
from .worse_class import WorseClass

__all__ = (
    "AccuracyChange",
    "AccuracyChangeFigures",
    "AccuracyChangeParentFigures",
    "Advice",
    "Agreement",
    "Artifact",
    "ArtifactList",
    "Attempt",
    "AuditEntry",
    "AuditEntryList",
    "AuditMention",
    "Backbone",
    "BackboneList",
    "BoxRequest",
    "BoxSizes",
    "Candidate",
    "Captured",
    "CaptureHealth",
    "Changes",
    "ChangesRenamedClasses",
    "Checkpoint",
    "Choice",
    "ClassCounts",
    "Classification",
    "ClassificationCountsType0",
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
    "CurvePoint",
    "Dataset",
    "DatasetImage",
    "DatasetImageList",
    "DatasetImport",
    "DatasetImportAnnotators",
    "DatasetImportBlankRows",
    "DatasetImportBoxFormat",
    "DatasetImportBoxFrame",
    "DatasetImportLabelSeparator",
    "DatasetImportLayout",
    "DatasetImportStatedSize",
    "DatasetImportTask",
    "DatasetImportUncertain",
    "DatasetList",
    "DatasetOptions",
    "DatasetReadWith",
    "DatasetReport",
    "DatasetSplits",
    "DatasetStatus",
    "DatasetSummary",
    "DatasetWarning",
    "Delivery",
    "DeliveryList",
    "DeliveryStatus",
    "DeliveryTry",
    "Device",
    "DeviceVersions",
    "DeviceWait",
    "Diagnosis",
    "Disagreement",
    "Distillation",
    "Distribution",
    "DoubtfulLabel",
    "DuplicateFile",
    "DuplicateGroup",
    "Edge",
    "Endpoint",
    "EndpointHealth",
    "EndpointList",
    "EndpointRequest",
    "EndpointWebhookRequest",
    "EndpointWebhookRequestStatusesItem",
    "Environment",
    "EnvironmentVersions",
    "Epoch",
    "Estimate",
    "EstimateList",
    "EstimatePlan",
    "EvaluateRequest",
    "EvaluateRequestMetadata",
    "EvaluateRequestSplit",
    "Evaluation",
    "EvaluationFigures",
    "Event",
    "EventData",
    "EventList",
    "Evidence",
    "Explanation",
    "ExportedFile",
    "ExportRequest",
    "ExportRequestFormat",
    "ExportRequestMetadata",
    "ExportRequestPrecision",
    "Failure",
    "Feedback",
    "FeedbackRequest",
    "FieldError",
    "FileRole",
    "GetComparisonTableFormat",
    "GetDatasetAnnotationsResponse200",
    "Grouping",
    "Health",
    "Inbox",
    "InboxClass",
    "InboxCommitRequest",
    "InboxDescriptions",
    "InboxGroup",
    "InboxGroupList",
    "InboxImage",
    "InboxImageList",
    "InboxImagesRequest",
    "InboxImagesRequestMetadata",
    "InboxLabelsRequest",
    "InboxLabelsRequestBoxes",
    "InboxLabelsRequestLabels",
    "InboxList",
    "InboxProgress",
    "InboxRequest",
    "InboxRequestDescriptions",
    "InboxRequestModel",
    "InboxRequestTask",
    "InboxSuggestionsRequest",
    "InboxUpdateRequest",
    "InboxUpdateRequestDescriptions",
    "InboxUpdateRequestRenameClasses",
    "InboxUpdateRequestTask",
    "InboxWordsRequest",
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
    "JobResultFiguresType0",
    "JobSpec",
    "JobStatus",
    "JudgedBox",
    "Key",
    "KeyList",
    "KeyRequest",
    "KeyRequestRole",
    "LabelledBox",
    "LabelRequest",
    "LabelRequestMetadata",
    "Line",
    "LineCounts",
    "LineRequest",
    "LineRequestMetadata",
    "LineScores",
    "ListDatasetImagesSplit",
    "ListEndpointTrafficBy",
    "ListInboxImagesCaptured",
    "ListInboxImagesStatus",
    "ListJobsKind",
    "ListJobsStatus",
    "Log",
    "Metrics",
    "Mistake",
    "Model",
    "ModelFigures",
    "ModelImport",
    "ModelImportChannels",
    "ModelImportCropMode",
    "ModelImportFormat",
    "ModelImportInterpolation",
    "ModelImportMetadata",
    "ModelImportOutputs",
    "ModelList",
    "Move",
    "MoveList",
    "NearImage",
    "NewKey",
    "NextStep",
    "Node",
    "NodeAttributes",
    "Offer",
    "OfferOptions",
    "Optimization",
    "OptimizeRequest",
    "OptimizeRequestEngine",
    "OptimizeRequestMetadata",
    "OptimizeRequestPrecision",
    "Overview",
    "OverviewList",
    "Part",
    "PartOfEvidence",
    "Peer",
    "Period",
    "PeriodClasses",
    "PeriodErrorCodes",
    "PeriodList",
    "PeriodObjectsPerImageType0",
    "Phase",
    "Pixels",
    "Point",
    "PrecisionShare",
    "PredictedBox",
    "Prediction",
    "Preprocessing",
    "Problem",
    "Profile",
    "ProfileRequest",
    "ProfileRequestMetadata",
    "ProfileRow",
    "ProfileRowList",
    "ProfileSummary",
    "Progress",
    "PromoteRequest",
    "PromoteRequestMetadata",
    "PromoteRequestSplit",
    "PrunedModel",
    "PruneRequest",
    "Pruning",
    "ReadingRequest",
    "ReadingRequestAnnotators",
    "ReadingRequestBlankRows",
    "ReadingRequestBoxFormat",
    "ReadingRequestBoxFrame",
    "ReadingRequestLabelSeparator",
    "ReadingRequestLayout",
    "ReadingRequestStatedSize",
    "ReadingRequestTask",
    "ReadingRequestUncertain",
    "Region",
    "RenameRequest",
    "RetrainRequest",
    "RetrainRequestAugmentation",
    "RetrainRequestClassWeighting",
    "RetrainRequestHead",
    "RetrainRequestMetadata",
    "RetrainRequestOptimizer",
    "RetrainRequestPrecision",
    "RetrainRequestPreset",
    "RetrainRequestRuntime",
    "RetrainRequestStrategy",
    "RetryRequest",
    "ReviewRequest",
    "ReviewRequestMetadata",
    "RollbackRequest",
    "Score",
    "Screened",
    "ShadowHealth",
    "ShipRequest",
    "ShipRequestMetadata",
    "ShipRequestPrecisionsItem",
    "Speed",
    "Spread",
    "StepTimes",
    "Suggestion",
    "SuggestionOptions",
    "SuggestionSplits",
    "Sweep",
    "SweepBest",
    "SweepList",
    "SweepMetadata",
    "SweepRequest",
    "SweepRequestAugmentation",
    "SweepRequestClassWeighting",
    "SweepRequestHead",
    "SweepRequestMetadata",
    "SweepRequestOptimizer",
    "SweepRequestPrecision",
    "SweepRequestPreset",
    "SweepRequestRuntime",
    "SweepRequestSearch",
    "SweepRequestStrategy",
    "SweepSearchType0",
    "SweepStatus",
    "SweepTrial",
    "SweepTrialOptions",
    "TimeSpent",
    "Timing",
    "TrainingCandidate",
    "Trial",
    "Upload",
    "UploadDatasetAnnotators",
    "UploadDatasetBlankRows",
    "UploadDatasetBoxFormat",
    "UploadDatasetBoxFrame",
    "UploadDatasetLabelSeparator",
    "UploadDatasetLayout",
    "UploadDatasetStatedSize",
    "UploadDatasetTask",
    "UploadDatasetUncertain",
    "UploadRequest",
    "Usage",
    "UsageBytesByKind",
    "UsageSecondsByDevice",
    "VersionRequest",
    "VersionRequestBoxes",
    "VersionRequestKnownImages",
    "VersionRequestLabels",
    "VersionRequestRenameClasses",
    "Versus",
    "WebhookRequest",
    "WebhookRequestStatusesItem",
    "Worker",
    "WorkerInferenceDevices",
    "WorkerList",
    "WorseClass",
)
