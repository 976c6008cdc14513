"""Define the record of a sweep, which searches for the best training options."""

import math
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from .base import Failure, Record
from .jobs import FINAL, Handling, JobStatus, Webhook
from .spec import Spec


@dataclass(frozen=True)
class Range:
    """A range is the values from `low` to `high`, both included. With `log`, each order of magnitude is as likely."""

    low: int | float
    high: int | float
    log: bool = False

    @property
    def middle(self) -> int | float:
        """Return the value that half of the samples are below, to three digits where the range allows."""
        exact = math.sqrt(self.low * self.high) if self.log else (self.low + self.high) / 2
        return round(exact) if isinstance(self.low, int) else min(self.high, max(self.low, float(f"{exact:.3g}")))


Space = dict[str, Range | list[Any]]  # the values to try, by option


@dataclass(frozen=True, kw_only=True)
class Sweep(Record):
    """A sweep holds what was asked for. Its progress is in its trials, which are jobs, and are deleted with it."""

    noun = "sweep"
    id_prefix = "sweep"

    status: JobStatus = "running"
    spec: Spec
    search: Space | None  # None until the default space has been derived from the first trial's plan
    starts_with_defaults: bool
    trials: int
    prune: bool = True
    handling: Handling = field(default_factory=Handling)
    metadata: dict[str, Any] = field(default_factory=dict)
    webhook: Webhook | None = None
    cancelling: bool = False
    error: Failure | None = None
    finished_at: datetime | None = None

    def _indexes(self) -> set[str]:
        return {"finished" if self.status in FINAL else "unfinished", *(f"using:{id}" for id in self.inputs)}

    @property
    def inputs(self) -> set[str]:
        """Return the ids of the records that any of its trials may need, including the trials still to be made."""
        searched = (self.search or {}).get("model")
        return set() if self.status in FINAL else self.spec.inputs.union(searched if isinstance(searched, list) else ())
