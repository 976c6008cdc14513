"""Say which of two models' answers an app would find right. It sees only the text of each name."""

from collections.abc import Iterator, Sequence

import numpy as np

from traindock_core.class_names import match_classes
from traindock_core.entities import Dataset, Model
from traindock_core.errors import Invalid
from traindock_core.wording import some_of

from ..datasets.stored import Manifest, Split
from ..tasks import Objective
from .classes import MergedClasses, present_names


class ServedNames:
    """The right answers on a dataset, for a promotion of one model over the live one.

    An answer is right if it is exactly the label. Only a label that neither model serves may have another name: an
    earlier one, or one with another case or separator.
    """

    def __init__(self, dataset: Dataset, manifest: Manifest, model: Model, live: Model) -> None:
        """Raise `Invalid` if neither model has any of the dataset's classes."""
        self._dataset, self._manifest = dataset, manifest
        self._labels = _latest_labels(dataset, manifest, (model, live))
        self._aliases: dict[str, str] = {}
        unserved = set(self._labels) - {*model.classes, *live.classes}
        for one in (live, model):  # the app knows the live model's names
            meant = zip(one.classes, self.answers_if_renamed(one), strict=True)
            self._aliases = {name: label for name, label in meant if label in unserved} | self._aliases
            unserved -= set(self._aliases.values())
        if unserved == set(self._labels):
            theirs, ours = (some_of(names, 5) for names in (self._labels, model.classes))
            message = f"Neither model has a class of the dataset ({theirs}). The new model has {ours}."
            raise Invalid("no_common_classes", message)

    def answers(self, model: Model) -> list[str]:
        """Return the label that each of a model's classes is right for. Any other keeps its name."""
        return [self._aliases.get(name, name) for name in model.classes]

    def answers_if_renamed(self, model: Model) -> list[str]:
        """Return `answers` as they would be if the model's names that are out of use were brought up to date."""
        in_use, meant = set(self._labels), zip(model.classes, self._meanings(model), strict=True)
        return [name if name in in_use else label or name for name, label in meant]

    def numbered(self, split: Split, objective: Objective, classes: MergedClasses) -> tuple[Split, list[str]]:
        """Return the split with labels numbered as a model's answers, and the labels that it lacks, which follow."""
        names = list(dict.fromkeys([*classes.names, *self._labels]))
        places = {name: at for at, name in enumerate(names)}
        labels = objective.renumbered(split.labels, np.array([places[one] for one in self._labels]), len(names))
        return Split(split.name, split.rows, labels, split.dataset), names[len(classes.names) :]

    def warnings(self, model: Model, live: Model) -> Iterator[str]:
        """Yield why a model may score less here than it did in training."""
        for one, role in ((model, "new"), (live, "live")):
            rows = zip(one.classes, self.answers(one), self._meanings(one), strict=True)
            if wrong := [(name, label) for name, answer, label in rows if label not in (None, answer)]:
                (name, label), more = wrong[0], f", and misnames {len(wrong) - 1:,} more" * (len(wrong) > 1)
                yield f"The {role} model says {name!r} for the class {label!r}{more}. Such an answer counts as wrong."
        if self._labels != list(self._manifest.classes):
            yield "The dataset's classes were scored under the names that a later version has given them."

    def _meanings(self, model: Model) -> list[str | None]:
        """Return the label of the images that each of a model's classes was trained on, or None."""
        positions = match_classes(present_names(model, self._dataset, self._manifest), self._manifest.classes)
        return [self._labels[at] if at >= 0 else None for at in positions]


def _latest_labels(dataset: Dataset, manifest: Manifest, models: Sequence[Model]) -> list[str]:
    """Return the dataset's classes, under the names of a later version if one of the models trained on that."""
    related = [model for model in models if model.first_version == dataset.files_owner]
    latest = max(related, key=lambda model: model.dataset or "", default=None)  # ids sort by time
    if latest and latest.class_ids.renamed_in > dataset.id:
        return manifest.class_ids.names_in(latest.class_ids, manifest.classes)
    return list(manifest.classes)
