from datetime import datetime

from traindock_core.store.records import Page

from ...operations import accounts, audit
from ..context import Blueprint, backend
from ..schemas.accounts import AuditQuery, UsageQuery
from ..schemas.derived import schema_of
from ..schemas.paging import list_of

routes = Blueprint("accounts", __name__, url_prefix="/v1", description="What a project uses, and who changed it.")


@routes.operation("GET", "/usage", "get_usage", schema_of(accounts.Usage), query=UsageQuery)
def usage(since: datetime | None = None, until: datetime | None = None) -> accounts.Usage:
    """Get the bytes that the caller's project stores, and the device seconds that its jobs have taken."""
    return accounts.usage(backend(), since, until)


@routes.operation("GET", "/audit", "list_audit_entries", list_of(schema_of(audit.AuditView)), query=AuditQuery)
def audit_page(
    record: str | None = None, key: str | None = None, after: str | None = None, limit: int = AuditQuery.LIMIT
) -> Page[audit.AuditView]:
    """List who changed what in the caller's project, newest first."""
    return audit.page(backend().records, record, key, after, limit)
