"""Define the effects that any job may have: it stores the model that it made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from ..entities import Failure, Inbox, Job, Model, Record, Result
from ..entities.inboxes import Pack
from ..entities.models import NUMBERED
from ..entities.spec import Spec
from ..process.handlers import Outcome
from ..store.records import Index, Records

_NAMES_READ = 20  # of the newest models with a name, to find its highest number


@dataclass
class RunAgain(Exception):
    """A job's outcome is out of date. The job must run again, with this spec."""

    spec: Spec


@dataclass
class Refused(Exception):
    """A job's outcome cannot be applied, so the job must fail."""

    failure: Failure


@dataclass(frozen=True)
class Effects:
    """Effects are the records that are written in one transaction with a job's end."""

    records: Records
    job: Job

    def live_model(self) -> str | None:
        """Return the id of the served model that the job's order must include."""
        return None

    def inbox(self) -> Inbox | None:
        """Return the inbox that the job's order must include."""
        ids = (id for id in self.job.spec.inputs if id.startswith(f"{Inbox.id_prefix}_"))
        return next((self.records.get(Inbox, id) for id in ids), None)

    def goes_live(self, outcome: Outcome) -> str | None:
        """Return the id of the model that the API must have loaded before the job succeeds."""
        return None

    def published(self, packs: Sequence[Pack]) -> list[Record]:
        """Return the records that add some packs to the job's inbox."""
        return []

    def audit_action(self, outcome: Outcome) -> str | None:
        """Return what the audit calls the change, or None if nothing changes."""
        return "create_model" if outcome.model else None

    def indexes_read(self, outcome: Outcome) -> list[Index]:
        """Return the indexes that `apply` depends on. It runs again if one of them changes."""
        return [(Model, Model.name_index(outcome.model.name))] if outcome.model and outcome.model.name else []

    def apply(self, outcome: Outcome) -> tuple[Result, list[Record]]:
        """Return the job's result and the records to write. It may raise `RunAgain` or `Refused`."""
        if not outcome.model:
            return outcome.result, []
        model = replace(
            outcome.model, project=self.job.project, created_by=self.job.created_by, revision=0, request=None
        )
        if model.name and model.origin in ("trained", "optimized"):
            model = replace(model, name=self._free_name(model.name))
        return outcome.result, [model]

    def of_failure(self, failure: Failure) -> list[Record]:
        """Return the records to write with the job's failure."""
        return []

    def _free_name(self, name: str) -> str:
        """Return the name, or else the name with a number above those that it has lately had."""
        latest = self.records.slice(Model, Model.name_index(name), 0, _NAMES_READ, newest_first=True)
        if not latest:
            return name
        endings = (NUMBERED.fullmatch(str(one.name).removeprefix(name)) for one in latest)
        names = (f"{name}-{number}" for number in count(max(int(one[1]) if one else 1 for one in endings) + 1))
        return next(one for one in names if not self.records.count(Model, Model.name_index(one)))
