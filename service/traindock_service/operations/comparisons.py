from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from traindock_core.entities import FINAL, Comparison, Handling, Job, JobStatus, Request, Row
from traindock_core.entities.hardware import Worker
from traindock_core.entities.spec import Spec
from traindock_core.errors import Conflict, Invalid, NotFound
from traindock_core.kinds import ComparisonSpec
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.dispatch import try_dispatch
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.records import Page

from ..comparisons.selection import choose_rows
from ..comparisons.verdict import RowView, Verdict, judge
from . import admission


@dataclass(frozen=True)
class ComparisonView:
    comparison: Comparison
    verdict: Verdict

    @property
    def spec(self) -> Spec:
        return self.verdict.rows[0].job.spec

    @property
    def status(self) -> JobStatus:
        """It has succeeded once every row has ended and any has figures, unless it was cancelled."""
        statuses = {one.job.status for one in self.verdict.rows}
        if not statuses <= set(FINAL):
            return "queued" if statuses == {"queued"} else "running"
        return "cancelled" if "cancelled" in statuses else "succeeded" if "succeeded" in statuses else "failed"

    @property
    def finished_at(self) -> datetime | None:
        ends = [one.job.finished_at for one in self.verdict.rows if one.job.finished_at]
        return max(ends) if self.status in FINAL else None


def submit(
    backend: Backend,
    request: Request | None,
    *,
    devices: Sequence[str] = (),
    runtimes: Sequence[str] = (),
    precisions: Sequence[str] = (),
    priority: int = 0,
    **workload: Any,
) -> ComparisonView:
    if made := backend.records.find_by_idempotency_key(Comparison, request):
        return get(backend, made.id)
    spec = ComparisonSpec(comparison=new_id("cmp"), **workload)
    if spec.steps and spec.epochs:
        raise Invalid("invalid_request", "steps: Give either steps or epochs.", field="steps")
    backbone = admission.check_training(backend, spec)
    chosen = choose_rows(
        backend.fleet.workers(), backbone, devices, runtimes, precisions, stored_model=spec.model != backbone.name
    )
    return _queue(backend, request, spec, chosen, priority)


def repeat(backend: Backend, request: Request | None, id: str) -> ComparisonView:
    """Queue a new comparison with the same workload and the same rows. Each row's worker must be online."""
    if made := backend.records.find_by_idempotency_key(Comparison, request):
        return get(backend, made.id)
    rows = get(backend, id).verdict.rows
    first = rows[0].job
    assert isinstance(first.spec, ComparisonSpec)
    spec = replace(first.spec, comparison=new_id("cmp"))
    backbone, workers = admission.check_training(backend, spec), backend.fleet.workers()
    chosen = []
    for row in (one.row for one in rows):
        same = [f"worker:{row.worker}"], [row.runtime], [row.precision]
        chosen += choose_rows(workers, backbone, *same, stored_model=spec.model != backbone.name)
    return _queue(backend, request, spec, chosen, first.handling.priority)


def _queue(
    backend: Backend, request: Request | None, spec: ComparisonSpec, chosen: Sequence[tuple[Worker, str]], priority: int
) -> ComparisonView:
    admission.require_trainable(admission.check_dataset(backend, spec.dataset), "a comparison of devices")
    admission.check_room(backend)
    jobs, rows = [], []
    for worker, precision in chosen:
        device, runtime = worker.device, worker.runtimes[0]
        own = replace(spec, device=f"worker:{worker.name}", runtime=runtime, precision=precision)
        jobs.append(Job(id=new_id("job"), spec=own, handling=Handling(priority=priority)))
        rows.append(
            Row(
                job=jobs[-1].id,
                worker=worker.name,
                device=device.id,
                device_name=device.name,
                runtime=runtime,
                precision=precision,
            )
        )
    made = lifecycle.submit_with(backend, Comparison(id=spec.comparison, request=request, rows=tuple(rows)), jobs)
    try_dispatch(backend)
    return _view(backend, made)


def get(backend: Backend, id: str, baseline: int | None = None) -> ComparisonView:
    comparison = backend.records.get(Comparison, id)
    if baseline and baseline > len(comparison.rows):
        message = f"baseline: {id} has rows 1 to {len(comparison.rows)}."
        raise Invalid("invalid_request", message, field="baseline")
    return _view(backend, comparison, baseline)


def page(backend: Backend, after: str | None, limit: int) -> Page[ComparisonView]:
    found = backend.records.page(Comparison, "all", after=after, limit=limit)
    views = []
    for comparison in found.data:
        with suppress(NotFound):  # deleted meanwhile
            views.append(_view(backend, comparison))
    return Page(views, found.has_more)


def cancel(backend: Backend, id: str) -> ComparisonView:
    """Rows that have ended keep their figures."""
    for row in backend.records.get(Comparison, id).rows:
        with suppress(Conflict):
            lifecycle.cancel(backend, row.job)
    return get(backend, id)


def delete(backend: Backend, id: str) -> None:
    view = get(backend, id)
    if view.status not in FINAL:
        raise Conflict("comparison_not_finished", f"The comparison {id} is {view.status}. Cancel it first.")
    backend.records.delete(Comparison, id)  # and the keeper its jobs


def _view(backend: Backend, comparison: Comparison, baseline: int | None = None) -> ComparisonView:
    rows = [
        RowView(number=number, row=row, job=backend.records.get(Job, row.job))
        for number, row in enumerate(comparison.rows, 1)
    ]
    return ComparisonView(comparison, judge(rows, baseline))
