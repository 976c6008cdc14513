"""Hold label files against the class folders that their images lie in. Each may complete the other."""

import posixpath
from collections.abc import Callable
from dataclasses import replace

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from ..refusal import Refusal
from ..samples import Sample
from ..split_names import split_within
from ..tree import stem
from . import folders
from .reading import Reading
from .table_shape import plain

_START = "The images lie in folders that could be classes, but"


def by_class_folders(reading: Reading) -> list[Sample]:
    """Return what the folders alone would give, in the classes of the training split, if those are at least two."""
    try:
        samples = folders.read(Reading(reading.inventory, IngestOptions()), asks=False)
    except Invalid:
        return []
    has_one_split = len({sample.split for sample in samples}) == 1
    classes = {sample.label for sample in samples if has_one_split or sample.split in ("", "train")}
    classes.discard("default")  # CVAT's folder for images that are in no subset
    return [sample for sample in samples if sample.label in classes] if len(classes) > 1 else []


def refuse_contradiction(layout: str, samples: list[Sample], reading: Reading) -> None:
    """Refuse label files that group the images otherwise than their folders do."""
    folder_of = {one.path: one.label for one in by_class_folders(reading)}
    pairs = {(folder_of[one.path], one.label): one for one in reversed(samples) if one.path in folder_of}
    if len({folder for folder, _ in pairs}) < 2 or _follow_own_folders(samples, reading):
        return
    leads = [{"layout": layout}, {"layout": "folders"}]
    sides: tuple[Callable[[Sample], str], ...] = (lambda one: folder_of[one.path], lambda one: one.label)
    for side in sides:
        seen: dict[str, Sample] = {}
        for second in reversed(pairs.values()):
            if (first := seen.setdefault(side(second), second)) is not second:
                raise Refusal(
                    "ambiguous_layout",
                    f"{_START} a label file disagrees with them: {first.path} is {first.label!r} ({first.origin}) "
                    f"and {second.path} is {second.label!r}.",
                    leads,
                )
    if reading.guessed_column and any(plain(folder) != plain(label) for folder, label in pairs):
        raise Refusal("ambiguous_layout", f"{_START} {reading.guessed_column} could be the labels too.", leads)


def refuse_omission(layout: str, samples: list[Sample], reading: Reading) -> None:
    """Refuse label files that leave out images which the folders would label, unless they list a training split."""
    has_boxes = any(sample.box for sample in samples)
    if not has_boxes and any(split_within(stem(path)) == "train" for path in {one.listed_in for one in samples}):
        return
    labelled = {sample.path: sample.label for sample in samples}
    by_folder = by_class_folders(reading)
    left = [one for one in by_folder if one.path not in labelled and one.path not in reading.roles]
    if len(left) <= reading.blank_rows:
        return
    pairs = {(one.label, labelled[one.path]) for one in by_folder if one.path in labelled}
    folders_decide = len(dict(pairs)) == len(pairs)
    is_in_doubt = reading.guessed_column or dict(pairs).keys() & {one.label for one in left}
    if folders_decide or (not has_boxes and is_in_doubt and len(labelled) <= len(left)):
        message = f"{_START} the labels in {samples[0].listed_in} leave out {len(left):,}, such as {left[0].path}."
        raise Refusal("ambiguous_layout", message, [{"layout": "folders"}, {"layout": layout}])


def with_training_folders(samples: list[Sample], reading: Reading) -> list[Sample]:
    """Where label files cover only validation or test images, add the other splits from the class folders."""
    covered = {sample.split for sample in samples}
    if "train" in covered:
        return samples
    labelled = {sample.path for sample in samples}
    rest = [replace(one, split=one.split or "train") for one in by_class_folders(reading) if one.path not in labelled]
    rest = [one for one in rest if one.split not in covered]
    classes = {one.label for one in rest if one.split == "train"}
    if len(classes) > 1:
        labels = {sample.label for sample in samples}
        if len(labels) > 1 and not set(map(plain, labels)) & set(map(plain, classes)):
            raise Refusal(
                "ambiguous_layout",
                f"{samples[0].origin} has the label {samples[0].label!r}, but the training folders have names such as "
                f"{min(classes)!r}. Use the folders' names as labels.",
            )
        return samples + [one for one in rest if one.label in classes]
    unlabelled = (path for path in reading.images if path not in labelled)
    if not reading.options.labels and (
        image := next((path for path in unlabelled if reading.finder.split_of(path) == "train"), None)
    ):
        raise Refusal(
            "no_training_split",
            f"Training images such as {image} have no labels. Add a label file or class folders for them."
            + reading.findings.summary(),
            [{"labels": samples[0].listed_in}],
        )
    return samples


def with_folder_names(samples: list[Sample]) -> list[Sample]:
    """Name numbered classes after their images' folders, if each class has a folder of its own with a worded name."""
    if not all(sample.label.isdecimal() for sample in samples):
        return samples
    pairs = {(one.label, _folder(one)) for one in samples if one.split == "train"}
    names = dict(pairs)
    are_words = all(name and not name.isdecimal() and not split_within(name) for name in names.values())
    if not are_words or not len(pairs) == len(names) == len(set(names.values())):
        return samples
    if any(sample.label not in names for sample in samples):
        return samples
    return [replace(sample, label=names[sample.label]) for sample in samples]


def _follow_own_folders(samples: list[Sample], reading: Reading) -> bool:
    """Return whether each label is its image's innermost folder, which settles a choice among levels of folders."""
    return not reading.guessed_column and all(sample.label == _folder(sample) for sample in samples)


def _folder(sample: Sample) -> str:
    return posixpath.basename(posixpath.dirname(sample.path))
