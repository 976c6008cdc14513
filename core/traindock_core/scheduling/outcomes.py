"""Work out what is stored together with a job's success: its model, a promotion to queue, or an endpoint's move."""

from dataclasses import dataclass, replace
from itertools import count

from ..entities import Endpoint, Failure, Handling, Job, Model, Record, Result
from ..entities.endpoints import name_index
from ..errors import Conflict, NotFound
from ..kinds import PromoteSpec, TrainSpec
from ..process.handlers import Outcome
from ..store.endpoints import find_endpoint, move_to, pointed_at, require_expected
from ..store.ids import new_id
from ..store.records import Index, Records
from .promotions import endpoint_of, fitted_to

_PROMOTION_PRIORITY = 100  # it is short, and someone has waited a whole training for it


@dataclass(frozen=True)
class Effects:
    """These are a job's result, and the records that are written with it."""

    result: Result
    records: tuple[Record, ...] = ()


class StaleComparison(Exception):
    """A promotion's verdict is not about the live model. It must compare again, with this spec."""

    def __init__(self, spec: PromoteSpec) -> None:
        self.spec = spec


class MoveRefused(Exception):
    """A promotion's endpoint is no longer as its request found it, so the job must fail."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def indexes_read(job: Job) -> list[Index]:
    """Return the indexes that `effects_of` depends on."""
    return [(Endpoint, name_index(job.spec.endpoint)) if isinstance(job.spec, PromoteSpec) else (Model, "all")]


def effects_of(records: Records, job: Job, outcome: Outcome) -> Effects:
    """Return what a job's success does. For a promotion, it may raise `StaleComparison` or `MoveRefused`."""
    if isinstance(job.spec, PromoteSpec):
        return _promotion(records, job, job.spec, outcome)
    if not outcome.model:
        return Effects(outcome.result)
    model = replace(outcome.model, project=job.project, created_by=job.created_by, revision=0, request=None)
    if model.name and model.origin in ("trained", "optimized"):
        model = replace(model, name=_free_name(records, model.name))
    if not (isinstance(job.spec, TrainSpec) and job.spec.endpoint):
        return Effects(outcome.result, (model,))
    promotion = _promotion_job(records, job, job.spec, job.spec.endpoint, model)
    return Effects(replace(outcome.result, promotion=promotion.id), (model, promotion))


def _free_name(records: Records, name: str) -> str:
    """Return the name, or else the name with a number above those that it has had."""
    taken = {model.name for model in records.scan(Model, "all") if model.name}
    numbers = [one.removeprefix(f"{name}-") for one in taken if one.startswith(f"{name}-")]
    highest = max((int(one) for one in numbers if one.isdecimal() and len(one) < 4), default=int(name in taken))
    return next(one for n in count(highest + 1) if (one := f"{name}-{n}" if n > 1 else name) not in taken)


def _promotion_job(records: Records, job: Job, spec: TrainSpec, name: str, model: Model) -> Job:
    promotion = PromoteSpec(
        endpoint=name,
        endpoint_id=spec.endpoint_id,
        model=model.id,
        dataset=spec.dataset,
        chooses_dataset=True,
        runtime="torch",
        if_better=True,
        allow_missing_classes=spec.allow_missing_classes,
        creates_endpoint=True,
    )
    if (endpoint := find_endpoint(records, name)) and spec.endpoint_id in (None, endpoint.id):
        promotion = fitted_to(records, promotion, model, endpoint)
    handling = Handling(priority=_PROMOTION_PRIORITY)
    return Job(id=new_id("job"), project=job.project, created_by=job.created_by, spec=promotion, handling=handling)


def _promotion(records: Records, job: Job, spec: PromoteSpec, outcome: Outcome) -> Effects:
    try:
        endpoint = endpoint_of(records, spec)
        live_model = endpoint.model if endpoint else None
        require_expected(spec.endpoint, live_model, spec.expected_model)
    except (NotFound, Conflict) as error:
        code = "input_deleted" if isinstance(error, NotFound) else error.code
        raise MoveRefused(Failure(code, error.message)) from None
    fitted = fitted_to(records, spec, records.get(Model, spec.model), endpoint) if endpoint else spec
    if live_model != outcome.live_model or fitted.dataset != spec.dataset:
        raise StaleComparison(fitted)
    if not outcome.result.promoted:
        return Effects(outcome.result)
    if endpoint:
        moved = pointed_at(endpoint, spec.model)
    else:
        id = new_id(Endpoint.id_prefix)
        moved = Endpoint(id=id, project=job.project, name=spec.endpoint, model=spec.model, created_by=job.created_by)
    action = "promote" if endpoint else "create"
    move = move_to(moved, action, job=job.id, evidence=outcome.result.evidence, created_by=job.created_by)
    return Effects(outcome.result, (moved, move))
