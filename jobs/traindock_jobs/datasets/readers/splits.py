"""Settle which split each sample is in, from all the places where a dataset can say so."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache, lru_cache

from traindock_core.store.dataset_files import SPLITS
from traindock_core.wording import some_of

from ..ambiguity import Ambiguity
from ..samples import Sample
from ..split_names import joins_train_and_validation, split_of_list
from ..tree import stem
from .reading import Reading

Listed = dict[str, dict[str, str]]  # image -> split -> the file that lists it there

_OVERLAP_OF_FOLDS = 0.1  # a greater share of images in several splits is no slip, but a cross-validation


def with_splits(samples: list[Sample], listed: Listed, reading: Reading) -> list[Sample]:
    """Return the samples, each in one split.

    The first to speak decides: the layout, the label file's name, a file of splits, the image's folder, and the label
    file's folder. A sample that none of them places is for training, unless the dataset says which images are.
    """
    has_files = any(sample.listed_in for sample in samples)
    by_folder = has_files and (reading.options.has_boxes or not _folders_are_classes(samples, reading))
    placed: list[Sample] = []
    unplaced: list[Sample] = []
    overruled: set[str] = set()
    split_around = cache(reading.finder.split_around)
    for sample in samples:
        split, lists = own_split(sample), listed.get(sample.path, {})
        if split == "train" and lists and split not in lists and not sample.listed_in:
            split = None  # a list may take validation or test images from the folder train/
        if split and lists and split not in lists:
            overruled.update(lists.values())
        if not split and not lists and sample.listed_in:
            split = (reading.finder.split_of(sample.path) if by_folder else None) or split_around(sample.listed_in)
        if split:
            placed.append(sample if sample.split else replace(sample, split=split))
        elif lists:
            placed += [replace(sample, split=one) for one in lists]
        else:
            unplaced.append(sample)
    for path in sorted(overruled):
        reading.set_aside(path, "unused_label_file", f"{path}, whose split is contradicted")
    placed = _in_one_split(placed, listed, reading)
    return placed + _the_unplaced(unplaced, placed, listed, reading)


def _the_unplaced(unplaced: list[Sample], placed: list[Sample], listed: Listed, reading: Reading) -> list[Sample]:
    if not unplaced:
        return []
    split_of = {sample.path: sample.split for sample in placed}
    known = {(sample.path, sample.box, sample.label) for sample in placed}
    has_training_list = any("train" in lists for lists in listed.values())
    is_training_named = has_training_list or "train" in split_of.values()
    # A label file that is for training by its name, or that `labels` names, needs to say no more.
    files = set() if has_training_list else {sample.listed_in for sample in unplaced}
    for_training = {path for path in files if joins_train_and_validation(stem(path))}
    for_training |= files - {sample.listed_in for sample in placed} if reading.options.labels else set()
    kept = []
    for sample in unplaced:
        if (sample.path, sample.box, sample.label) in known:
            continue
        if sample.path in split_of or sample.listed_in in for_training or not is_training_named:
            kept.append(replace(sample, split=split_of.get(sample.path, "train")))
        elif sample.path not in reading.roles:
            reading.set_aside(sample.path, "outside_splits")
    return kept


def _in_one_split(samples: list[Sample], listed: Listed, reading: Reading) -> list[Sample]:
    """Keep an image that is listed for several splits in the last of train, validation and test."""
    last: dict[str, int] = {}
    repeated: set[str] = set()
    for sample in samples:
        position = SPLITS.index(sample.split)
        if last.setdefault(sample.path, position) != position:
            last[sample.path] = max(last[sample.path], position)
            repeated.add(sample.path)
    if not repeated:
        return samples
    sources: defaultdict[str, set[str]] = defaultdict(set)
    for sample in samples:
        if sample.path in repeated:
            sources[sample.split].add(listed.get(sample.path, {}).get(sample.split, sample.listed_in))
    if len(repeated) > _OVERLAP_OF_FOLDS * len(last) and any(len(files) > 1 for files in sources.values()):
        files = some_of(sorted(set().union(*sources.values())), 6)
        message = f"{min(repeated)} and {len(repeated) - 1:,} more images are each listed for several splits ({files})."
        raise Ambiguity("ambiguous_splits", f"{message} These may be the folds of a cross-validation.", is_open=True)
    for path in sorted(repeated):
        reading.findings.note("listed_in_two_splits", f"{path} ({SPLITS[last[path]]})")
    moved = (replace(one, split=SPLITS[last[one.path]]) if one.path in repeated else one for one in samples)
    once: dict[object, Sample] = {}
    for position, one in enumerate(moved):
        once.setdefault((one.path, one.box, one.label) if one.path in repeated else position, one)
    return list(once.values())


def own_split(sample: Sample) -> str | None:
    """Return the split that a sample's layout or the name of its label file gives it."""
    return sample.split or _split_of_name(sample.listed_in)


@lru_cache(maxsize=256)
def _split_of_name(label_file: str) -> str | None:
    """Return the split in a label file's name. `trainval` names none, as it gives way to `val`."""
    split = split_of_list(stem(label_file))
    return None if split == "train" and joins_train_and_validation(stem(label_file)) else split


def _folders_are_classes(samples: list[Sample], reading: Reading) -> bool:
    """Return whether folders such as `train/` and `pregnancy_test/` each have one label, which no other has."""
    split_folder = cache(reading.finder.split_folder)
    pairs = {(split_folder(sample.path.rpartition("/")[0] + "/"), sample.label) for sample in samples}
    inside = [(folder, label) for folder, label in pairs if folder]
    counts = Counter(label for _, label in pairs)
    return len(dict(inside)) == len(inside) and all(counts[label] == 1 for _, label in inside)
