"""Define the requests and the responses of usage and the audit."""

from datetime import UTC

from marshmallow import Schema
from marshmallow.fields import AwareDateTime, DateTime, List, String

from .inputs import Query, text
from .outputs import maybe, out
from .paging import PageQuery


def _moment(description: str) -> AwareDateTime:
    rule = "Must be a time such as 2026-03-01T00:00:00Z. In a URL, write a plus sign as %2B."
    return AwareDateTime(default_timezone=UTC, error_messages={"invalid": rule}, metadata={"description": description})


class UsageQuery(Query):
    since = _moment("Count device time from this moment. With no time zone, it is in UTC.")
    until = _moment("Count device time up to this moment.")


class AuditQuery(PageQuery):
    record = text("Only entries with this record: an id, or the name that an endpoint has or had.")
    key = text("Only changes by the key with this id or name.")


class AuditEntrySchema(Schema):
    id = out(String)
    created_at = out(DateTime)
    created_by = maybe(String, about="The key's name. It is operator for `traindock-server keys`.")
    key = maybe(String, about="The key's id. Null for the operator, and for what a job did on a key's behalf.")
    action = out(String, about="The route's operationId, or create_key, revoke_key, create_model or move_endpoint.")
    path = maybe(String, about="Of the request.")
    records = out(
        List, String(), about="The ids of those that were created, changed or deleted, and of those that they use."
    )
