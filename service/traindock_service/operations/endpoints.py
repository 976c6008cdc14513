"""Make, move and delete endpoints. A model is loaded before an endpoint moves to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from traindock_core.effects.promotions import fitted_to
from traindock_core.entities import Endpoint, Failure, Job, Model, Move, Record, Request
from traindock_core.errors import Conflict, Invalid
from traindock_core.kinds import PromoteSpec
from traindock_core.kinds.promote import PromoteResult
from traindock_core.scheduling import lifecycle
from traindock_core.store.backend import Backend
from traindock_core.store.endpoints import (
    find_endpoint,
    get_endpoint,
    move_to,
    pointed_at,
    refusal_of,
    require_expected,
    require_live_classes,
    require_sound_export,
)
from traindock_core.store.ids import new_id
from traindock_core.store.records import Page

from ..monitoring.accuracy import captured_photos, shadow_evidence
from ..monitoring.attaching import apply_caps_again, prepare_inbox, require_inbox, require_shadow
from . import jobs
from .deploying import with_dataset
from .jobs import JobView
from .record_files import delete_record

Preload = Callable[[Model], None]


def put(backend: Backend, preload: Preload, name: str, model: str | None = None, **settings: Any) -> Endpoint:
    """Make an endpoint, or change its model or any of its `settings`. No check is made of the model's quality."""
    endpoint = find_endpoint(backend.records, name)
    if not (live_id := model or (endpoint and endpoint.model)):
        raise Invalid("invalid_request", f"model: There is no endpoint {name!r} yet, so give one.", field="model")
    live = _candidate(backend, live_id)
    if inbox := settings.get("inbox"):
        require_inbox(backend, inbox, live)
    if shadow := settings.get("shadow"):
        require_shadow(_candidate(backend, shadow, "shadow"), live)
    inbox = settings.get("inbox", endpoint and endpoint.inbox)
    if settings.get("retrain_after") and not inbox:
        raise Invalid(
            "invalid_request", "retrain_after: It counts an inbox's labels. Set `inbox`.", field="retrain_after"
        )
    if model:
        preload(live)
    if inbox and "inbox" in settings:
        prepare_inbox(backend, inbox, live)
    endpoint = _stored(backend, endpoint or Endpoint(id="", name=name, model=live.id), model, settings)
    if inbox and any(name.startswith(("inbox", "capture")) for name in settings):
        apply_caps_again(backend, inbox)
    return endpoint


def _stored(backend: Backend, endpoint: Endpoint, model: str | None, settings: dict[str, Any]) -> Endpoint:
    if not endpoint.revision:
        new = replace(endpoint, id=new_id(Endpoint.id_prefix), **settings)
        if (endpoint := backend.records.create(new, companions=[move_to(new, "create")])).id == new.id:
            return endpoint

    def change(old: Endpoint) -> Endpoint:
        new = replace(pointed_at(old, model or old.model), **settings)
        return old if new == old else new

    def moves(old: Endpoint, new: Endpoint) -> list[Move]:
        return [move_to(new, "set")] * (new.model != old.model)

    return backend.records.update(Endpoint, endpoint.id, change, creating=moves)


def promote(
    backend: Backend, preload: Preload, request: Request | None, name: str, options: dict[str, Any], **fields: Any
) -> JobView:
    """Queue a job that compares a model with the live one.

    No worker is needed if nothing is to be compared, or if the labels of a shadow's disagreements decide.
    """
    if made := backend.records.find_by_idempotency_key(Job, request):
        return jobs.get(backend, made.id)
    spec = PromoteSpec(endpoint=name, **options)
    if "split" in options and not (spec.if_better or spec.dataset):
        raise Invalid("invalid_request", "split: Nothing is compared without if_better or a dataset.", field="split")
    endpoint, model = get_endpoint(backend.records, name), _candidate(backend, spec.model)
    live = backend.records.get(Model, endpoint.model)
    with _noting_refusal(backend, endpoint, model):
        require_expected(name, endpoint.model, spec.expected_model)
        require_sound_export(model)
        if not spec.allow_missing_classes:
            require_live_classes(model, live)
    evidence = None
    if spec.if_better and not spec.dataset and model.id == endpoint.shadow:
        evidence = shadow_evidence(endpoint, model, captured_photos(backend, endpoint))
        evidence = evidence if evidence and evidence.verdict != "undecided" else None
    compares = model.id != live.id and bool(spec.if_better or spec.dataset) and not evidence
    spec = fitted_to(backend.records, replace(spec, chooses_dataset=compares and not spec.dataset), model, endpoint)
    if compares:
        spec = replace(spec, **with_dataset(model, {"dataset": spec.dataset}))
        return jobs.submit(backend, request, spec=spec, **fields)
    if moves := not evidence or evidence.verdict == "better":
        with _noting_refusal(backend, endpoint, model):
            preload(model)
    job = Job(id=new_id("job"), project=endpoint.project, request=request, spec=spec, **fields)

    def change(old: Endpoint) -> Endpoint:
        if backend.records.find_by_idempotency_key(Job, request):
            return old
        require_expected(name, old.model, live.id)
        return replace(
            pointed_at(old, model.id if moves else live.id)
        )  # a copy, so that the job is stored even if nothing moves

    result = PromoteResult(
        task=model.task,
        promoted=moves and model.id != live.id,
        evidence=evidence,
        verdict=evidence.verdict if evidence else None,
        warnings=model.optimization_warnings,
    )
    done = lifecycle.finished_at_once(replace(job, result=result))

    def companions(old: Endpoint, new: Endpoint) -> list[Record]:
        if not moves:
            return [*done, refusal_of(new, model.id, job=job.id, evidence=evidence)]
        return [*done, *[move_to(new, "promote", job=job.id, evidence=evidence)] * (new.model != old.model)]

    watching = [(Job, request.list)] if request else []
    with _noting_refusal(backend, endpoint, model):
        backend.records.update(Endpoint, endpoint.id, change, creating=companions, watching=watching)
    return jobs.get(backend, (backend.records.find_by_idempotency_key(Job, request) or job).id)


@contextmanager
def _noting_refusal(backend: Backend, endpoint: Endpoint, model: Model) -> Iterator[None]:
    """Put a `Conflict` in the endpoint's history, as a worker does. A model that is live has not been refused."""
    try:
        yield
    except Conflict as error:
        if (now := backend.records.find(Endpoint, endpoint.id)) and now.model != model.id:
            failure, caller = Failure(error.code, error.message), backend.records.actor_name
            # Not as the caller, for whom the audit would then list a promotion that succeeded.
            backend.unscoped.records.create(refusal_of(now, model.id, error=failure, created_by=caller))
        raise


def rollback(
    backend: Backend,
    preload: Preload,
    request: Request | None,
    name: str,
    expected_model: str | None = None,
    expected_previous: str | None = None,
) -> Endpoint:
    """Swap the live model and the one before it. Raise `Conflict` if either is not the one that is expected."""
    endpoint = get_endpoint(backend.records, name)
    if backend.records.find_by_idempotency_key(Move, request):
        return get_endpoint(backend.records, name)
    _require_models(endpoint, expected_model, expected_previous)
    if not (target := endpoint.previous):
        raise Conflict("no_previous_model", f"The endpoint {name} has had only one model, {endpoint.model}.")
    preload(backend.records.get(Model, target))

    def change(old: Endpoint) -> Endpoint:
        if backend.records.find_by_idempotency_key(Move, request):
            return old
        _require_models(old, endpoint.model, target)
        return pointed_at(old, target)

    return backend.records.update(
        Endpoint, endpoint.id, change, creating=lambda _, new: [move_to(new, "rollback", request=request)]
    )


def history(backend: Backend, name: str, after: str | None, limit: int, *, refusals: bool) -> Page[Move]:
    """Return a page of an endpoint's moves, newest first, and perhaps of its refusals among them."""
    id = get_endpoint(backend.records, name).id
    indexes = [f"endpoint:{id}", *[f"refused:{id}"] * refusals]
    pages = [backend.records.page(Move, index, after=after, limit=limit) for index in indexes]
    found = sorted((one for page in pages for one in page.data), key=lambda one: one.id, reverse=True)
    return Page(found[:limit], has_more=len(found) > limit or any(page.has_more for page in pages))


def delete(backend: Backend, name: str) -> None:
    """Delete an endpoint and its history. Its models stay."""
    delete_record(backend, Endpoint, get_endpoint(backend.records, name).id, lambda _: None)


def _candidate(backend: Backend, id: str, field: str = "model") -> Model:
    if not (model := backend.records.find(Model, id)):
        raise Invalid("unknown_model", f"{field}: There is no model {id!r}. Give a model's id.", field=field)
    return model


def _require_models(endpoint: Endpoint, live: str | None, previous: str | None) -> None:
    require_expected(endpoint.name, endpoint.model, live)
    require_expected(endpoint.name, endpoint.previous, previous, "previous")
