"""The requests that make jobs. Their options are declared with each kind of job, in `traindock_core.kinds`."""

import json
from typing import Any

from marshmallow import Schema, ValidationError, fields

from traindock_core.entities import Handling
from traindock_core.entities.spec import Spec
from traindock_core.kinds import (
    EvaluateSpec,
    ExportSpec,
    ImportSpec,
    LabelSpec,
    LineSpec,
    OptimizeSpec,
    ProfileSpec,
    PromoteSpec,
    ReviewSpec,
    ShipSpec,
    TrainSpec,
)

from .derived import option_fields
from .inputs import Input, choice, text
from .webhooks import WebhookRequestSchema

_METADATA_BYTES = 16_384


def _check_metadata(metadata: dict[str, Any]) -> None:
    try:
        size = len(json.dumps(metadata, allow_nan=False))
    except ValueError:
        raise ValidationError("A number in it is too large.") from None
    if size > _METADATA_BYTES:
        raise ValidationError(f"It is {size} bytes of JSON. Allowed: up to {_METADATA_BYTES}.")


def job_request(name: str, kind: type[Spec], *without: str, with_defaults: bool = True, **more: Any) -> type[Schema]:
    """Return the schema of a request for one kind of job. `more` has the fields that are not in its spec."""
    common = {
        "metadata": fields.Dict(
            validate=_check_metadata, metadata={"description": "Any JSON object, returned as given."}
        ),
        "webhook": fields.Nested(
            WebhookRequestSchema, metadata={"description": "A `url` to tell when the job ends, and a `secret`."}
        ),
    }
    own = {
        option: field
        for option, field in option_fields(kind, with_defaults=with_defaults).items()
        if option not in without
    }
    return Input.from_dict(more | own | option_fields(Handling) | common, name=f"{name}Schema")


JobRequestSchema = job_request("JobRequest", TrainSpec)
RetrainRequestSchema = job_request("RetrainRequest", TrainSpec, "dataset", "endpoint", with_defaults=False)
RetryRequestSchema = Input.from_dict(
    option_fields(TrainSpec, "device", "learning_rate") | option_fields(Handling), name="RetryRequestSchema"
)
EvaluateRequestSchema = job_request("EvaluateRequest", EvaluateSpec)
ExportRequestSchema = job_request("ExportRequest", ExportSpec)
LabelRequestSchema = job_request("LabelRequest", LabelSpec)
LineRequestSchema = job_request("LineRequest", LineSpec)
PromoteRequestSchema = job_request("PromoteRequest", PromoteSpec)
OptimizeRequestSchema = job_request("OptimizeRequest", OptimizeSpec)
ProfileRequestSchema = job_request("ProfileRequest", ProfileSpec)
ReviewRequestSchema = job_request("ReviewRequest", ReviewSpec)
ShipRequestSchema = job_request("ShipRequest", ShipSpec)
ModelImportSchema = job_request(
    "ModelImport",
    ImportSpec,
    source=text(
        "An upload's id, hf-hub:OWNER/NAME with or without @REVISION, or a backbone's name for its ImageNet model.",
        required=True,
    ),
    format=choice(("onnx", "openvino", "safetensors"), "With openvino, the job waits for a worker that has OpenVINO."),
)
