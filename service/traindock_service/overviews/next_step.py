"""Choose the next useful step for one thing. The first of `_RULES` that applies gives it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated

from traindock_core.entities import Endpoint, Job, Model
from traindock_core.entities.endpoints import DRIFTING
from traindock_core.kinds import PromoteSpec, TrainSpec
from traindock_core.kinds.train import TrainResult
from traindock_core.store.records import Records
from traindock_core.wording import counted

from ..inboxes.views import InboxView
from ..operations.offers import offers_of
from .best_model import validation_value
from .state import State

_LABELS_WORTH_A_COMMIT = 50  # while other photos still have none
_NO_BETTER_THAN_A_GUESS = ("no_better_than_chance", "no_better_than_largest_class")


@dataclass(frozen=True)
class NextStep:
    """The one thing that is most worth doing now."""

    action: Annotated[
        str,
        "wait, mend, follow, commit, choose_task, see_failure, train, improve, serve, promote, see_drift, label, "
        "add_photos, review or none.",
    ]
    target: Annotated[str | None, "What to act on: a dataset's, inbox's, job's or model's id, or an endpoint's name."]
    reason: Annotated[str, "For people."]


Steps = Iterator[NextStep]


def next_step(records: Records, state: State) -> NextStep:
    """Return the step of the first rule that has one."""
    return next(step for rule in _RULES for step in rule(records, state))


def _wait_for_reading(_: Records, state: State) -> Steps:
    if state.versions and state.versions[0].status == "ingesting":
        yield NextStep("wait", state.versions[0].id, "Its images are being read.")


def _mend_reading(_: Records, state: State) -> Steps:
    if state.versions and not state.dataset:
        yield NextStep("mend", state.versions[0].id, "Its files could not be read as a labelled dataset.")


def _follow_job(_: Records, state: State) -> Steps:
    for job in (view.job for view in state.jobs):
        if isinstance(job.spec, TrainSpec | PromoteSpec):
            what = "training job" if isinstance(job.spec, TrainSpec) else "promotion"
            yield NextStep("follow", job.id, f"A {what} is {job.status}.")


def _commit(_: Records, state: State) -> Steps:
    for view in state.inboxes:
        is_enough = view.uncommitted >= (_LABELS_WORTH_A_COMMIT if _unlabelled(view) else 1)
        if is_enough and not (view.owned or view.inbox.committing):
            yield NextStep(
                "commit", view.inbox.id, f"No dataset has the inbox's {counted(view.uncommitted, 'new label')}."
            )


def _train(records: Records, state: State) -> Steps:
    dataset, best = state.dataset, state.best_model
    if not dataset or (best and (best.dataset or "") >= dataset.id):
        return
    last = next(records.newest(Job, f"line:{state.id}", step=1), None)
    if last and last.status == "failed" and isinstance(last.spec, TrainSpec) and last.spec.dataset == dataset.id:
        yield NextStep("see_failure", last.id, "The last training job failed.")
    elif best:
        yield NextStep("train", dataset.id, f"No model has learned from the latest data, version {dataset.version}.")
    elif offers_of(dataset):
        yield NextStep("choose_task", dataset.id, "These photos can train a classifier, or another kind of model.")
    else:
        yield NextStep("train", dataset.id, "The data is ready, and has no model yet.")


def _improve(_: Records, state: State) -> Steps:
    if state.best_model and state.dataset and not state.endpoints:
        for warning in (one for one in state.best_model.warnings if one.code in _NO_BETTER_THAN_A_GUESS):
            yield NextStep("improve", state.dataset.id, f"Its best model is not yet worth serving. {warning.message}")


def _serve(_: Records, state: State) -> Steps:
    if state.best_model and not state.endpoints:
        yield NextStep("serve", state.best_model.id, "No endpoint serves its model to an app yet.")


def _promote(records: Records, state: State) -> Steps:
    for endpoint in state.endpoints:
        if not (state.best_model and _may_be_better(records, state.best_model, endpoint)):
            continue
        last = state.promotions.get(endpoint.name)
        if not last:
            reason = f"{endpoint.name} does not serve the best model. A promotion moves it only if that one is better."
            yield NextStep("promote", endpoint.name, reason)
        elif last.status == "failed":
            yield NextStep("see_failure", last.id, f"The promotion of the best model to {endpoint.name} failed.")


def _see_drift(_: Records, state: State) -> Steps:
    for endpoint in state.endpoints:
        if endpoint.status == DRIFTING:
            yield NextStep("see_drift", endpoint.name, f"The photos that {endpoint.name} gets have changed.")


def _fill_inbox(_: Records, state: State) -> Steps:
    for view in state.inboxes:
        if left := _unlabelled(view):
            yield NextStep("label", view.inbox.id, f"The inbox has {counted(left, 'photo')} with no label.")
        elif view.jobs or view.inbox.committing:
            yield NextStep("wait", view.inbox.id, "The inbox is at work on its photos.")
        elif not (state.dataset or view.owned):
            yield NextStep("add_photos", view.inbox.id, "The inbox has no photo to label.")


def _review_labels(records: Records, state: State) -> Steps:
    job = records.find(Job, state.best_model.job) if state.best_model else None
    if job and isinstance(job.result, TrainResult) and (count := job.result.likely_wrong_labels):
        yield NextStep("review", job.id, f"Training found {counted(count, 'label')} that may be wrong.")


def _rest(_: Records, __: State) -> Steps:
    yield NextStep("none", None, "Nothing needs your attention.")


_RULES: tuple[Callable[[Records, State], Steps], ...] = (
    _wait_for_reading,
    _mend_reading,
    _follow_job,
    _commit,
    _train,
    _improve,
    _serve,
    _promote,
    _see_drift,
    _fill_inbox,
    _review_labels,  # late, as labels that a person has looked at and kept leave no record
    _rest,
)


def _may_be_better(records: Records, best: Model, endpoint: Endpoint) -> bool:
    """Return whether a model may beat the live one, and has not been rolled back."""
    live = records.get(Model, endpoint.model)
    if best.id in (live.id, endpoint.previous, live.origin == "optimized" and live.parent):
        return False
    return live.dataset != best.dataset or validation_value(live) < validation_value(best)


def _unlabelled(view: InboxView) -> int:
    return view.images - view.labelled - view.skipped
