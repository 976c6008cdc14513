"""Queue the promotion of a model that was trained for an endpoint."""

from dataclasses import replace

from ..entities import Handling, Job, Record, Result
from ..kinds import PromoteSpec, TrainSpec
from ..kinds.train import TrainResult
from ..process.handlers import Outcome
from ..store.endpoints import find_endpoint
from ..store.ids import new_id
from .base import Effects
from .promotions import fitted_to

_PROMOTION_PRIORITY = 100  # it is short, and someone has waited a whole training for it


class TrainEffects(Effects):
    """A train job stores its model and, if it names an endpoint, the job that may move that endpoint."""

    def apply(self, outcome: Outcome) -> tuple[Result, list[Record]]:
        (result, made), job, spec, model = super().apply(outcome), self.job, self.job.spec, outcome.model
        assert isinstance(spec, TrainSpec)
        assert isinstance(result, TrainResult)
        if not (model and spec.endpoint):
            return result, made
        promotion = PromoteSpec(
            endpoint=spec.endpoint,
            endpoint_id=spec.endpoint_id,
            model=model.id,
            dataset=spec.dataset,
            chooses_dataset=True,
            runtime="torch",
            if_better=True,
            allow_missing_classes=spec.allow_missing_classes,
            creates_endpoint=True,
        )
        if (endpoint := find_endpoint(self.records, spec.endpoint)) and spec.endpoint_id in (None, endpoint.id):
            promotion = fitted_to(self.records, promotion, model, endpoint)
        handling = Handling(priority=_PROMOTION_PRIORITY)
        queued = Job(
            id=new_id("job"), project=job.project, created_by=job.created_by, spec=promotion, handling=handling
        )
        return replace(result, promotion=queued.id), [*made, queued]
