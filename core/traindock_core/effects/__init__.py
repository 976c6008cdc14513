"""Say what each kind of job reads and writes, besides its own record. The scheduler never tests a job's kind."""

from ..entities import Job
from ..kinds import InboxSpec, PromoteSpec, TrainSpec
from ..store.records import Records
from .base import Effects
from .inbox import InboxEffects
from .promote import PromoteEffects
from .train import TrainEffects

_OWN_EFFECTS: dict[str, type[Effects]] = {
    TrainSpec.kind: TrainEffects,
    PromoteSpec.kind: PromoteEffects,
    InboxSpec.kind: InboxEffects,
}


def effects_of(records: Records, job: Job) -> Effects:
    """Return the effects of a job, on the records of its project."""
    return _OWN_EFFECTS.get(job.kind, Effects)(records, job)
