"""Hold label files against the class folders that their images lie in. Each may complete the other."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from ..ambiguity import Ambiguity
from ..readers.annotations import LabelFile
from ..readers.reading import Reading
from ..readers.samples import Located
from ..readers.tables import folder_in, plain
from ..samples import Sample, classes_of
from ..split_names import split_within
from ..tree import stem
from .folders import are_parts, class_folders

_START = "The images lie in folders that could be classes, but"


def by_class_folders(reading: Reading) -> list[Sample]:
    """Return what the folders alone would give, in the classes of the training split, if those are at least two."""
    try:
        folders = [one for one in class_folders(reading) if one.label]
    except Invalid:
        return []
    has_one_split = len({one.split for one in folders}) == 1
    classes = {one.label for one in folders if has_one_split or one.split in ("", "train")}
    classes.discard("default")  # CVAT's folder for images that are in no subset
    if len(classes) < 2 or are_parts(folders):
        return []
    return [Sample(image, one.label, one.split) for one in folders if one.label in classes for image in one.images]


def with_folders(
    samples: list[Sample], files: Sequence[LabelFile], located: Located, options: IngestOptions, reading: Reading
) -> list[Sample]:
    """Return the samples with those that the class folders add. Raise `Ambiguity` if the two compete."""
    by_folder, layout = by_class_folders(reading), str(options.layout)
    # Folders cannot say what a label file with several labels does.
    compete = by_folder and not reading.is_stated and not options.multi_label
    guess = next((f"{file.how} of {file.path}" for file in files if file.is_guess), "")
    is_training_list = any(split_within(stem(file.path)) == "train" for file in files)
    if not any(one.box for one in located):
        if compete:
            _refuse_contradiction(layout, samples, by_folder, guess)
        samples = _with_training_folders(samples, by_folder, reading)
        compete = compete and not is_training_list  # which may leave images out
    if compete:
        _refuse_omission(layout, samples, by_folder, located, is_guess=bool(guess))
    return samples


def _refuse_omission(
    layout: str, samples: list[Sample], by_folder: list[Sample], located: Located, *, is_guess: bool
) -> None:
    """Refuse label files that leave out images which the folders would label."""
    label_of = {sample.path: sample.label for sample in samples}
    left = [one for one in by_folder if one.path not in label_of and one.path not in located.by_image]
    pairs = {(one.label, label_of[one.path]) for one in by_folder if one.path in label_of}
    folders_decide = len(dict(pairs)) == len(pairs)
    shares_folders = dict(pairs).keys() & {one.label for one in left}
    covers_few = len(label_of) <= len(left) and not any(sample.box for sample in samples)
    if len(left) > len(located.missing) and (folders_decide or (covers_few and (is_guess or shares_folders))):
        message = f"{_START} the labels in {samples[0].listed_in} leave out {len(left):,}, such as {left[0].path}."
        raise Ambiguity("ambiguous_layout", message, [{"layout": "folders"}, {"layout": layout}], is_open=True)


def _refuse_contradiction(layout: str, samples: list[Sample], by_folder: list[Sample], guess: str) -> None:
    """Refuse label files that group the images otherwise than their folders do."""
    folder_of = {one.path: one.label for one in by_folder}
    pairs = {(folder_of[one.path], one.label): one for one in reversed(samples) if one.path in folder_of}
    # If each label is its image's innermost folder, that settles a choice among levels of folders.
    if len({folder for folder, _ in pairs}) < 2 or (
        not guess and all(one.label == folder_in(one.path) for one in samples)
    ):
        return
    proposals = [{"layout": layout}, {"layout": "folders"}]
    sides: tuple[Callable[[Sample], str], ...] = (lambda one: folder_of[one.path], lambda one: one.label)
    for side in sides:
        seen: dict[str, Sample] = {}
        for second in reversed(pairs.values()):
            if (first := seen.setdefault(side(second), second)) is not second:
                both = f"{first.path} is {first.label!r} ({first.origin}) and {second.path} is {second.label!r}"
                message = f"{_START} a label file disagrees with them: {both}."
                raise Ambiguity("ambiguous_layout", message, proposals, is_open=True)
    if guess and any(plain(folder) != plain(label) for folder, label in pairs):
        raise Ambiguity("ambiguous_layout", f"{_START} so could {guess} be.", proposals, is_open=True)


def _with_training_folders(samples: list[Sample], by_folder: list[Sample], reading: Reading) -> list[Sample]:
    """Where label files cover only validation or test images, add the other splits from the class folders."""
    covered = {sample.split for sample in samples}
    if "train" in covered:
        return samples
    labelled = {sample.path for sample in samples}
    rest = [replace(one, split=one.split or "train") for one in by_folder if one.path not in labelled]
    rest = [one for one in rest if one.split not in covered]
    classes = {one.label for one in rest if one.split == "train"}
    if len(classes) > 1:
        labels = {sample.label for sample in samples}
        if len(labels) > 1 and not set(map(plain, labels)) & set(map(plain, classes)):
            raise Invalid(
                "ambiguous_layout",
                f"{samples[0].origin} has the label {samples[0].label!r}, but the training folders have names such as "
                f"{min(classes)!r}. Use the folders' names as labels.",
            )
        return samples + [one for one in rest if one.label in classes]
    unlabelled = (path for path in reading.images if path not in labelled)
    if not reading.options.labels and (
        image := next((path for path in unlabelled if reading.finder.split_of(path) == "train"), None)
    ):
        raise Ambiguity(
            "no_training_split",
            f"Training images such as {image} have no labels. Add a label file or class folders for them."
            + reading.findings.summary(),
            [{"labels": samples[0].listed_in}],
        )
    return samples


def with_folder_names(samples: list[Sample]) -> list[Sample]:
    """Name a label file's numbered classes after their images' folders, if each has its own, with a worded name."""
    if not all(one.label.isdecimal() and not one.box for one in samples) or not any(one.origin for one in samples):
        return samples
    pairs = {(one.label, folder_in(one.path)) for one in samples if one.split == "train"}
    names = dict(pairs)
    are_words = all(name and not name.isdecimal() and not split_within(name) for name in names.values())
    is_one_to_one = len(pairs) == len(names) == len(set(names.values()))
    if not (are_words and is_one_to_one and classes_of(samples) <= names.keys()):
        return samples
    return [replace(sample, label=names[sample.label]) for sample in samples]
