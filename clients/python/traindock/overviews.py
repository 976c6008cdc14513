"""The overview of each thing that is being built: a dataset with its versions, or an inbox with no dataset yet."""

from collections.abc import Iterator

from .generated.api.overviews import get_overview, list_overviews
from .generated.models import Overview
from .transport import Transport


class Overviews:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def get(self, id: str) -> Overview:
        """Return the latest data, best model, endpoints, inboxes and next step. `id` is any version's or an inbox's."""
        return self._transport.call(get_overview.sync, id)

    def list(self, *, search: str | None = None) -> Iterator[Overview]:
        """Return the overviews, the most recently begun first. `search` has words of their names."""
        return self._transport.paged(list_overviews.sync, search=search)
