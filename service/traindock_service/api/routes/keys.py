from typing import Any

from flask import g

from traindock_core.entities import Key
from traindock_core.entities.keys import READ_WRITE
from traindock_core.store.records import Page

from ...operations import keys
from ..auth import require_admin
from ..context import Blueprint, backend
from ..idempotency import this_request
from ..schemas.keys import KeyRequestSchema, KeySchema, NewKeySchema
from ..schemas.paging import PageQuery, list_of

routes = Blueprint("keys", __name__, url_prefix="/v1/keys", description="The project's API keys, for an admin key.")
routes.before_request(require_admin)


@routes.operation("POST", "", "create_key", NewKeySchema, 201)
@routes.body(KeyRequestSchema, example={"name": "wallboard", "role": "read_only"})
def create(name: str, role: str = READ_WRITE, endpoint: str | None = None) -> tuple[dict[str, Any], dict[str, str]]:
    """Make a key in the caller's project. Its secret is shown once, so a repeat gets 409 `secret_already_shown`."""
    keys.require_endpoint(backend().records, role, endpoint)
    key, secret = keys.issue(backend().records, name, role, endpoint, this_request())
    return KeySchema().dump(key) | {"created_at": key.created_at, "secret": secret}, {"Cache-Control": "no-store"}


@routes.operation("GET", "", "list_keys", list_of(KeySchema), query=PageQuery)
def page(after: str | None = None, limit: int = PageQuery.LIMIT) -> Page[Key]:
    """List the project's keys, newest first. TRAINDOCK_API_KEY is not among them."""
    return backend().records.page(Key, "all", after=after, limit=limit)


@routes.operation("DELETE", "/<id>", "revoke_key")
def revoke(id: str) -> None:
    """Revoke another key, at once, and end its sessions. The keys that it has made go on working."""
    keys.revoke_as(g.caller, backend().records, id)
