"""Look at an endpoint's traffic, record its status, and tell its webhook when that changes."""

from contextlib import suppress
from dataclasses import replace

from traindock_core.entities import Delivery, Endpoint, Model, now
from traindock_core.entities.endpoints import DRIFTING
from traindock_core.errors import Conflict
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id

from .capturing import want
from .drift import Finding, judge
from .normal import FIRST_TRAFFIC, Normal, normal_of, take_first_traffic
from .traffic import Traffic


def look(backend: Backend, endpoint: Endpoint, model: Model) -> tuple[Finding, Normal | None, int]:
    """Return the verdict on the live model's latest predictions, their normal, and how many they are."""
    recent, normal = Traffic(backend.redis, endpoint.id).recent(model.id), normal_of(backend, endpoint, model)
    return judge(normal, model, recent, was_drifting=endpoint.status == DRIFTING), normal, len(recent)


def watch(backend: Backend, endpoint: Endpoint) -> None:
    """Bring an endpoint's status up to date, and have the photos that show a drift captured."""
    model = backend.records.get(Model, endpoint.model)
    finding, normal, count = look(backend, endpoint, model)
    if not normal and count >= FIRST_TRAFFIC:
        with suppress(Conflict):
            watch(backend, take_first_traffic(backend, endpoint))
        return
    if endpoint.inbox:
        want(backend.redis, endpoint.id, finding.drifted, "drifted")

    def change(old: Endpoint) -> Endpoint:
        is_stale = old.live_watch.normal != endpoint.live_watch.normal
        if is_stale or (old.told_status, old.status) == (finding.status, finding.status):
            return old
        since = old.live_watch.since if old.status == finding.status else now()
        return replace(
            old, watch=replace(old.live_watch, status=finding.status, since=since), told_status=finding.status
        )

    def deliveries(old: Endpoint, new: Endpoint) -> list[Delivery]:
        if not new.webhook or new.status == old.told_status or new.status not in new.webhook.statuses:
            return []
        data = {"id": new.id, "name": new.name, "model": new.model, "status": new.status}
        data |= {"previous_status": old.told_status}
        message = {**data, "reasons": list(finding.reasons)}
        return [
            Delivery(id=new_id("msg"), project=new.project, job=new.id, type=f"endpoint.{new.status}", data=message)
        ]

    if change(endpoint) is not endpoint:
        backend.records.update(Endpoint, endpoint.id, change, creating=deliveries)
