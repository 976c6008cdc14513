"""Tie a promotion to one endpoint, and fit its comparison to that endpoint's live model."""

from dataclasses import replace

from ..entities import Dataset, Endpoint, Model
from ..errors import NotFound
from ..kinds import PromoteSpec, TrainSpec
from ..kinds.deploy import runtime_for
from ..store.endpoints import find_endpoint
from ..store.records import Records


def bound_to_endpoint(records: Records, spec: TrainSpec) -> TrainSpec:
    """Return the spec with the id of the endpoint that it names, if that exists and the spec has none yet."""
    endpoint = find_endpoint(records, spec.endpoint) if spec.endpoint and not spec.endpoint_id else None
    return replace(spec, endpoint_id=endpoint.id) if endpoint else spec


def endpoint_of(records: Records, spec: PromoteSpec) -> Endpoint | None:
    """Return the endpoint that a promotion may move, or None if it is to make one.

    Raise `NotFound` if that endpoint has been deleted, even if another has taken its name.
    """
    endpoint = find_endpoint(records, spec.endpoint)
    if endpoint and spec.endpoint_id in (None, endpoint.id):
        return endpoint
    if spec.creates_endpoint and not spec.endpoint_id:
        return None
    raise NotFound(
        f"The endpoint {spec.endpoint} was deleted after this promotion was asked for, so nothing has moved. "
        f"To serve {spec.model}, promote it again, or make an endpoint with it."
    )


def fitted_to(records: Records, spec: PromoteSpec, model: Model, endpoint: Endpoint) -> PromoteSpec:
    """Return a promotion of `model` with the endpoint's id, and the runtime and dataset that its live model needs."""
    live = records.get(Model, endpoint.model)
    dataset = _later_dataset(records, model, live) if spec.chooses_dataset else spec.dataset
    return replace(spec, endpoint_id=endpoint.id, runtime=runtime_for(model, live), dataset=dataset)


def _later_dataset(records: Records, model: Model, live: Model) -> str | None:
    """Return the version that has the later labels of the two models' datasets, or else the new model's dataset."""
    line, live_line = (one.first_version or one.dataset for one in (model, live))
    if not (line and model.dataset):
        return model.dataset
    learned_from = [model.dataset]
    if live_line and live.dataset and line == live_line:
        learned_from.append(live.dataset)
    elif (
        live_line and live.dataset and live.dataset != live_line and _is_same_upload(records, model.dataset, live_line)
    ):
        line, learned_from = live_line, [live.dataset, live_line]
    # Ids sort by time. A deleted version's corrections live on in the versions after it.
    later = sorted(id for id in records.ids(Dataset, Dataset.line_index(line)) if id > max(learned_from))
    found = (records.find(Dataset, id) for id in (max(learned_from), *later, min(learned_from)))
    return next((one.id for one in found if one and one.status == "ready"), model.dataset)


def _is_same_upload(records: Records, *ids: str) -> bool:
    """Return whether two datasets have the same images and labels, as when one folder is uploaded twice."""
    hashes = [one.contents.content_hash for one in records.find_all(Dataset, list(ids))]
    return len(hashes) == 2 and hashes[0] == hashes[1] is not None
