"""Choose the best of a dataset's models. Scores of different images cannot be compared, so one version decides."""

from traindock_core.entities import Model
from traindock_core.store.records import Records

from .things import time_of

MOST_COMPARED = 200


def ranked_models(records: Records, line: str) -> list[Model]:
    """Return the models of the latest version that has any, the best on validation first. The newer wins a tie."""
    if not (version := _latest_version_with_a_model(records, line)):
        return []
    models = records.page(Model, f"dataset:{version}", after=None, limit=MOST_COMPARED, matching=_is_candidate).data
    # A model that had seen some of the validation images was scored without them, and so cannot be compared.
    most = max(map(_scored_images, models), default=0)
    comparable = (one for one in models if _scored_images(one) == most)
    return sorted(comparable, key=lambda one: (validation_value(one), one.id), reverse=True)


def validation_value(model: Model) -> float:
    """Return a model's validation score, or less than any score if it has none."""
    return model.validation_score.value if model.validation_score else -1


def _latest_version_with_a_model(records: Records, line: str) -> str | None:
    latest = None
    for model in records.newest(Model, f"line:{line}"):
        if latest and time_of(model.id) < time_of(latest):  # a model is younger than its dataset
            break
        if _is_candidate(model):
            latest = max(latest or "", model.dataset or "")
    return latest


def _is_candidate(model: Model) -> bool:
    """An optimized model is a copy, and nobody knows what an uploaded one has seen."""
    return model.origin == "trained" and not model.export_fault


def _scored_images(model: Model) -> int:
    return (model.validation_score and model.validation_score.images) or 0
