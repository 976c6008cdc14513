"""Score a model on all of a split's images, even those of classes that the model lacks."""

from collections.abc import Sequence

from traindock_core.class_names import match_classes

from ..datasets.stored import Split
from ..tasks import Objective
from .classes import filter_to_known_classes


def with_every_class(split: Split, objective: Objective, names: Sequence[str]) -> tuple[Split, tuple[str, ...]]:
    """Return a split with its labels numbered as a model's `names` are, and the classes that the model lacks.

    Those are numbered after the model's own. Raise `Invalid` if no image is of a class that the model has.
    """
    filter_to_known_classes(split, objective, names)
    classes = split.dataset.manifest.classes
    lacking = tuple(name for name, at in zip(classes, match_classes(classes, names), strict=True) if at < 0)
    return filter_to_known_classes(split, objective, (*names, *lacking)), lacking
