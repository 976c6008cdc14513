"""Define a job's part in a sweep."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A trial is a job that succeeds with a validation score, and makes no model.

    The best trial gets a second job, its `final`, which starts from its last state, and tests and exports it.
    """

    sweep: str
    number: int  # from 1
    options: dict[str, Any]  # in which it differs from the sweep's own
    final: bool = False
