"""Gather the records that a job's child needs, as it never reads Redis."""

from ..entities import Dataset, Job, Model
from ..entities.hardware import Speed
from ..kinds import PromoteSpec
from ..process.tasks import JobOrder, Target
from ..store.backend import Backend
from ..store.endpoints import find_endpoint, get_endpoint
from ..store.lineage import lineage_of


def order_for(backend: Backend, job: Job, target: Target, speed: Speed) -> JobOrder:
    """Return the order for one attempt of a job. Raise `NotFound` if a record that it needs has been deleted."""
    records, spec, endpoint = backend.for_project(job.project).records, job.spec, None
    if isinstance(spec, PromoteSpec):
        endpoint = (find_endpoint if spec.creates_endpoint else get_endpoint)(records, spec.endpoint)
    live_model = endpoint.model if endpoint else None
    models = {id: records.get(Model, id) for id in (*spec.inputs, live_model) if id and id.startswith("model_")}
    return JobOrder(
        job=job,
        target=target,
        speed=speed,
        dataset=records.get(Dataset, spec.dataset) if spec.dataset else None,
        models=models,
        lineage=lineage_of(records, models.values()),
        live_model=live_model,
    )
