"""Gather the records that a job's child needs, as it never reads Redis."""

from ..effects import effects_of
from ..entities import Dataset, Job, Model
from ..entities.hardware import Worker
from ..process.handlers import JobOrder, Target
from ..store.backend import Backend
from ..store.image_pools import with_pool
from ..store.inbox_contents import changes_after
from ..store.lineage import lineage_of


def order_for(backend: Backend, job: Job, worker: Worker) -> JobOrder:
    """Return one worker's order for a running job. Raise `NotFound` if a record that it needs has been deleted."""
    records, spec = backend.for_project(job.project).records, job.spec
    effects = effects_of(records, job)
    live_model, inbox = effects.live_model(), effects.inbox()
    models = {id: records.get(Model, id) for id in (*spec.inputs, live_model) if id and id.startswith("model_")}
    learned_from = models[live_model].dataset if live_model else None
    live_dataset = records.find(Dataset, learned_from) if learned_from and learned_from != spec.dataset else None
    return JobOrder(
        job=job,
        target=Target(worker.device.id, worker.runtimes[0]),
        speed=worker.speed,
        rank=next((at for at, one in enumerate(job.attempts[-1].peers, 1) if one.worker == worker.name), 0),
        peer_address=worker.peer_address,
        dataset=with_pool(records, records.get(Dataset, spec.dataset)) if spec.dataset else None,
        models=models,
        lineage=lineage_of(records, models.values()),
        live_model=live_model,
        live_dataset=live_dataset and with_pool(records, live_dataset),
        inbox=inbox,
        inbox_changes=tuple(changes_after(records, inbox, 0)) if inbox else (),
    )
