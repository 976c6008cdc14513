"""Read, rename, delete and prune models."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from traindock_core.entities import Model
from traindock_core.errors import Conflict, NotFound
from traindock_core.store.backend import Backend

from .record_files import delete_record, refuse_if_used


@dataclass(frozen=True, kw_only=True)
class PrunedModel:
    """This is a model that is older than the ones to keep."""

    id: str
    name: str | None
    bytes: int
    spared: Annotated[str | None, "Why it stays all the same."]


@dataclass(frozen=True, kw_only=True)
class Pruning:
    """This says what a pruning deleted, or would delete."""

    dry_run: Annotated[bool, "If true, nothing was deleted."]
    models: Annotated[list[PrunedModel], "Newest first."]
    bytes: Annotated[int, "Of those that are not spared."]


def rename(backend: Backend, id: str, name: str) -> Model:
    """Give a model another name."""

    def change(model: Model) -> Model:
        return model if model.name == name else replace(model, name=name)

    return backend.records.update(Model, id, change)


def delete(backend: Backend, id: str) -> None:
    """Delete a model, unless an endpoint or a job needs it."""
    delete_record(backend, Model, id, lambda model: refuse_if_used(backend, model))


def prune(backend: Backend, keep: int, *, dry_run: bool = True, ids: Collection[str] | None = None) -> Pruning:
    """Delete all but the newest `keep` models of each line of dataset versions, origin and precision.

    Uploaded and pretrained models stay. With `ids`, so does each model that is not among them.
    """
    counts: Counter[object] = Counter()
    variants: dict[str | None, str] = {}  # of each model, an optimized one that stays
    found = []
    models = {model.id: model for model in backend.records.scan(Model, "all")}
    for model in sorted(models.values(), key=lambda one: one.created_at, reverse=True):
        counts[group := (_source_of(model, models), model.origin, model.precision)] += 1
        stays = counts[group] <= keep or model.origin not in ("trained", "optimized")
        if not stays and (ids is None or model.id in ids):
            spared = _prune(backend, model, variants.get(model.id), dry_run)
            size = sum(file.size for file in model.stored_files)
            found.append(PrunedModel(id=model.id, name=model.name, bytes=size, spared=spared))
            if not spared:
                continue
        if model.origin == "optimized":
            variants[model.parent] = model.id
    return Pruning(dry_run=dry_run, models=found, bytes=sum(one.bytes for one in found if not one.spared))


def _source_of(model: Model, models: Mapping[str, Model]) -> str:
    """Return the id of the line of versions that a model learned from, or else of the model that it comes from.

    An optimized model's own dataset only calibrated it, and so says nothing of what it is for.
    """
    while model.origin == "optimized" and model.parent:
        if model.parent not in models:
            return model.parent
        model = models[model.parent]
    return (model.origin == "trained" and (model.first_version or model.dataset)) or model.id


def _prune(backend: Backend, model: Model, variant: str | None, dry_run: bool) -> str | None:
    """Delete a model unless it is a dry run. Return why it must stay, or None."""
    try:
        refuse_if_used(backend, model)
        if variant:
            return f"It has the original weights of {variant}, which stays."
        if not dry_run:
            with suppress(NotFound):
                delete(backend, model.id)
    except Conflict as error:
        return error.message
    return None
