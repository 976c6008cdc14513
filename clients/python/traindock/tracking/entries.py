"""Give a job's options and scores the flat names that they have in MLflow."""

import json
from collections.abc import Mapping
from typing import Any

from ..generated.models import Job, JobResult

_LONGEST_VALUE = 500


def requested_params(job: Job) -> dict[str, str]:
    """Return the options that the request fixed."""
    return {name: _as_text(value) for name, value in job.spec.to_dict().items() if value not in (None, "auto")}


def planned_params(job: Job) -> dict[str, str]:
    """Return the values that the job trains with."""
    return {name: _as_text(choice.value) for name, choice in (job.plan or {}).items() if choice.value is not None}


def epoch_metrics(epoch: Mapping[str, Any]) -> dict[str, float]:
    """Return the figures of an `epoch` event, or of an epoch in the job's metrics."""
    score = epoch["validation_score"]
    figures = {name: epoch[name] for name in ("train_loss", "validation_loss")}
    return _stated(figures | {f"validation_{score['metric']}": score["value"], "epoch_seconds": epoch["seconds"]})


def final_metrics(result: JobResult) -> dict[str, float]:
    """Return the scores, each under its split, and a line's error rates."""
    found: dict[str, float | None] = {}
    for score in filter(None, (result.score, result.validation_score)):
        name = f"final_{score.split}_{score.metric}"
        found |= {name: score.value, f"final_{score.split}_images": score.images}
        found |= zip((f"{name}_low", f"{name}_high"), score.interval or (), strict=False)
    if result.score:
        found |= {f"final_{result.score.split}_{name}": one for name, one in (result.figures or {}).items()}
    if line := result.line:
        split, counts = ("test", line.test) if line.test else ("validation", line.validation)
        found |= {f"final_{split}_false_alarm_rate": counts.false_alarm_rate, f"final_{split}_caught": counts.caught}
    return _stated(found)


def _stated(figures: Mapping[str, float | None]) -> dict[str, float]:
    return {name: float(value) for name, value in figures.items() if value is not None}


def _as_text(value: object) -> str:
    return (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))[:_LONGEST_VALUE]
