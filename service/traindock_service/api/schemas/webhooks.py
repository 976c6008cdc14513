import base64
from typing import Any, get_args
from urllib.parse import urlsplit

from marshmallow import Schema, ValidationError, post_load
from marshmallow.fields import DateTime, List, String

from traindock_core.entities import FINAL, JobStatus, Try, Webhook
from traindock_core.entities.endpoints import STATUSES

from .derived import schema_of
from .inputs import Input, choice
from .outputs import many, out, status


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        sound = False
    if not (sound and len(url) <= 2000 and url.isascii() and url.isprintable() and " " not in url):
        raise ValidationError("Must be an http:// or https:// URL in ASCII, with no user name or password.")


def _check_secret(secret: str) -> None:
    try:
        key = base64.b64decode(secret.removeprefix("whsec_"), validate=True)
    except ValueError:
        key = b""
    if not secret.startswith("whsec_") or not 24 <= len(key) <= 64:
        raise ValidationError("Must be whsec_ and then 24 to 64 random bytes in base64.")


class WebhookRequestSchema(Input):
    usual_statuses: tuple[str, ...] = FINAL

    url = String(required=True, validate=_check_url)
    secret = String(required=True, validate=_check_secret, metadata={"description": "It is never returned."})
    statuses = List(
        choice(get_args(JobStatus), "A status."),
        metadata={"description": "A message is sent when the job changes to one of these. Default: the final three."},
    )

    @post_load
    def _as_webhook(self, data: dict[str, Any], **_: Any) -> Webhook:
        return Webhook(
            url=data["url"],
            secret=data["secret"],
            statuses=tuple(dict.fromkeys(data.get("statuses", self.usual_statuses))),
        )


class EndpointWebhookRequestSchema(WebhookRequestSchema):
    usual_statuses = STATUSES

    statuses = List(
        choice(STATUSES, "A status."),
        metadata={"description": "A message is sent when the endpoint changes to one of these. Default: all."},
    )


class DeliverySchema(Schema):
    id = out(String, about="The message's `webhook-id`, the same in every try.")
    type = out(String)
    status = status(("pending", "delivered", "failed"))
    tries = many(schema_of(Try))
    next_try_at = out(DateTime, null=True)
    created_at = out(DateTime)
