"""Show each endpoint's counts as Prometheus metrics."""

from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

from traindock_core.entities import Endpoint, Model
from traindock_core.entities.endpoints import STATUSES
from traindock_core.store.backend import Backend

from .periods import latency_histogram
from .traffic import CONFIDENCE_UNITS, LATENCY_BOUNDS_MS, Traffic, parts_of, sources_of

_LABELS = ["endpoint", "model", "role"]
_BOUNDS = [*(str(bound / 1000) for bound in LATENCY_BOUNDS_MS), "+Inf"]
_COUNTERS = {  # by the name of the count
    "predictions": ("predictions", "Predictions that endpoints have answered."),
    "confidence": ("prediction_confidence", "The sum of their confidences."),
    "unknown": ("predictions_unknown", "Those that were unknown."),
    "captured": ("photos_captured", "Photos that were captured."),
    "not_captured": ("photos_not_captured", "Photos that were wanted, and were over a cap or could not be stored."),
    "disagreed": ("shadow_disagreements", "A shadow's predictions that differed from the live model's."),
    "shed": ("shadow_shed", "Photos that a shadow was spared, under load."),
}


def endpoint_metrics(backend: Backend, project: str | None) -> Iterator[Metric]:
    """Yield the metrics of every endpoint. Only in the caller's own project do classes have names, and not numbers."""
    counters = {
        count: CounterMetricFamily(f"traindock_{name}", meaning, labels=_LABELS)
        for count, (name, meaning) in _COUNTERS.items()
    }
    errors = CounterMetricFamily("traindock_prediction_errors", "Predictions that failed.", labels=[*_LABELS, "code"])
    classes = CounterMetricFamily("traindock_predicted_labels", "Labels that were given.", labels=[*_LABELS, "label"])
    seconds = HistogramMetricFamily("traindock_prediction_seconds", "The time of a prediction.", labels=_LABELS)
    statuses = GaugeMetricFamily(
        "traindock_endpoint_status", "1 for its status.", labels=["endpoint", "model", "status"]
    )
    for endpoint in backend.records.scan(Endpoint, "all"):
        for status in STATUSES:
            statuses.add_metric([endpoint.name, endpoint.model, status], status == endpoint.status)
        for source in sources_of(endpoint):
            model, _, live = source.partition("/")
            labels = [endpoint.name, model, "shadow" if live else "live"]
            counts = Traffic(backend.redis, endpoint.id).total(source)
            for count, counter in counters.items():
                counter.add_metric(labels, counts.get(count, 0) / (CONFIDENCE_UNITS if count == "confidence" else 1))
            for code, count_of_code in parts_of(counts, "error").items():
                errors.add_metric([*labels, code], count_of_code)
            record = None if endpoint.project == project else backend.records.find(Model, model)
            numbers = {name: f"#{at}" for at, name in enumerate(record.classes if record else ())}
            for name, given in parts_of(counts, "class").items():
                if shown := name if endpoint.project == project else numbers.get(name):
                    classes.add_metric([*labels, shown], given)
            buckets = list(zip(_BOUNDS, accumulate(latency_histogram(counts)), strict=True))
            seconds.add_metric(labels, buckets, counts.get("microseconds", 0) / 1e6)
    yield from (*counters.values(), errors, classes, seconds, statuses)
