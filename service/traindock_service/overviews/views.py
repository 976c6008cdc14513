"""Show things as the API does: each with its records and its next step."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from traindock_core.errors import NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.records import Page

from .next_step import NextStep, next_step
from .state import State, state_of
from .things import thing_of, things


@dataclass(frozen=True, kw_only=True)
class Overview(State):
    """The state of one thing, with its next step."""

    next_step: NextStep


def get(backend: Backend, id: str) -> Overview:
    """Return the overview that a dataset or an inbox belongs to."""
    return _overview(backend, thing_of(backend.records, id))


def page(backend: Backend, search: str | None, after: str | None, limit: int) -> Page[Overview]:
    """Return a page of overviews, the most recently begun first."""
    ids, found = list(islice(things(backend.records, after, search), limit + 1)), []
    for id in ids[:limit]:
        with suppress(NotFound):
            found.append(_overview(backend, id))
    return Page(found, has_more=len(ids) > limit)


def _overview(backend: Backend, id: str) -> Overview:
    state = state_of(backend, id)
    return Overview(**vars(state), next_step=next_step(backend.records, state))
