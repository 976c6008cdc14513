"""Send the webhook messages that are due. Each is a record, so its retries survive any restart."""

import logging
import random
import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from traindock_core.entities import Delivery, Endpoint, Job, Sweep, Try, now
from traindock_core.errors import NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.fleet import Fleet

from ..webhooks.sending import SECONDS, send
from ..webhooks.targets import allowed_networks

log = logging.getLogger(__name__)

# In units of TRAINDOCK_WEBHOOK_RETRY_SECONDS: by default from 5 seconds to 10 hours, and 28 hours in all.
_RETRY_PAUSES = (1, 6, 24, 120, 360, 1440, 3600, 7200, 7200)
_GONE = 410


class WebhookSender:
    """A courier sends webhook messages one at a time. A lease keeps two couriers from sending the same one."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._allowed = allowed_networks(backend.settings)
        self._leases = Fleet(backend.redis, 4 * SECONDS)  # longer than any one try
        self._name = f"courier:{secrets.token_hex(6)}"

    def deliver_due(self) -> None:
        """Try once to send each message that is due, and schedule a retry if that fails."""
        for waiting in self._backend.records.scan(Delivery, "pending"):
            if _is_due(waiting) and self._leases.reserve(waiting.id, self._name):
                try:
                    with suppress(NotFound):  # deleted with its job
                        self._deliver(waiting.id)
                finally:
                    self._leases.release(waiting.id, self._name)

    def _deliver(self, id: str) -> None:
        records = self._backend.records
        delivery = records.get(Delivery, id)  # again, now that no other courier can have it
        sender = (
            records.find(Sweep, delivery.job) or records.find(Endpoint, delivery.job) or records.get(Job, delivery.job)
        )
        if not sender.webhook:  # an endpoint's has been taken away
            records.update(Delivery, id, lambda old: replace(old, status="failed", next_try_at=None))
        elif _is_due(delivery):
            records.flush()  # nobody is told of what the bucket does not have
            outcome = send(sender.webhook, delivery, self._allowed)
            delivery = records.update(Delivery, id, lambda old: self._after_try(old, outcome))
            log.info("The webhook message %s is %s.", id, delivery.status, extra={"fields": {"job_id": delivery.job}})

    def _after_try(self, delivery: Delivery, outcome: Try) -> Delivery:
        delivery = replace(delivery, tries=(*delivery.tries, outcome), next_try_at=None)
        if outcome.status_code and 200 <= outcome.status_code < 300:
            return replace(delivery, status="delivered")
        if outcome.status_code == _GONE or len(delivery.tries) > len(_RETRY_PAUSES):
            return replace(delivery, status="failed")
        pause = _RETRY_PAUSES[len(delivery.tries) - 1] * self._backend.settings.webhook_retry_seconds
        return replace(delivery, next_try_at=now() + timedelta(seconds=pause * random.uniform(0.9, 1.1)))


def _is_due(delivery: Delivery) -> bool:
    return delivery.next_try_at is not None and delivery.next_try_at <= now()
