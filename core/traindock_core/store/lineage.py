"""Find out what a model and its ancestors trained on."""

from collections.abc import Iterable

from ..entities import Dataset, Model
from ..entities.models import Lineage
from .image_pools import with_pool
from .records import Records


def lineage_of(records: Records, models: Iterable[Model]) -> Lineage:
    """Return where the training images of some models are recorded.

    A model of format 1 has no record of its own, so its dataset and its parent are looked up.
    """
    files, datasets = [], {}
    unknown: list[str] = []
    waiting = list(models)
    while waiting:
        model = waiting.pop()
        unknown += model.unknown_ancestors
        if model.seen:
            files.append(model.seen)
        elif model.origin == "uploaded":
            unknown.append(model.id)
        elif model.origin != "pretrained":
            parent = records.find(Model, model.parent) if model.parent else None
            if parent:
                waiting.append(parent)
            elif model.parent:
                unknown.append(model.parent)
            # An optimized model's dataset is, unless its job named another, the one that its parent trained on.
            if model.origin == "trained" or not parent:
                if dataset := records.find(Dataset, model.dataset or ""):
                    datasets[dataset.id] = with_pool(records, dataset)
                else:
                    unknown.append(model.id)
    return Lineage(files=tuple(files), datasets=tuple(datasets.values()), unknown=tuple(dict.fromkeys(unknown)))
