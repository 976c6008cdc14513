"""Queueing jobs on finished models."""

from dataclasses import replace
from typing import Any

from traindock_core import hub_names
from traindock_core.entities import EXPORT_FORMATS, Dataset, Job, Model, Request, Upload
from traindock_core.errors import Invalid, TooLarge
from traindock_core.kinds import EvaluateSpec, ExportSpec, ImportSpec, LabelSpec, OptimizeSpec, ProfileSpec
from traindock_core.kinds.deploy import runtime_for
from traindock_core.options import AUTO
from traindock_core.planning.backbones import BACKBONES
from traindock_core.settings import GB
from traindock_core.store.backend import Backend
from traindock_core.store.endpoints import require_sound_export
from traindock_core.tasks import TASKS

from . import datasets, jobs, uploads
from .jobs import JobView
from .predictions import require_boxes_for


def import_model(
    backend: Backend, request: Request | None, source: str, format: str | None, options: dict[str, Any], **job: Any
) -> JobView:
    pretrained = [name for name, backbone in BACKBONES.items() if backbone.weights and not backbone.repository]
    if source.startswith(hub_names.PREFIX):
        _require_allowed_owner(backend, hub_names.HubName.parse(source))
    elif options.get("file"):
        raise Invalid("invalid_request", "file: It is only for an hf-hub: source. Leave it out.", field="file")
    elif upload := backend.records.find(Upload, source):
        uploads.require_complete(backend, upload)
        if upload.size > 3 * (limit := backend.settings.max_model_gb) * GB:  # it may hold one model in three forms
            raise TooLarge("limit_exceeded", f"The upload is too large for TRAINDOCK_MAX_MODEL_GB, {limit:g}.")
    elif source not in pretrained:
        allowed = f"an upload's id, hf-hub:OWNER/NAME, or one of {', '.join(pretrained)}"
        message = f"source: {source!r} is not known. Allowed: {allowed}."
        raise Invalid("unknown_source", message, field="source")
    runtime = next((one.runtime for one in EXPORT_FORMATS.values() if one.name == format), "torch")
    return jobs.submit(backend, request, spec=ImportSpec(model=source, runtime=runtime, **options), **job)


def evaluate(backend: Backend, request: Request | None, id: str, options: dict[str, Any], **job: Any) -> JobView:
    models = [backend.records.get(Model, id)]
    if against := options.get("against"):
        if not (other := backend.records.find(Model, against)):
            raise Invalid("unknown_model", f"against: There is no model {against!r}.", field="against")
        models.append(other)
    spec = EvaluateSpec(model=id, runtime=runtime_for(*models), **with_dataset(models[0], options))
    _check_labels(backend, models[0], spec.dataset)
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
    require_sound_export(model)
    spec = kind(model=id, **with_dataset(model, options))
    _check_format(model, spec, "engine")
    _check_labels(backend, model, spec.dataset)
    return jobs.submit(backend, request, spec=spec, **job)


def export(backend: Backend, request: Request | None, id: str, options: dict[str, Any], **job: Any) -> JobView:
    """Queue a job that makes a file for a phone or a small board."""
    model = backend.records.get(Model, id)
    spec = ExportSpec(model=id, **options)
    if not spec.dataset and backend.records.find(Dataset, model.dataset or ""):
        spec = replace(spec, dataset=model.dataset)
    format, task = EXPORT_FORMATS[spec.format], TASKS[model.task]
    if task.verdicts or task.has_boxes:
        message = (
            f"The task {task.name} cannot be exported to {spec.format}. Its portable classifier.onnx runs on phones."
        )
        raise Invalid("unsupported_task", message)
    _check_format(model, spec, "format")
    if model.preprocessing.channels == "grey":
        raise Invalid(
            "invalid_request", f"format: {spec.format} needs a model that takes colour images.", field="format"
        )
    if not (spec.dataset and format.runs_on_workers):  # so nothing can hold it to the accuracy bound
        if format.runs_on_workers and spec.precision not in (AUTO, "fp32"):
            message = f"dataset: {id} has none, and {spec.precision} must be scored. Give one, or take fp32."
            raise Invalid("invalid_request", message, field="dataset")
        usual = "fp32" if format.runs_on_workers else format.precisions[0]
        spec = replace(spec, dataset=None, precision=usual if spec.precision == AUTO else spec.precision)
    return jobs.submit(backend, request, spec=spec, **job)


def label(backend: Backend, request: Request | None, id: str, options: dict[str, Any], **job: Any) -> JobView:
    """Queue a job that classifies each image of an upload, an S3 address or a dataset."""
    spec = LabelSpec(model=id, runtime=runtime_for(model := backend.records.get(Model, id)), **options)
    require_boxes_for(model, spec.min_probability)
    if bool(spec.source) == bool(spec.dataset):
        raise Invalid("invalid_request", "source: Give either a source or a dataset.", field="source")
    if spec.source and not backend.records.find_by_idempotency_key(Job, request):
        check_source(backend, spec.source)
    return jobs.submit(backend, request, spec=spec, **job)


def profile(backend: Backend, request: Request | None, id: str, options: dict[str, Any], **job: Any) -> JobView:
    model = backend.records.get(Model, id)
    return jobs.submit(backend, request, spec=ProfileSpec(model=id, precision=model.precision, **options), **job)


def check_source(backend: Backend, source: str) -> None:
    """Raise unless a job may read this upload or S3 address."""
    if source.startswith("s3://"):
        datasets.require_allowed(backend, source)
    elif upload := backend.records.find(Upload, source):
        uploads.require_complete(backend, upload)
    else:
        message = f"source: {source!r} is not known. Allowed: an upload's id, or an s3:// address."
        raise Invalid("unknown_source", message, field="source")


def _require_allowed_owner(backend: Backend, name: hub_names.HubName) -> None:
    owners = (backend.settings.hub_owners or "").lower().replace(",", " ").split()
    if not {"*", name.owner} & set(owners):
        allowed = f"Only the hub's models of {', '.join(owners)}" if owners else "No model on the hub"
        message = f"source: {allowed} may be imported. The operator can add {name.owner} to TRAINDOCK_HUB_OWNERS."
        raise Invalid("source_not_allowed", message, field="source")


def _check_labels(backend: Backend, model: Model, id: str | None) -> None:
    """Refuse a dataset with no boxes for a detector, and one with boxes for a model that gives an image one label."""
    dataset = backend.records.find(Dataset, id or "")
    if not dataset or dataset.status != "ready" or model.has_boxes == dataset.contents.has_boxes:
        return
    if model.has_boxes or not model.multi_label:
        gives, task = TASKS[model.task].answer_words, dataset.contents.task
        message = (
            f"dataset: Its task is {task}, and {model.id} gives an image {gives}. Give one of the task {model.task}."
        )
        raise Invalid("label_kind_mismatch", message, field="dataset")


def _check_format(model: Model, spec: OptimizeSpec, field: str) -> None:
    format = EXPORT_FORMATS[spec.engine]
    if not model.files_named(*format.made_from):
        instead = f" Start from its parent, {model.parent}." if model.parent else ""
        message = f"{field}: {model.id} has no {' or '.join(format.made_from)}.{instead}"
        raise Invalid("invalid_request", message, field=field)
    if spec.precision not in (AUTO, *format.precisions):
        message = f"precision: With {spec.engine}, it is {' or '.join(format.precisions)}."
        raise Invalid("invalid_request", message, field="precision")
    if format.is_cpu_only and spec.inference_device != "CPU":
        raise Invalid("invalid_request", f"inference_device: With {spec.engine}, it is CPU.", field="inference_device")


def with_dataset(model: Model, options: dict[str, Any]) -> dict[str, Any]:
    """Return the options with a dataset, which by default is the model's own."""
    if not (dataset := options.get("dataset") or model.dataset):
        message = f"dataset: {model.id} has none of its own. Give one with images of its classes."
        raise Invalid("invalid_request", message, field="dataset")
    return options | {"dataset": dataset}
