"""For the app that receives a job's webhook. Any Standard Webhooks library does the same."""

import base64
import hmac
import json
import secrets
import time
from collections.abc import Mapping
from typing import Any

from .errors import TraindockError


class InvalidSignature(TraindockError):
    code = "invalid_signature"


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def verify(secret: str, body: bytes, headers: Mapping[str, str], *, tolerance: float = 300) -> dict[str, Any]:
    """The message, if `body` is exactly as it was signed within the last `tolerance` seconds."""
    given = {name.lower(): value for name, value in headers.items()}
    try:
        id, timestamp, signatures = (given[f"webhook-{name}"] for name in ("id", "timestamp", "signature"))
        age = time.time() - int(timestamp)
    except (KeyError, ValueError, OverflowError):
        raise InvalidSignature("The request lacks a webhook's headers.") from None
    if abs(age) > tolerance:
        raise InvalidSignature(f"The message was signed {age:.0f} seconds ago, and so may be a replay.")
    key = base64.b64decode(secret.removeprefix("whsec_"))
    expected = b"v1," + base64.b64encode(hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256"))
    if not any(hmac.compare_digest(expected, one.encode()) for one in signatures.split()):
        raise InvalidSignature("The signature does not match.")
    message: dict[str, Any] = json.loads(body)
    return message
