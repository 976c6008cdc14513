"""Match a model's classes to a dataset's, whose versions may have renamed or merged them."""

from collections.abc import Sequence

import numpy as np

from traindock_core.class_names import match_classes
from traindock_core.entities import Dataset, Model
from traindock_core.errors import Invalid
from traindock_core.wording import some_of

from ..datasets.stored import Manifest, Split
from ..tasks import Objective, task_of
from ..tasks.objective import UNMATCHED


def present_names(model: Model, dataset: Dataset | None, manifest: Manifest) -> list[str]:
    """Return what a model's classes are called in a version of a dataset. Merged ones have the same name.

    Ids count only within a line of versions. Any other class keeps its name, and is matched by that.
    """
    is_of_line = dataset and dataset.files_owner == (model.first_version or model.dataset)
    return model.class_ids.names_in(manifest.class_ids, model.classes) if is_of_line else list(model.classes)


class MergedClasses:
    """A model's classes as a version of a dataset has them, with one for each set that it has merged."""

    def __init__(self, own: Sequence[str]) -> None:
        """`own` has the present name of each of the model's classes."""
        positions = {name: at for at, name in enumerate(dict.fromkeys(own))}
        self.names = tuple(positions)
        self.merged_into = [positions[name] for name in own]


def filter_to_known_classes(split: Split, objective: Objective, known: Sequence[str]) -> Split:
    """Keep the labels whose class a model has, and number them as it does.

    With one label an image, the images of other classes are left out. With several, all images stay.
    """
    classes = split.dataset.manifest.classes
    positions = np.array(match_classes(classes, known))
    labels = objective.renumbered(split.labels, np.where(positions < 0, UNMATCHED, positions), len(known))
    kept = objective.is_scorable(labels)
    if not objective.count_classes(labels[kept]):
        theirs, ours = (some_of(names, 5) for names in (classes, known))
        message = f"No {split.name} image is of a class that the model has ({ours}). The dataset has {theirs}."
        raise Invalid("no_common_classes", message)
    return Split(split.name, split.rows[kept], labels[kept], split.dataset)


def with_every_class(split: Split, objective: Objective, names: Sequence[str]) -> tuple[Split, tuple[str, ...]]:
    """Return a split with its labels numbered as a model's `names` are, and the classes that the model lacks.

    Those are numbered after the model's own. Raise `Invalid` if no image is of a class that the model has.
    """
    filter_to_known_classes(split, objective, names)
    classes = split.dataset.manifest.classes
    lacking = tuple(name for name, at in zip(classes, match_classes(classes, names), strict=True) if at < 0)
    return filter_to_known_classes(split, objective, (*names, *lacking)), lacking


def require_same_kind(first: Model, second: Model) -> None:
    """Raise `Invalid` unless both models are of one task."""
    if first.task != second.task:
        own, theirs = (task_of(one).traits.answer_words for one in (first, second))
        message = f"{first.id} gives an image {own}, and {second.id} {theirs}. Their scores cannot be compared."
        raise Invalid("label_kind_mismatch", message)


def covers_half_of_classes(split: Split, objective: Objective, classes: int) -> bool:
    """Return whether the split has images of at least half of a model's classes.

    A few classes out of many say little about the model as a whole, and nothing about its confidence.
    """
    return 2 * objective.count_classes(split.labels) >= classes
