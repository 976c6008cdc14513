"""The service's state as Prometheus metrics. They are read from Redis, so any API process gives the same."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping

from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from traindock_core.entities import Delivery, Job
from traindock_core.entities.spec import RUNTIMES
from traindock_core.store import counters
from traindock_core.store.backend import Backend

from ..monitoring.prometheus import endpoint_metrics

_TALLIES = {
    "finished": ("jobs_finished", "status", "Jobs that have reached a final status."),
    "failures": ("failures", "code", "Attempts that were cut short or failed, and jobs that failed while queued."),
    "starts": ("attempts_started", "device", "Attempts that have started."),
    "wait_seconds": ("queue_wait_seconds", "device", "The time that those attempts had waited."),
    "images": ("trained_images", "device", "Images that have been through a training step."),
}


class Collector:
    def __init__(self, backend: Backend, project: str | None = None) -> None:
        """`project` is that of the caller's key, if it has sent one."""
        self._backend, self._project = backend, project

    def collect(self) -> Iterator[Metric]:
        backend = self._backend
        workers = backend.fleet.workers()
        depth: Counter[str] = Counter({"auto": 0})
        wanted: Counter[str] = Counter()
        for lane, size in backend.queue.lanes():
            depth[lane.device] += size
            if lane.device != "worker":
                runtime = own if (own := lane.requirements["runtime"]) in RUNTIMES else "torch"  # which offers the rest
                wanted[f"{lane.device.partition(':')[0]} {runtime}"] += size * lane.device_count
        now = time.time()
        oldest = {device: max(0, now - (backend.queue.waiting_since(device) or now)) for device in depth}
        busy = Counter(f"{worker.device.kind} {worker.runtimes[0]}" for worker in workers if worker.busy)
        yield _gauge("wanted_devices", "kind runtime", "Devices that queued jobs ask for.", wanted)
        yield _gauge("busy_devices", "kind runtime", "Workers that hold a job.", busy)
        yield _gauge("queue_depth", "device", "Queued jobs, by the device that they ask for.", depth)
        yield _gauge("queue_oldest_seconds", "device", "The longest that any of them has waited.", oldest)
        unfinished = {status: backend.records.count(Job, status) for status in ("queued", "running", "paused")}
        yield _gauge("jobs", "status", "Unfinished jobs.", unfinished)
        yield _gauge("workers", "device", "Workers that are online.", Counter(worker.device.id for worker in workers))
        messages = {status: backend.records.count(Delivery, status) for status in ("pending", "failed")}
        yield _gauge("webhook_messages", "status", "Messages that have not been delivered.", messages)
        totals = counters.read(backend.redis)
        for tally, (name, label, meaning) in _TALLIES.items():
            counter = CounterMetricFamily(f"traindock_{name}", meaning, labels=[label])
            for value, total in totals[tally].items():
                counter.add_metric([value], total)
            yield counter
        yield from endpoint_metrics(backend, self._project)


def _gauge(name: str, labels: str, meaning: str, values: Mapping[str, float]) -> Metric:
    """Return a gauge. Several labels, and so their values, have spaces between them."""
    gauge = GaugeMetricFamily(f"traindock_{name}", meaning, labels=labels.split())
    for value, amount in values.items():
        gauge.add_metric(value.split(), amount)
    return gauge
