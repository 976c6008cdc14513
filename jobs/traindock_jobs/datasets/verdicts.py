"""See a dataset as good parts and faults."""

from copy import copy
from dataclasses import replace

import numpy as np

from traindock_core.class_names import ClassNames
from traindock_core.entities.class_ids import ClassIds
from traindock_core.errors import Invalid
from traindock_core.store.dataset_files import SPLITS
from traindock_core.tasks import GOOD, TaskTraits, verdict_of
from traindock_core.wording import some_of

from .stored import Manifest, StoredDataset


def normal_class_of(manifest: Manifest, stated: str | None) -> str:
    """Return the class of good parts that a job states, or else the dataset's. Raise `Invalid` if there is none."""
    if name := ClassNames(manifest.classes).find(stated or manifest.normal_class or GOOD):
        return name
    cause = f"The dataset has no class {stated!r}." if stated else "Say which class is that of the good parts."
    message = f"normal_class: {cause} Its classes: {some_of(manifest.classes, 20)}."
    raise Invalid("unknown_label" if stated else "invalid_request", message, field="normal_class")


def as_verdicts(dataset: StoredDataset, task: TaskTraits, normal_class: str) -> StoredDataset:
    """Return a view whose classes are a task's verdicts. Nothing learns from a fault, so none is for training."""
    if dataset.manifest.multi_label:
        raise Invalid(
            "label_kind_mismatch", "The dataset has several labels an image, so none is either good or faulty."
        )
    verdicts = [task.verdicts.index(verdict_of(name, normal_class)) for name in dataset.manifest.classes]
    view = copy(dataset)
    vars(view).pop("label_sets", None)
    view.index = index = dataset.index.copy()
    index["label"] = np.array(verdicts)[index["label"]]
    is_moved = (index["label"] != task.verdicts.index(GOOD)) & (index["split"] == SPLITS.index("train"))
    index["split"][is_moved] = SPLITS.index("validation")
    view.manifest = replace(
        dataset.manifest, classes=task.verdicts, class_ids=ClassIds(), task=task.name, splits=dict.fromkeys(SPLITS, 0)
    )
    return view.without(is_moved & ~np.isin(np.arange(len(index)), dataset.split("all").labelled_by_people().rows))
