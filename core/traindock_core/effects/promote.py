"""Move an endpoint when a promotion succeeds, or put the refusal in its history."""

from typing import Any, cast

from ..entities import Endpoint, Failure, Model, Record, Result
from ..entities.endpoints import name_index
from ..errors import Conflict, NotFound
from ..kinds.promote import PromoteResult, PromoteSpec
from ..process.handlers import Outcome
from ..store.endpoints import move_to, pointed_at, refusal_of, require_expected
from ..store.ids import new_id
from ..store.records import Index
from .base import Effects, Refused, RunAgain
from .promotions import endpoint_of, fitted_to


class PromoteEffects(Effects):
    """A promotion moves its endpoint, if its verdict is about the model that is still live.

    It runs again if the endpoint has moved while it was comparing, whatever its verdict. It fails if the endpoint has
    been deleted, or no longer has the live model that the request expected.
    """

    @property
    def _spec(self) -> PromoteSpec:
        return cast(PromoteSpec, self.job.spec)

    def live_model(self) -> str | None:
        endpoint = endpoint_of(self.records, self._spec)
        return endpoint.model if endpoint else None

    def goes_live(self, outcome: Outcome) -> str | None:
        return self._spec.model if cast(PromoteResult, outcome.result).promoted else None

    def audit_action(self, outcome: Outcome) -> str | None:
        return "move_endpoint" if self.goes_live(outcome) else None

    def indexes_read(self, outcome: Outcome) -> list[Index]:
        return [(Endpoint, name_index(self._spec.endpoint))]

    def apply(self, outcome: Outcome) -> tuple[Result, list[Record]]:
        records, job, spec, result = self.records, self.job, self._spec, cast(PromoteResult, outcome.result)
        try:
            endpoint = endpoint_of(records, spec)
            live_model = endpoint.model if endpoint else None
            require_expected(spec.endpoint, live_model, spec.expected_model)
        except (NotFound, Conflict) as error:
            raise Refused(
                Failure("input_deleted" if isinstance(error, NotFound) else error.code, error.message)
            ) from None
        fitted = fitted_to(records, spec, records.get(Model, spec.model), endpoint) if endpoint else spec
        if live_model != result.live_model or fitted.dataset != spec.dataset:
            raise RunAgain(fitted)
        if not result.promoted:
            return result, self._refusals(endpoint, evidence=result.evidence)
        if endpoint:
            moved = pointed_at(endpoint, spec.model)
        else:
            id = new_id(Endpoint.id_prefix)
            moved = Endpoint(
                id=id, project=job.project, name=spec.endpoint, model=spec.model, created_by=job.created_by
            )
        action = "promote" if endpoint else "create"
        return result, [moved, move_to(moved, action, job=job.id, evidence=result.evidence, created_by=job.created_by)]

    def of_failure(self, failure: Failure) -> list[Record]:
        try:
            return self._refusals(endpoint_of(self.records, self._spec), error=failure)
        except NotFound:
            return []

    def _refusals(self, endpoint: Endpoint | None, **cause: Any) -> list[Record]:
        """A model that is live already has not been refused."""
        if not endpoint or endpoint.model == self._spec.model:
            return []
        return [refusal_of(endpoint, self._spec.model, job=self.job.id, created_by=self.job.created_by, **cause)]
