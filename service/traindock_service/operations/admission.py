"""What is checked before any job is queued."""

from dataclasses import replace

from traindock_core.class_names import ClassNames
from traindock_core.entities import Dataset, Inbox, Job, Model
from traindock_core.entities.spec import TEAM_KINDS
from traindock_core.errors import Invalid, TooMany
from traindock_core.kinds import TrainSpec
from traindock_core.options import AUTO
from traindock_core.planning.backbones import BACKBONES, Backbone, backbone_of, describe_backbone, is_allowed
from traindock_core.planning.distillation import positions_in_teacher
from traindock_core.planning.inspection import require_gradient_steps, spec_for_task
from traindock_core.planning.planner import PLAIN, validate_options
from traindock_core.store.backend import Backend
from traindock_core.tasks import CLASSIFICATION, TASKS
from traindock_core.wording import some_of


def check_training(backend: Backend, spec: TrainSpec) -> Backbone:
    """All but the dataset, which is checked last so that a client can have the rest judged before it uploads."""
    patterns = backend.settings.backbones
    is_backbone = spec.model in BACKBONES or is_allowed(spec.model, patterns)
    model = None if is_backbone else backend.records.find(Model, spec.model)
    if not is_backbone and model is None:
        allowed = (
            f"{', '.join(BACKBONES)}, a model's id, or one of timm's in TRAINDOCK_BACKBONES ({patterns or 'not set'})"
        )
        message = f"model: There is no model {spec.model!r}. Allowed: {allowed}."
        raise Invalid("unknown_model", message, field="model")
    if spec.cache_features and (
        spec.strategy == "full" or spec.preset == "plain" or spec.augmentation not in (AUTO, "none")
    ):
        message = "cache_features: It cannot be true with strategy full, preset plain or any augmentation."
        raise Invalid("cannot_cache", message, field="cache_features")
    if spec.try_candidates and spec.time_budget_seconds:
        message = "try_candidates: It cannot be true with time_budget_seconds, which is spent on one plan."
        raise Invalid("invalid_request", message, field="try_candidates")
    if spec.device_count > 1:
        _check_device_count(spec)
    _check_teacher(backend, spec)
    if model and not (model.backbone and model.has_weights):
        instead = (
            f"Train a new detector from its backbone, {model.backbone}."
            if model.has_boxes
            else f"Start from its parent, {model.parent}."
            if model.origin == "optimized"
            else "Only a listed backbone's safetensors can."
        )
        raise Invalid("model_not_trainable", f"model: {model.id} cannot be trained further. {instead}", field="model")
    backbone = backbone_of(model) if model else describe_backbone(spec.model)
    validate_options(spec, backbone)
    return backbone


def check_dataset(backend: Backend, id: str) -> Dataset:
    dataset = backend.records.find(Dataset, id)
    if dataset is None:
        message = f"dataset: There is no dataset {id!r}. If it was deleted, give another. An upload returns its id."
        raise Invalid("unknown_dataset", message, field="dataset")
    if dataset.error:
        raise Invalid("dataset_failed", f"dataset: {dataset.id} failed: {dataset.error.message}", field="dataset")
    return dataset


def fitted_to_task(spec: TrainSpec, dataset: Dataset) -> TrainSpec:
    """Check the options against the dataset's task, and choose its network. Until that is read, the worker does."""
    if dataset.status != "ready":
        return spec
    spec = spec_for_task(TASKS[dataset.contents.task], spec)
    if spec.normal_class and not ClassNames(classes := dataset.contents.classes).find(spec.normal_class):
        message = f"normal_class: The dataset has no class {spec.normal_class!r}. It has: {some_of(classes, 20)}."
        raise Invalid("unknown_label", message, field="normal_class")
    return spec


def fitted_to_teacher(backend: Backend, spec: TrainSpec) -> TrainSpec:
    """Check a student's classes where no renaming can be in play. Give it its dataset's newest inbox by default."""
    if not spec.teacher:
        return spec
    teacher, dataset = backend.records.get(Model, spec.teacher), check_dataset(backend, spec.dataset)
    line = dataset.files_owner
    if dataset.status == "ready" and line != (teacher.first_version or teacher.dataset):
        positions_in_teacher(teacher, teacher.classes, TASKS[dataset.contents.task], dataset.contents.classes)
    if spec.inbox or spec.unlabelled_images == 0:
        return spec
    return replace(spec, inbox=max(backend.records.ids(Inbox, f"line:{line}"), default=None))


def require_trainable(dataset: Dataset, what: str, *, takes_boxes: bool = False) -> None:
    """Raise `Invalid` if a dataset is known to be of a task that this work does not cover."""
    name = dataset.contents.task if dataset.status == "ready" else dataset.options.task or CLASSIFICATION.name
    require_gradient_steps(TASKS[name], what, takes_boxes=takes_boxes)


def check_room(backend: Backend) -> None:
    waiting = backend.records.count(Job, "queued") + backend.records.count(Job, "paused")
    if waiting >= (most := backend.settings.max_queued_jobs):
        raise TooMany(
            "queue_full", f"This project has {most:,} jobs queued or paused, which is TRAINDOCK_MAX_QUEUED_JOBS."
        )


def _check_teacher(backend: Backend, spec: TrainSpec) -> None:
    records = backend.records
    obstacles = (
        ("teacher", spec.teacher and not records.find(Model, spec.teacher), f"There is no model {spec.teacher!r}"),
        ("inbox", spec.inbox and not records.find(Inbox, spec.inbox), f"There is no inbox {spec.inbox!r}"),
        ("teacher", not spec.teacher and (spec.inbox or spec.unlabelled_images), "Unlabelled photos need one"),
        ("try_candidates", spec.teacher and spec.try_candidates, "It cannot be true with a teacher"),
    )
    for field, applies, words in obstacles:
        if applies:
            raise Invalid("invalid_request", f"{field}: {words}.", field=field)


def _check_device_count(spec: TrainSpec) -> None:
    kind = spec.device.partition(":")[0]
    batch_size = spec.batch_size or (PLAIN["batch_size"] if spec.preset == "plain" else None)
    obstacles = {
        f"the device {spec.device} is one worker. Give a kind, cpu or cuda": kind == "worker",
        f"devices of the kind {kind} cannot train together. Only cpu and cuda can": kind not in (AUTO, *TEAM_KINDS),
        f"the runtime {spec.runtime} trains on one device. Use torch": spec.runtime != "torch",
        "time_budget_seconds is fitted to one device. Give epochs instead": spec.time_budget_seconds,
        "try_candidates trains on one device. A sweep can try several plans instead": spec.try_candidates,
        f"a batch of {batch_size} leaves each under 2 images. Set batch_size to {2 * spec.device_count} or more": (
            batch_size and batch_size < 2 * spec.device_count
        ),
    }
    if cause := next((words for words, applies in obstacles.items() if applies), None):
        raise Invalid(
            "cannot_distribute", f"device_count: It cannot be {spec.device_count}, as {cause}.", field="device_count"
        )
