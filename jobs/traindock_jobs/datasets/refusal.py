"""Define the refusal of a dataset that other options may read."""

from collections.abc import Iterable
from typing import Any

from traindock_core.entities import Suggestion
from traindock_core.errors import Invalid

SuggestedOptions = dict[str, Any]  # options that are worth trying


class Refusal(Invalid):
    """A refusal gives the cause, and no advice. Its `leads` are tried first, and those that work become advice.

    With `only`, the leads are the possible answers, the likeliest first, and no others are tried.
    """

    def __init__(self, code: str, message: str, leads: Iterable[SuggestedOptions] = (), *, only: bool = False) -> None:
        super().__init__(code, message)
        self.leads = list(leads)
        self.only = only
        self.suggestions: tuple[Suggestion, ...] = ()
