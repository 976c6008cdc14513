"""The fields that a notebook shows of the largest records. Any other record shows those that have a value.

A field is a path such as `spec.model`, and is named by its last part unless `NAME=` stands before it.
"""

from typing import Any

from ..cli.tasks import view_of
from ..generated import models
from .facts import facts_of, is_empty, is_record

_MOST_FIELDS, _MOST_COLUMNS = 20, 8

_ALONE: dict[type, str] = {
    models.Dataset: "status error task version splits classes normal_class boxes=box_sizes.boxes created_at warnings",
    models.Job: "kind status phase waiting_for error spec.dataset spec.model progress.epoch progress.total_epochs "
    "result.score result.validation_score result.verdict result.promoted result.labelled_images result.added_images "
    "resulting_model=result.model worker started_at finished_at metadata result.warnings",
    models.Model: "task score validation_score classes backbone image_size engine precision size dataset job parent "
    "created_at warnings",
    models.Metrics: "evaluation.score kept_epoch against=against.model against.verdict "
    "its_score=against.evaluation.score weakest_classes=evaluation.classes faults likely_wrong_labels candidates",
    models.Evaluation: "score loss weakest_classes=classes mistakes",
    models.Inbox: "task classes images labelled skipped uncommitted dataset progress.accuracy progress.advice "
    "by_class=progress.classes",
    models.Overview: "task next_step=next_step.reason latest_data=dataset.id dataset.version dataset.splits "
    "best_model=best_model.id best_model.validation_score endpoints inboxes under_way=jobs",
    models.Sweep: "status error spec.dataset total_trials best_job=best.job best_model=best.model trials",
}
# A list has validation scores, as the test must not be chosen by.
_IN_A_LIST: dict[type, str] = {
    models.Dataset: "id name version status task splits classes",
    models.Job: "id kind status spec.model result.validation_score created_at",
    models.Model: "id name task backbone precision size validation_score",
    models.Inbox: "id name task images labelled uncommitted",
    models.Endpoint: "name model status shadow inbox revision",
    models.Overview: "id name task next_step=next_step.reason",
    models.Sweep: "id status spec.dataset total_trials best_model=best.model created_at",
    models.SweepTrial: "number status model options epochs pruned validation_score error",
    models.ComparisonRow: "number status device_name runtime precision images_per_second speedup score busy_cores "
    "departure error",
    models.ClassMetrics: "label images boxes precision recall f1 average_precision",
    models.DatasetWarning: "message count",
    models.Advice: "message",
}


def fields_of(record: Any) -> dict[str, Any]:
    """Return what to show of a record that stands alone, by name."""
    general = {name: value for name, value in facts_of(record).items() if name not in ("id", "name")}
    return _laid_out(record, _ALONE) or dict([*general.items()][:_MOST_FIELDS])


def columns_of(records: list[Any]) -> list[dict[str, Any]]:
    """Return the cells of some records' rows, by column. Each row has every column that any has a value for."""
    rows = [_laid_out(one, _IN_A_LIST, keeps_empty=True) for one in records]
    if any(rows):
        names = [name for name in rows[0] if not all(is_empty(row[name]) for row in rows)]
    else:
        rows = [facts_of(one) for one in records]
        names = [*dict.fromkeys(name for row in rows for name in row)]
        names = [name for name in names if name != "score" or "validation_score" not in names][:_MOST_COLUMNS]
    return [{name: row.get(name) for name in names} for row in rows]


def _laid_out(record: Any, layouts: dict[type, str], *, keeps_empty: bool = False) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for field in next((layout for kind, layout in layouts.items() if isinstance(record, kind)), "").split():
        name, _, path = field.rpartition("=")
        if not is_empty(value := _follow(record, path)) or keeps_empty:
            found[name or path.rpartition(".")[2]] = value
    return found


def _follow(record: Any, path: str) -> Any:
    owner, _, name = path.rpartition(".")
    if not is_record(record := _follow(record, owner) if owner else record):
        return None
    if name == "score" and isinstance(record, models.JobResult | models.Model | models.Evaluation):
        is_repeated = record.score == getattr(record, "validation_score", None)
        return None if is_repeated else view_of(record.task).describe_scores(record)
    if name == "classes" and isinstance(record, models.Evaluation):
        return sorted((one for one in record.classes if one.images), key=lambda one: one.f1 or one.recall or 0)
    return getattr(record, name)
