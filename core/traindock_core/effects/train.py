"""Give a student its inbox, and queue what follows a training: a promotion, or a small model's export."""

from dataclasses import replace

from ..entities import Handling, Inbox, Job, Model, Record, Result
from ..entities.spec import Spec
from ..kinds import ExportSpec, PromoteSpec, TrainSpec
from ..kinds.train import TrainResult
from ..process.handlers import Outcome
from ..store.endpoints import find_endpoint
from ..store.ids import new_id
from .base import Effects
from .promotions import fitted_to

_FOLLOWING_PRIORITY = 100  # it is short, and someone has waited a whole training for it


class TrainEffects(Effects):
    """A train job stores its model and the jobs that go on with it."""

    def inbox(self) -> Inbox | None:
        spec = self.job.spec
        assert isinstance(spec, TrainSpec)
        return self.records.find(Inbox, spec.inbox) if spec.inbox else None

    def apply(self, outcome: Outcome) -> tuple[Result, list[Record]]:
        spec = self.job.spec
        model = outcome.model and replace(outcome.model, trained_with=spec)
        result, made = super().apply(replace(outcome, model=model))
        assert isinstance(spec, TrainSpec)
        assert isinstance(result, TrainResult)
        if model and spec.endpoint:
            made.append(self._queued(self._promotion(spec, model)))
            result = replace(result, promotion=made[-1].id)
        if model and spec.preset == "small":
            made.append(self._queued(ExportSpec(model=model.id, dataset=spec.dataset, format="litert")))
            result = replace(result, export=made[-1].id)
        return result, made

    def _queued(self, spec: Spec) -> Job:
        job, handling = self.job, Handling(priority=_FOLLOWING_PRIORITY)
        same = {name: getattr(job, name) for name in ("project", "created_by", "first_version")}
        return Job(id=new_id("job"), spec=spec, handling=handling, **same)

    def _promotion(self, spec: TrainSpec, model: Model) -> PromoteSpec:
        assert spec.endpoint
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
            return fitted_to(self.records, promotion, model, endpoint)
        return promotion
