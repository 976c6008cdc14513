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
    """Return the model's dataset, or the live model's if that is a later version of it, as it has the later labels."""
    own, theirs = (records.find(Dataset, one.dataset) if one.dataset else None for one in (model, live))
    line = own.files_owner if own else model.first_version or model.dataset
    if theirs and theirs.files_owner == line and (not own or theirs.created_at > own.created_at):
        return theirs.id
    return model.dataset
