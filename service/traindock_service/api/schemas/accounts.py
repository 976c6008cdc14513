"""Define the requests of usage and the audit."""

from datetime import UTC

from marshmallow.fields import AwareDateTime

from .inputs import Query, text
from .paging import PageQuery


def _moment(description: str) -> AwareDateTime:
    rule = "Must be a time such as 2026-03-01T00:00:00Z. In a URL, write a plus sign as %2B."
    return AwareDateTime(default_timezone=UTC, error_messages={"invalid": rule}, metadata={"description": description})


class UsageQuery(Query):
    since = _moment("Count device time from this moment. With no time zone, it is in UTC.")
    until = _moment("Count device time up to this moment.")


class AuditQuery(PageQuery):
    record = text("Only entries with this record: an id, or a name that it has or had.", longest=300)
    key = text("Only changes by the key with this id or name.")
