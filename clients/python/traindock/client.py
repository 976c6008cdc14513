import os
from collections.abc import Iterator
from datetime import datetime
from typing import Self

import httpx

from . import local
from .catalogue import Backbones, Workers
from .comparisons import Comparisons
from .datasets import Datasets
from .endpoints import Endpoints
from .errors import ConnectionFailed, UsageError
from .generated.api.accounts import get_usage, list_audit_entries
from .generated.models import AuditEntry, Usage
from .generated.types import UNSET
from .inboxes import Inboxes
from .jobs import Jobs
from .keys import Keys
from .models import Models
from .overviews import Overviews
from .sweeps import Sweeps
from .transport import Transport


class Client:
    """`url` and `api_key` default to TRAINDOCK_URL and TRAINDOCK_API_KEY, and then to a local embedded stack's.

    `timeout` is the seconds that any one read or write may take. A request that meets an outage is repeated
    `retries` times, under one idempotency key.
    """

    def __init__(
        self, url: str | None = None, api_key: str | None = None, *, timeout: float = 60, retries: int = 3
    ) -> None:
        url = url or os.environ.get("TRAINDOCK_URL") or local.stack_url()
        if not url:
            raise ConnectionFailed(
                "No service is up. Set TRAINDOCK_URL, or start one: `./run up` in a clone, or `traindock-server up`."
            )
        if not url.startswith(("http://", "https://")):
            raise UsageError(f"The service's URL is {url!r}, but must start with http:// or https://.")
        api_key = (api_key or os.environ.get("TRAINDOCK_API_KEY") or local.stack_key(url) or "").strip()
        if not (api_key.isascii() and api_key.isprintable()):
            raise UsageError("The API key has characters that no key has.")
        self.url = url
        try:
            self._transport = Transport(url, api_key, timeout, retries)
        except httpx.InvalidURL as error:
            raise UsageError(f"The service's URL {url!r} is not valid: {error}") from None
        self.overviews = Overviews(self._transport)
        self.datasets = Datasets(self._transport)
        self.jobs = Jobs(self._transport)
        self.inboxes = Inboxes(self._transport, self.jobs, self.datasets)
        self.models = Models(self._transport, self.jobs)
        self.endpoints = Endpoints(self._transport, self.jobs)
        self.sweeps = Sweeps(self._transport, self.jobs)
        self.comparisons = Comparisons(self._transport)
        self.keys = Keys(self._transport)
        self.backbones = Backbones(self._transport)
        self.workers = Workers(self._transport)

    def usage(self, *, since: datetime | None = None, until: datetime | None = None) -> Usage:
        """Return the bytes that this key's project stores, and its jobs' device seconds between two moments."""
        return self._transport.call(get_usage.sync, since=since or UNSET, until=until or UNSET)

    def audit(self, *, record: str | None = None, key: str | None = None) -> Iterator[AuditEntry]:
        """Return who changed what, newest first. `record` and `key` filter it, by id or by name."""
        return self._transport.paged(list_audit_entries.sync, record=record, key=key)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
