"""Commit an endpoint's inbox, train on the result, and promote the model if it is better."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any

from traindock_core.entities import FINAL, Actor, Dataset, Endpoint, Failure, Inbox, Job, Model, Request
from traindock_core.errors import Conflict, Invalid, TooMany
from traindock_core.kinds import TrainSpec
from traindock_core.store.backend import Backend

from ..inboxes.committing import commit
from ..inboxes.following import follow_dataset, latest_dataset
from ..inboxes.opening import opened
from ..operations import admission, jobs
from ..operations.jobs import JobView
from .attaching import is_of_adapter, is_of_later_upload, prepare_inbox, require_inbox

_FEWEST_OF_A_NEW_CLASS = 5  # for the rule to take a name for a class


def retrain(backend: Backend, request: Request | None, endpoint: Endpoint, spec: TrainSpec, **job: Any) -> JobView:
    """Queue the training. Its `result.promotion` is the job that may then move the endpoint."""
    if not backend.records.find_by_idempotency_key(Job, request):
        if running := _unfinished_job(backend, endpoint):
            raise Conflict(
                "retraining_in_progress", f"{endpoint.name} is being retrained, by {running}. Wait for that."
            )
        admission.check_training(backend, spec)
        admission.check_room(backend)
        spec = replace(spec, dataset=_dataset_to_train_on(backend, request, endpoint).id)
    view = jobs.submit(backend, request, spec=replace(spec, endpoint=endpoint.name, endpoint_id=endpoint.id), **job)
    backend.records.update(
        Endpoint, endpoint.id, lambda old: replace(old, retraining=view.job.id, retraining_error=None)
    )
    return view


def recipe_of(backend: Backend, endpoint: Endpoint) -> TrainSpec:
    """Return the options that trained the live model or the one that it is a copy of, with the live model's line."""
    live = model = backend.records.get(Model, endpoint.model)
    while not (spec := _training_of(backend, model)) and (parent := backend.records.find(Model, model.parent or "")):
        model = parent
    if not spec or model.preprocessing != live.preprocessing:
        size = live.preprocessing.image_size if live.backbone and not live.preprocessing.width else None
        spec = TrainSpec(dataset="", model=live.backbone or TrainSpec.model, image_size=size)
    if spec.model.startswith(f"{Model.id_prefix}_") and not backend.records.find(Model, spec.model):
        spec = replace(spec, model=str(live.backbone))
    if line := live.line:
        # Another model's scores are not this one's, so a line that was set by hand keeps its rate of false alarms.
        by_hand = (
            min(max(line.validation.false_alarm_rate or 0, 1 / (line.validation.good + 1)), 0.5)
            if line.threshold
            else None
        )
        rate = None if line.miss_cost else line.false_alarm_rate or by_hand
        spec = replace(spec, normal_class=line.normal_class, miss_cost=line.miss_cost, false_alarm_rate=rate)
    # An old teacher would repeat the mistakes that the new labels correct.
    return replace(spec, allow_missing_classes=False, teacher=None, inbox=None, unlabelled_images=None)


def _training_of(backend: Backend, model: Model) -> TrainSpec | None:
    job = None if model.trained_with else backend.records.find(Job, model.job)  # an older model has no copy
    if not isinstance(spec := job.spec if job else model.trained_with, TrainSpec):
        return None
    return TrainSpec(**{one.name: getattr(spec, one.name) for one in fields(TrainSpec) if one.name != "kind"})


def count_new_labels(backend: Backend, inbox_id: str) -> int:
    """Return how many labels the next commit will give to the dataset."""
    with opened(backend, inbox_id) as current:
        return sum(one.has_new_label for one in current.contents.images.values())


def follow_rule(backend: Backend, endpoint: Endpoint) -> None:
    """Retrain if the inbox has enough new labels. After a failure, it takes as many more."""
    if not (endpoint.inbox and endpoint.retrain_after) or _unfinished_job(backend, endpoint):
        return
    inbox, count = backend.records.get(Inbox, endpoint.inbox), count_new_labels(backend, endpoint.inbox)
    tried = endpoint.labels_tried if inbox.dataset == endpoint.dataset_tried else 0
    if inbox.committing or count < tried + endpoint.retrain_after:
        return
    own = backend.for_project(endpoint.project, Actor(name=endpoint.created_by, action="retrain_endpoint"))
    request, failure = Request(key=f"{endpoint.id}-{inbox.changes}", content="rule"), None  # the same for any keeper
    try:
        _require_no_misspelling(backend, endpoint, inbox)
        retrain(own, request, endpoint, recipe_of(own, endpoint))
    except (Conflict, Invalid, TooMany) as error:
        failure = Failure(error.code, error.message)
    backend.records.update(
        Endpoint,
        endpoint.id,
        lambda old: replace(old, retraining_error=failure, labels_tried=count, dataset_tried=inbox.dataset),
    )


def _require_no_misspelling(backend: Backend, endpoint: Endpoint, inbox: Inbox) -> None:
    """Nobody watches the rule, and an app's slip must not become a class that is served."""
    live = backend.records.get(Model, endpoint.model)
    with opened(backend, inbox.id) as current:
        images = current.contents.images.values()
        counts = Counter(name for one in images if one.label for name in live.right_answer(one.label.classes))
        new = {name for one in images if one.label and one.has_new_label for name in one.label.classes}
    if rare := sorted(name for name in new - set(live.classes) if 0 < counts[name] < _FEWEST_OF_A_NEW_CLASS):
        cause = f"{rare[0]!r} is no class of the live model, and under {_FEWEST_OF_A_NEW_CLASS} photos have that label."
        raise Conflict("rare_new_class", f"{cause} Mend them in {inbox.id} if it is misspelt, and then retrain.")


def _unfinished_job(backend: Backend, endpoint: Endpoint) -> str | None:
    job = backend.records.find(Job, endpoint.retraining or "")
    return job.id if job and job.status not in FINAL else None


def _dataset_to_train_on(backend: Backend, request: Request | None, endpoint: Endpoint) -> Dataset:
    if is_of_adapter(backend, live := backend.records.get(Model, endpoint.model)):
        mend = "Add photos to it with create_images_from_predictions, and call train_project."
        raise Conflict("inbox_owned", f"A Custom Vision project has the training images of {endpoint.name}. {mend}")
    if not endpoint.inbox:
        raise Conflict("no_inbox", f"The endpoint {endpoint.name} has no inbox to take labels from. Set its `inbox`.")
    if made := backend.records.find_by_idempotency_key(Dataset, request):
        return made
    require_inbox(backend, endpoint.inbox, live)
    prepare_inbox(backend, endpoint.inbox, live)  # as the live model may have changed
    inbox = follow_dataset(backend, endpoint.inbox)
    if not (latest := latest_dataset(backend, inbox)):
        mend = f"Add its training photos to {inbox.id} with their labels, commit that inbox, and ask again."
        raise Conflict(
            "no_dataset", f"The live model has no dataset here, so a new one would forget all it knows. {mend}"
        )
    if is_of_later_upload(live, inbox):
        mend = "Give the endpoint a new inbox. To train on the earlier dataset all the same, make a training job."
        raise Conflict(
            "other_dataset", f"The live model learned from {live.dataset}, and {inbox.id} adds to {latest.id}. {mend}"
        )
    if inbox.committing or count_new_labels(backend, inbox.id):
        return commit(backend, request, inbox.id)
    if latest.id == live.dataset:
        message = f"The live model has learned from every label of {inbox.id}. Label some of its photos first."
        raise Conflict("nothing_to_commit", message)
    return latest
