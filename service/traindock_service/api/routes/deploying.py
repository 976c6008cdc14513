from typing import Any

from traindock_core.entities.lines import LineScores
from traindock_core.entities.profiles import Profile
from traindock_core.kinds import ShipSpec
from traindock_core.store.records import Page

from ...operations import deploying, lines, profiles
from ...operations.jobs import JobView
from ..context import EXAMPLE_DATASET, Blueprint, backend
from ..idempotency import this_request
from ..job_options import take_job_fields
from ..schemas.derived import schema_of
from ..schemas.job_request import (
    EvaluateRequestSchema,
    ExportRequestSchema,
    LabelRequestSchema,
    LineRequestSchema,
    ModelImportSchema,
    OptimizeRequestSchema,
    ProfileRequestSchema,
    ShipRequestSchema,
)
from ..schemas.jobs import JobSchema
from ..schemas.paging import list_of
from ..schemas.profiles import ProfileQuery, ProfileRowSchema

routes = Blueprint("deploying", __name__, url_prefix="/v1", description="Jobs on finished models.")


@routes.operation("POST", "/models", "import_model", JobSchema, 202)
@routes.body(ModelImportSchema, example={"source": "resnet18"})
def import_model(source: str, format: str | None = None, **options: Any) -> JobView:
    """Bring a model from an upload or the hub, or a backbone's ImageNet one. The job's `result.model` names it."""
    return deploying.import_model(backend(), this_request(), source, format, options, **take_job_fields(options))


@routes.operation("POST", "/models/<id>/evaluate", "evaluate_model", JobSchema, 202)
@routes.body(EvaluateRequestSchema, example={"split": "validation"}, required=False)
def evaluate(id: str, **options: Any) -> JobView:
    """Measure a model's accuracy on a dataset, alone or against another model. The job's metrics have the report."""
    return deploying.evaluate(backend(), this_request(), id, options, **take_job_fields(options))


@routes.operation("POST", "/models/<id>/label", "label_images", JobSchema, 202)
@routes.body(LabelRequestSchema, example={"dataset": EXAMPLE_DATASET})
def label(id: str, **options: Any) -> JobView:
    """Classify many images on a worker. The job's artifacts are predictions.csv and .xlsx, and unreadable.csv."""
    return deploying.label(backend(), this_request(), id, options, **take_job_fields(options))


@routes.operation("GET", "/models/<id>/line", "get_model_line", schema_of(LineScores))
def line(id: str) -> LineScores:
    """Get a model's line between good parts and the rest, with the scores of both, to choose another line by."""
    return lines.scores(backend(), id)


@routes.operation("POST", "/models/<id>/line", "move_model_line", JobSchema, 202)
@routes.body(LineRequestSchema, example={"miss_cost": 50})
def move_line(id: str, **options: Any) -> JobView:
    """Make a copy of a model with its line elsewhere, without training. The job's `result.model` names it."""
    return lines.move(backend(), this_request(), id, options, **take_job_fields(options))


@routes.operation("POST", "/models/<id>/optimize", "optimize_model", JobSchema, 202)
@routes.body(OptimizeRequestSchema, example={"precision": "int8", "max_accuracy_drop": 0.01}, required=False)
def optimize(id: str, **options: Any) -> JobView:
    """Export a model to OpenVINO or ONNX within an accuracy bound. The job's `result.model` names it."""
    return deploying.optimize(backend(), this_request(), id, options, **take_job_fields(options))


@routes.operation("POST", "/models/<id>/export", "export_model", JobSchema, 202)
@routes.body(ExportRequestSchema, example={"format": "litert"})
def export(id: str, **options: Any) -> JobView:
    """Make a file for a phone or a small board. The job's artifact is model.tflite or model.mlpackage.zip."""
    return deploying.export(backend(), this_request(), id, options, **take_job_fields(options))


@routes.operation("POST", "/models/<id>/profile", "profile_model", JobSchema, 202)
@routes.body(ProfileRequestSchema, example={"batch_sizes": [1, 8]}, required=False)
def profile(id: str, **options: Any) -> JobView:
    """Measure a model's speed on OpenVINO, over batch sizes and streams and layer by layer."""
    return deploying.profile(backend(), this_request(), id, options, **take_job_fields(options))


@routes.operation("POST", "/models/<id>/ship", "ship_model", JobSchema, 202)
@routes.body(ShipRequestSchema, example={"max_latency_ms": 100}, required=False)
def ship(id: str, **options: Any) -> JobView:
    """Choose the best precision, batch and streams within both bounds. The job's artifacts include bundle.zip."""
    return deploying.optimize(backend(), this_request(), id, options, ShipSpec, **take_job_fields(options))


@routes.operation("GET", "/profiles", "list_profiles", list_of(ProfileRowSchema), query=ProfileQuery)
def side_by_side(id: list[str]) -> Page[profiles.ProfileRow]:
    """Set profiles side by side."""
    return Page(profiles.side_by_side(backend(), id), has_more=False)


@routes.operation("GET", "/profiles/<id>", "get_profile", schema_of(Profile))
def get_profile(id: str) -> dict[str, Any]:
    """Get the whole profile of a profile or ship job, by the job's id."""
    return profiles.get(backend(), id)
