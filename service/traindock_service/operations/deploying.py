"""Queueing jobs on finished models."""

from typing import Any

from traindock_core.entities import Model, Request, Upload
from traindock_core.errors import Invalid, TooLarge
from traindock_core.kinds import EvaluateSpec, ImportSpec, OptimizeSpec, ProfileSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.settings import GB
from traindock_core.store.backend import Backend

from . import jobs, uploads
from .jobs import JobView


def import_model(
    backend: Backend, request: Request | None, source: str, format: str | None, options: dict[str, Any], **job: Any
) -> JobView:
    pretrained = [name for name, backbone in BACKBONES.items() if backbone.weights and not backbone.repository]
    if upload := backend.records.find(Upload, source):
        uploads.require_complete(backend, upload)
        if upload.size > 3 * (limit := backend.settings.max_model_gb) * GB:  # it may hold one model in three forms
            raise TooLarge("limit_exceeded", f"The upload is too large for TRAINDOCK_MAX_MODEL_GB, {limit:g}.")
    elif source not in pretrained:
        message = f"source: {source!r} is not known. Allowed: an upload's id, or one of {', '.join(pretrained)}."
        raise Invalid("unknown_source", message, field="source")
    runtime = "openvino" if format == "openvino" else "torch"
    return jobs.submit(backend, request, spec=ImportSpec(model=source, runtime=runtime, **options), **job)


def evaluate(backend: Backend, request: Request | None, id: str, options: dict[str, Any], **job: Any) -> JobView:
    models = [backend.records.get(Model, id)]
    if against := options.get("against"):
        if not (other := backend.records.find(Model, against)):
            raise Invalid("unknown_model", f"against: There is no model {against!r}.", field="against")
        models.append(other)
    runtime = "openvino" if any(model.engine == "openvino" for model in models) else "torch"
    spec = EvaluateSpec(model=id, runtime=runtime, **_with_dataset(models[0], options))
    return jobs.submit(backend, request, spec=spec, **job)


def optimize(
    backend: Backend,
    request: Request | None,
    id: str,
    options: dict[str, Any],
    kind: type[OptimizeSpec] = OptimizeSpec,
    **job: Any,
) -> JobView:
    model = backend.records.get(Model, id)
    if model.precision == "int8" or (model.precision == "fp16" and model.parent):  # OpenVINO saves fp16 by default
        instead = f"Start from its parent, {model.parent}." if model.parent else "Start from its fp32 original."
        raise Invalid(
            "already_optimized", f"{id} is already in {model.precision}, and its losses would add up. {instead}"
        )
    return jobs.submit(backend, request, spec=kind(model=id, **_with_dataset(model, options)), **job)


def profile(backend: Backend, request: Request | None, id: str, options: dict[str, Any], **job: Any) -> JobView:
    model = backend.records.get(Model, id)
    return jobs.submit(backend, request, spec=ProfileSpec(model=id, precision=model.precision, **options), **job)


def _with_dataset(model: Model, options: dict[str, Any]) -> dict[str, Any]:
    if not (dataset := options.get("dataset") or model.dataset):
        message = f"dataset: {model.id} has none of its own. Give one with images of its classes."
        raise Invalid("invalid_request", message, field="dataset")
    return options | {"dataset": dataset}
