"""Give older data its `task` and its scores. It has flat fields, where `top1` may hold precision at 1."""

from dataclasses import asdict

from ..entities.scores import Score
from ..tasks import CLASSIFICATION, MULTI_LABEL, labelling_task
from .steps import Document, Steps

_FIGURES = ("top5", "balanced_accuracy", "macro_f1", "micro_f1")


def _add_scores(part: Document, *prefixes: str) -> str:
    """Build the score of each prefix from the flat fields, empty those that the task lacks, and return the task."""
    several = any(part.get(prefix + MULTI_LABEL.metric) is not None for prefix in prefixes)
    metric = (MULTI_LABEL if several else CLASSIFICATION).metric
    for prefix in prefixes:
        on_validation = prefix == "validation_"
        split = "validation" if on_validation else part.get("split", "")
        images = part.get("validation_images" if on_validation else "images")
        if (value := part.get(prefix + metric)) is None:
            continue
        score = asdict(Score.of_share(metric, value, split, images))
        if several:
            score["interval"] = part.get(f"{prefix}{metric}_interval")
            part |= dict.fromkeys([f"{prefix}top1", f"{prefix}balanced_accuracy"])
        part[f"{prefix}score"] = score
        part["validation_interval" if on_validation else f"{prefix}{metric}_interval"] = score["interval"]
        if not on_validation:
            part[f"{prefix}figures"] = {
                one: part[prefix + one] for one in _FIGURES if part.get(prefix + one) is not None
            }
    return labelling_task(several)


def _dataset(record: Document) -> None:
    _manifest(record["contents"])


def _manifest(manifest: Document) -> None:
    manifest["task"] = labelling_task(manifest.pop("multi_label", False))


def _model(record: Document) -> None:
    _add_scores(record, "", "validation_")
    record["task"] = labelling_task(record.get("thresholds") is not None)


def _job(record: Document) -> None:
    kind = record["spec"].setdefault("kind", "train")
    if result := record.get("result"):
        result["kind"] = kind
        task = _add_scores(result, "", "validation_")
        result["task"] = task if result.keys() & {"score", "validation_score"} else None  # only its model's record says
        _move(result)
        for change in filter(None, map((result.get("optimization") or {}).get, ("validation", "test"))):
            _add_scores(change, "", "parent_")


def _move(record: Document) -> None:
    if evidence := record.get("evidence"):
        _add_scores(evidence, "", "live_")


def scored_epoch(epoch: Document) -> Document:
    """Return an epoch or a candidate with its score. Those of a journal that is still in Redis have no format."""
    if "validation_score" not in epoch:
        _add_scores(epoch, "validation_")
    return epoch


def _history(document: Document) -> None:
    sent = (event["data"] for event in document.get("events", ()) if event["type"] == "epoch")
    for epoch in (*document.get("epochs", ()), *document.get("candidates", ()), *sent):
        scored_epoch(epoch)


def _metrics(metrics: Document) -> None:
    _history(metrics)
    for evaluation in filter(None, (metrics.get("evaluation"), (metrics.get("against") or {}).get("evaluation"))):
        evaluation["task"] = _add_scores(evaluation, "")


STEPS: Steps = {
    "dataset": _dataset,
    "manifest.json": _manifest,
    "model": _model,
    "job": _job,
    "move": _move,
    "journal": _history,
    "checkpoint": _history,
    "metrics.json": _metrics,
}
