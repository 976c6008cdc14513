"""Which split a sample is in, from all the places where a dataset can say so."""

from collections import defaultdict
from dataclasses import replace

from traindock_core.errors import Invalid

from ..findings import Findings
from ..samples import Sample
from ..tree import stem
from .reading import Reading
from .split_names import joins_train_and_validation, split_within


def with_splits(samples: list[Sample], reading: Reading) -> list[Sample]:
    """The first to speak decides: the layout, the label file's name, a list of the split's files, the image's
    folder, the label file's folder. What none of them places is for training, unless another entry places it."""
    named = [sample.split or _split_of_name(sample.listed_in) for sample in samples]
    listed = _split_lists(reading, needed=not all(named))
    unlisted_are_outside = any("train" in lists for lists in listed.values())
    by_folder = any(sample.listed_in for sample in samples) and not _folders_are_classes(samples, reading)
    placed: list[Sample] = []
    unplaced: list[Sample] = []
    overruled: set[str] = set()
    for sample, split in zip(samples, named, strict=True):
        lists = listed.get(sample.path, {})
        if split and lists and split not in lists:
            overruled.update(lists.values())
        if not split and not lists and sample.listed_in:
            finder = reading.finder
            split = (finder.split_of(sample.path) if by_folder else None) or finder.split_around(sample.listed_in)
        if split:
            placed.append(sample if sample.split else replace(sample, split=split))
        elif lists:
            placed += [replace(sample, split=one) for one in lists]
        elif unlisted_are_outside:
            reading.set_aside(sample.path, "outside_splits")
        else:
            unplaced.append(sample)
    for path in sorted(overruled):
        reading.findings.note("unused_label_file", f"{path}, whose split is contradicted")
    split_of = {sample.path: sample.split for sample in placed} if unplaced else {}
    known = {(sample.path, sample.box, sample.label) for sample in placed} if unplaced else set()
    return placed + [
        replace(sample, split=split_of.get(sample.path, "train"))
        for sample in unplaced
        if (sample.path, sample.box, sample.label) not in known
    ]


def _split_of_name(label_file: str) -> str | None:
    """`trainval` names none, as it gives way to `val`."""
    split = split_within(stem(label_file))
    return None if split == "train" and joins_train_and_validation(stem(label_file)) else split


def _folders_are_classes(samples: list[Sample], reading: Reading) -> bool:
    """`train/` and `pregnancy_test/` are classes where each has one label, and no other folder has it."""
    paths = {(sample.path.rpartition("/")[0], sample.label) for sample in samples}
    pairs = {(reading.finder.split_folder(f"{folder}/"), label) for folder, label in paths}
    inside = [(folder, label) for folder, label in pairs if folder]
    labels = [label for _, label in pairs]
    return len(dict(inside)) == len(inside) and all(labels.count(label) == 1 for _, label in inside)


def _split_lists(reading: Reading, *, needed: bool) -> dict[str, dict[str, str]]:
    """Image -> split -> the file, such as `test.txt`, that lists it there with no label."""
    listed: defaultdict[str, dict[str, str]] = defaultdict(dict)
    image_stems = set(map(stem, reading.tree.images))
    paths = [path for path in reading.tree.with_suffix(".txt") if stem(path) not in image_stems]
    for path in sorted(paths, key=lambda path: joins_train_and_validation(stem(path))):
        if path in reading.accounted_for or not (split := split_within(stem(path))):
            continue
        lines = [line.strip() for line in reading.text(path, Findings()).splitlines()]
        names = {number: line for number, line in enumerate(lines, 1) if line and not line.startswith("#")}
        if sum(map(reading.finder.knows, names.values())) <= len(names) / 2:
            continue
        reading.accounted_for.add(path)
        gives_way = joins_train_and_validation(stem(path))
        try:
            for number, name in names.items():
                image = reading.find(name, path, split, f"{path} line {number}")
                if image and not (gives_way and image in listed):
                    listed[image][split] = path
        except Invalid:
            if needed:
                raise
            reading.findings.note("unused_label_file", path)
    return listed
