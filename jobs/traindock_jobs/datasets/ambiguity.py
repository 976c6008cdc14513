"""Define the refusal of a dataset that other options may read."""

from collections.abc import Iterable
from typing import Any

from traindock_core.entities import Suggestion
from traindock_core.errors import Invalid

Proposal = dict[str, Any]  # options that would settle a question


class Ambiguity(Invalid):
    """An ambiguity gives a question's cause, and proposals, the likeliest first. Those that work become suggestions.

    With `is_open`, the labels may be somewhere else altogether, so the upload's other sources are proposed too.
    """

    def __init__(self, code: str, message: str, proposals: Iterable[Proposal] = (), *, is_open: bool = False) -> None:
        super().__init__(code, message)
        self.proposals = list(proposals)
        self.is_open = is_open
        self.suggestions: tuple[Suggestion, ...] = ()
