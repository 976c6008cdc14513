"""A label file for images that also lie in class folders: each may complete the other, but not contradict it."""

from collections.abc import Callable

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from ..samples import Sample
from . import folders
from .reading import Reading
from .table_shape import plain


def by_folders(reading: Reading) -> list[Sample]:
    try:
        return folders.read(Reading(reading.tree, IngestOptions()))
    except Invalid:
        return []


def refuse_contradiction(layout: str, samples: list[Sample], reading: Reading) -> None:
    """Where the images lie in folders that could be classes, the two must group them alike."""
    folder_of = {one.path: one.label for one in by_folders(reading)}
    pairs = {(folder_of[one.path], one.label): one for one in reversed(samples) if one.path in folder_of}
    if len({folder for folder, _ in pairs}) < 2:
        return
    start = "The images lie in folders that could be classes, but"
    mend = f"Set `layout` to {layout} or to folders."
    sides: tuple[Callable[[Sample], str], ...] = (lambda one: folder_of[one.path], lambda one: one.label)
    for side in sides:
        seen: dict[str, Sample] = {}
        for second in reversed(pairs.values()):
            if (first := seen.setdefault(side(second), second)) is not second:
                raise Invalid(
                    "ambiguous_layout",
                    f"{start} a label file disagrees with them: {first.path} is {first.label!r} ({first.origin}) "
                    f"and {second.path} is {second.label!r}. {mend}",
                )
    if reading.guessed_column and any(plain(folder) != plain(label) for folder, label in pairs):
        raise Invalid("ambiguous_layout", f"{start} {reading.guessed_column} could be the labels too. {mend}")


def with_training_folders(samples: list[Sample], reading: Reading) -> list[Sample]:
    """Where label files cover only validation or test images, class folders supply the other splits."""
    covered = {sample.split for sample in samples}
    if "train" in covered:
        return samples
    labelled = {sample.path for sample in samples}
    rest = [one for one in by_folders(reading) if one.split not in covered and one.path not in labelled]
    classes = {one.label for one in rest if one.split == "train"}
    if len(classes) > 1:
        labels = {sample.label for sample in samples}
        if len(labels) > 1 and not set(map(plain, labels)) & set(map(plain, classes)):
            raise Invalid(
                "ambiguous_layout",
                f"{samples[0].origin} has the label {samples[0].label!r}, but the training folders have names such as "
                f"{min(classes)!r}. Use the folders' names as labels, or set `layout` to folders.",
            )
        return samples + [one for one in rest if one.label in classes]
    unlabelled = (path for path in reading.tree.images if path not in labelled)
    if not reading.options.labels and (
        image := next((path for path in unlabelled if reading.finder.split_of(path) == "train"), None)
    ):
        raise Invalid(
            "no_training_split",
            f"Training images such as {image} have no labels. Add a label file or class folders for them, or set "
            f"`labels` to {samples[0].listed_in} to train on its images alone.{reading.findings.summary()}",
        )
    return samples
