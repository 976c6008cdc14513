from datetime import datetime

from traindock_core.entities import AuditEntry
from traindock_core.store.records import Page

from ...operations import accounts
from ..context import Blueprint, backend
from ..schemas.accounts import AuditEntrySchema, AuditQuery, UsageQuery
from ..schemas.derived import schema_of
from ..schemas.paging import list_of

routes = Blueprint("accounts", __name__, url_prefix="/v1", description="What a project uses, and who changed it.")


@routes.operation("GET", "/usage", "get_usage", schema_of(accounts.Usage), query=UsageQuery)
def usage(since: datetime | None = None, until: datetime | None = None) -> accounts.Usage:
    """Get the bytes that the caller's project stores, and the device seconds that its jobs have taken."""
    return accounts.usage(backend(), since, until)


@routes.operation("GET", "/audit", "list_audit_entries", list_of(AuditEntrySchema), query=AuditQuery)
def audit(
    record: str | None = None, key: str | None = None, after: str | None = None, limit: int = AuditQuery.LIMIT
) -> Page[AuditEntry]:
    """List who changed what in the caller's project, newest first."""
    return accounts.audit(backend(), record, key, after, limit)
