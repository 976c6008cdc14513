"""`Idempotency-Key`: a creating request that is sent again makes nothing new."""

import hashlib
import json
from typing import Any

from flask import request

from traindock_core.entities import Request
from traindock_core.errors import Invalid

_HEADER = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Any text of up to 255 characters. A repeat with the same key returns what the first made.",
    "schema": {"type": "string", "maxLength": 255},
}


def document_header(route: Any) -> None:
    """Add the header to a route's parameters. flask-smorest's `doc` would replace its query options."""
    route._apidoc.setdefault("arguments", {}).setdefault("parameters", []).append(_HEADER)


def this_request(*, body_is_json: bool = True) -> Request | None:
    """A streamed body cannot be compared before it is read, so its length stands in for it."""
    if not (key := request.headers.get("Idempotency-Key")):
        return None
    if len(key) > 255:
        raise Invalid("invalid_request", "Idempotency-Key: It may have up to 255 characters.", field="Idempotency-Key")
    body = json.loads(request.get_data() or b"{}") if body_is_json else request.content_length
    return Request(key=_hash(key), content=_hash([request.path, sorted(request.args.items()), body]))


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
