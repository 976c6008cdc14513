"""Create, read, cancel and delete sweeps. The keeper runs them, with `sweeps.driving`."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Any

from traindock_core.effects.promotions import bound_to_endpoint
from traindock_core.entities import FINAL, Delivery, Failure, Job, JobStatus, Request, Sweep
from traindock_core.entities.scores import Validated
from traindock_core.entities.sweeps import Range, Space
from traindock_core.errors import Conflict, Invalid
from traindock_core.kinds import TrainSpec
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.records import Page

from ..sweeps.driving import advance
from ..sweeps.space import combinations, count_combinations, open_options
from ..sweeps.trials import candidate_of, leader_of, new_trial, options_of, trial_of, trials_of
from . import admission
from .searching import matcher

USUAL_TRIALS = 12
MOST_TRIALS = 200


@dataclass(frozen=True, kw_only=True)
class SweepTrial(Validated):
    """This is one trial, as its sweep shows it."""

    number: Annotated[int, "From 1."]
    job: Annotated[str, "For the best trial, this becomes the job that makes its model."]
    status: Annotated[str, "Its job's, until it has trained. Then succeeded, whatever becomes of its final."]
    model: Annotated[str, "What it started from. With candidates, that of the one which it kept."]
    options: Annotated[dict[str, Any], "Its value of each searched option."]
    pruned: Annotated[bool, "It was stopped early, as hopeless. Its score is that of its last epoch."]
    epochs: Annotated[int | None, "That it trained for. This and its score are null until it has stopped training."]
    validation_loss: Annotated[float | None, "Calibrated, and so null if it was pruned. It breaks a tie."] = None
    error: Failure | None


@dataclass(frozen=True, kw_only=True)
class SweepBest:
    """This names the best trial on validation: so far, until the sweep has ended."""

    job: str
    model: Annotated[str | None, "Null until the sweep has succeeded."]


@dataclass(frozen=True)
class SweepView:
    """A sweep's record, with what its trials say."""

    sweep: Sweep
    status: JobStatus
    search: dict[str, Any] | None
    trials: list[SweepTrial]
    best: SweepBest | None


def submit(
    backend: Backend, request: Request | None, spec: TrainSpec, search: Space | None, trials: int | None, **fields: Any
) -> SweepView:
    """Store a sweep with its first trial. `fields` are the other fields of a `Sweep`."""
    if made := backend.records.find_by_idempotency_key(Sweep, request):
        return _view(backend, made)
    _check(backend, spec, search)
    sweep = Sweep(
        id=new_id(Sweep.id_prefix),
        request=request,
        spec=admission.fitted_to_teacher(backend, bound_to_endpoint(backend.records, spec)),
        search=search,
        starts_with_defaults=not search,
        trials=_count_trials(search, trials),
        **fields,
    )
    first = _first_options(search, sweep.trials) if search else {}
    sweep = lifecycle.submit_with(backend, sweep, [new_trial(sweep, 1, first)])
    try_dispatch(backend)
    return _view(backend, sweep)


def get(backend: Backend, id: str) -> SweepView:
    """Return a sweep with its trials so far."""
    return _view(backend, backend.records.get(Sweep, id))


def page(backend: Backend, search: str | None, after: str | None, limit: int) -> Page[SweepView]:
    """Return a page of sweeps, newest first."""
    found = backend.records.page(Sweep, "all", after=after, limit=limit, matching=matcher(backend.records, search))
    return Page([_view(backend, sweep) for sweep in found.data], found.has_more)


def cancel(backend: Backend, id: str) -> SweepView:
    """Cancel a sweep and its unfinished trials. Raise `Conflict` if it has already succeeded or failed."""

    def change(sweep: Sweep) -> Sweep:
        if sweep.status in ("succeeded", "failed"):
            raise Conflict("sweep_finished", f"The sweep {id} has already {sweep.status}.")
        return sweep if sweep.cancelling or sweep.status in FINAL else replace(sweep, cancelling=True)

    if (sweep := backend.records.update(Sweep, id, change)).status not in FINAL:
        advance(backend.unscoped, sweep)
    return get(backend, id)


def delete(backend: Backend, id: str) -> None:
    """Delete a finished sweep. The keeper then deletes its trials, and its model stays."""

    def check(sweep: Sweep) -> None:
        if sweep.status not in FINAL:
            raise Conflict("sweep_not_finished", f"The sweep {id} has not finished. Cancel it first.")

    backend.records.delete(Sweep, id, check)


def deliveries(backend: Backend, id: str, after: str | None, limit: int) -> Page[Delivery]:
    """Return a page of the messages to a sweep's webhook."""
    backend.records.get(Sweep, id)
    return backend.records.page(Delivery, f"job:{id}", after=after, limit=limit)


def _check(backend: Backend, spec: TrainSpec, search: Space | None) -> None:
    """Refuse a sweep with a value that can never train. A combination that cannot fails as its own trial."""
    if not search and not open_options(spec):
        message = "search: Every option that is searched by default is fixed here. Name the options to search."
        raise Invalid("invalid_request", message, field="search")
    ends = {name: [one.low, one.high] if isinstance(one, Range) else one for name, one in (search or {}).items()}
    for name, values in ends.items():
        if name == "image_size" and isinstance((search or {})[name], Range):
            raise Invalid(
                "invalid_request",
                "search: List the values of image_size, as each needs its own features.",
                field="search",
            )
        for value in values:
            _check_value(backend, spec, name, value, ends.get("model", [spec.model]))
    if not search:
        admission.check_training(backend, spec)
    admission.require_trainable(admission.check_dataset(backend, spec.dataset), "a sweep", takes_boxes=True)
    admission.check_room(backend)


def _check_value(backend: Backend, spec: TrainSpec, name: str, value: Any, models: list[Any]) -> None:
    refusals = []
    for model in models:
        try:
            admission.check_training(backend, replace(spec, **{"model": model} | {name: value}))
        except Invalid as refusal:
            refusals.append(refusal)
    if len(refusals) == len(models):
        raise refusals[0]


def _count_trials(search: Space | None, asked: int | None) -> int:
    different = count_combinations(search) if search else math.inf
    is_grid = bool(search) and all(isinstance(values, list) for values in (search or {}).values())
    if not asked and is_grid and different > MOST_TRIALS:
        message = f"trials: The lists have {different:,} combinations. Say how many to try, up to {MOST_TRIALS}."
        raise Invalid("invalid_request", message, field="trials")
    return int(min(different, asked or (different if is_grid else USUAL_TRIALS)))


def _first_options(search: Space, trials: int) -> dict[str, Any]:
    """Return the first of all combinations if each will be tried, and otherwise the middle of each range."""
    if count_combinations(search) <= trials:
        return next(combinations(search))
    return {name: values[0] if isinstance(values, list) else values.middle for name, values in search.items()}


def _view(backend: Backend, sweep: Sweep) -> SweepView:
    jobs = trials_of(backend.records, sweep.id)
    is_waiting = sweep.status not in FINAL and not any(job.attempts for job in jobs)
    leader = leader_of(jobs)
    search = {name: one if isinstance(one, list) else vars(one) for name, one in (sweep.search or {}).items()}
    return SweepView(
        sweep,
        "queued" if is_waiting else sweep.status,
        search or None,
        [_show_trial(sweep, job) for job in jobs],
        SweepBest(job=leader.id, model=leader.result.model if leader.result else None) if leader else None,
    )


def _show_trial(sweep: Sweep, job: Job) -> SweepTrial:
    one = candidate_of(job)
    return SweepTrial(
        number=trial_of(job).number,
        job=job.id,
        status="succeeded" if one else job.status,
        model=(one and one.model) or job.spec.model,
        options=options_of(sweep, job),
        pruned=job.pruned,
        epochs=len(one.curve) if one else None,
        validation_score=one.validation_score if one else None,
        validation_loss=one.validation_loss if one and not one.pruned else None,
        error=job.error,
    )
