"""A folder for each class, with or without a folder for each split above or below them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from ..refusal import Refusal
from ..samples import Sample
from ..split_names import joins_train_and_validation, split_named, split_within
from .folder_ambiguities import refuse_doubtful_class, refuse_splits_in_names, refuse_two_levels
from .reading import Reading

_UNLABELLED = re.compile(r"[\W_]*(no[\W_]?labels?|unlabell?ed|untagged|unannotated)[\W_]*(images|data)?", re.IGNORECASE)
_NO_LABEL = re.compile(r"[\W_]*no[\W_]?labels?", re.IGNORECASE)  # with several labels, the folder of negatives
_NUMBERED_PART = re.compile(r"(.*[\W_])?(images?|imgs?|part|shard|chunk|batch|fold)[\W_]*\d+", re.IGNORECASE)


class _Folder:
    def __init__(self) -> None:
        self.images: list[str] = []
        self.folders: defaultdict[str, _Folder] = defaultdict(_Folder)

    def all_images(self) -> Iterator[str]:
        waiting = [self]
        while waiting:
            folder = waiting.pop()
            yield from folder.images
            waiting += folder.folders.values()

    def unwrapped(self, *, keep: Container[str] = ()) -> "tuple[_Folder, str | None]":
        """Below any chain of lone folders, and the last split that the chain named."""
        folder, split = self, None
        while len(folder.folders) == 1:
            ((name, inner),) = folder.folders.items()
            if not inner.folders or name in keep:
                break
            folder, split = inner, split_named(name) or split
        return folder, split


def read(reading: Reading, *, asks: bool = True) -> list[Sample]:
    """Return a sample for each image in a class's folder. If it `asks`, refuse folders that have two readings."""
    samples = _read(reading)
    if reading.is_multi_label:
        samples = [replace(one, label="") if _NO_LABEL.fullmatch(one.label) else one for one in samples]
    labels = {sample.label for sample in samples}
    if len(kept := {label for label in labels if not _UNLABELLED.fullmatch(label)}) > 1:
        samples = [one for one in samples if one.label in kept or one.path in reading.inventory.kept]
    if reading.options.layout or len(kept) < 2:
        return samples
    if all(map(_NUMBERED_PART.fullmatch, kept)):
        if not asks:
            return []
        message = f"The folders {min(kept)!r} to {max(kept)!r} seem to be parts of one set of images, and not classes."
        raise Refusal("no_labels", message, [{"exclude": ",".join(sorted(kept - {one}))} for one in sorted(kept)[:5]])
    if asks:
        labelled = [one for one in samples if one.label]
        refuse_doubtful_class(labelled, reading)
        refuse_two_levels(labelled)
        refuse_splits_in_names(labelled)
    return samples


def _read(reading: Reading) -> list[Sample]:
    root = _Folder()
    for path in reading.images:
        folder = root
        for name in path.split("/")[:-1]:
            folder = folder.folders[name]
        folder.images.append(path)
    top, split = root.unwrapped(keep=_known_classes(reading))

    splits = {name: named for name in top.folders if (named := split_within(name))}
    for name in list(filter(joins_train_and_validation, splits)):
        # Beside or around its own parts, it would put validation images into training.
        beside = {named for other, named in splits.items() if other != name}
        inside = set(map(split_named, top.folders[name].folders))
        if {"train", "validation"} <= beside or {"train", "validation"} <= inside:
            del splits[name]
    if _are_splits(top, splits):
        return list(_by_split(reading, top, splits))
    if splits and splits.keys() == top.folders.keys() and len(set(splits.values())) > 1:
        return []  # train/ and test/ with no classes in them: the labels must be elsewhere
    exact = list(filter(None, map(split_named, top.folders)))
    if "train" in exact and len(set(exact)) > 1 and 2 * len(exact) > len(top.folders):
        return []  # the same, with a folder such as holdout/ beside them
    if _splits_are_inside(top):
        return list(_by_inner_split(reading, top))
    # A lone train/ is often divided further by lists.
    return list(_by_class(reading, top, split if split and split != "train" else ""))


def _known_classes(reading: Reading) -> tuple[str, ...]:
    return reading.parent.classes if reading.parent else ()


def _are_splits(top: _Folder, splits: dict[str, str]) -> bool:
    """A class may be called `train` or `test tube`. A split's folder has class folders in it."""
    with_classes = [name for name in splits if len(top.folders[name].unwrapped()[0].folders) > 1]
    if not with_classes:
        return len(set(splits.values())) > 1 and all(top.folders[name].folders for name in top.folders)
    if len(set(splits.values())) > 1:
        return True
    classes = top.folders[with_classes[0]].unwrapped()[0].folders.keys()
    others = [folder for name, folder in top.folders.items() if name not in splits]
    if len(others) > 1 and not any(classes & other.folders.keys() for other in others):
        raise Refusal(
            "ambiguous_layout",
            f"The folder {with_classes[0]!r} could be a split with classes in it, or a class like those beside it. "
            "If it is a class, move its images out of their subfolders; if a split, remove the folders beside it.",
            [{"label_pattern": "{label}/*"}, {"label_pattern": "{split}/{label}/*"}],
        )
    return True


def _splits_are_inside(top: _Folder) -> bool:
    inner = [name for folder in top.folders.values() for name in folder.folders]
    named = set(map(split_within, inner))
    in_every_class = all("train" in map(split_within, folder.folders) for folder in top.folders.values())
    are_splits = all(map(split_named, inner)) or (len(named - {None}) > 1 and (None not in named or in_every_class))
    return bool(inner) and are_splits and all(folder.folders for folder in top.folders.values())


def _by_inner_split(reading: Reading, top: _Folder) -> Iterator[Sample]:
    for label, folder in top.folders.items():
        for name, inner in folder.folders.items():
            for path in inner.all_images():
                if split := split_within(name):
                    yield Sample(path, label, split)
                else:
                    reading.set_aside(path, "outside_splits")


def _by_split(reading: Reading, top: _Folder, splits: dict[str, str]) -> Iterator[Sample]:
    classes = {
        label for name in splits if len(found := top.folders[name].unwrapped()[0].folders) > 1 for label in found
    }
    for name, folder in top.folders.items():
        if name in splits:
            yield from _by_class(reading, folder.unwrapped(keep={*classes, *_known_classes(reading)})[0], splits[name])
        else:
            for path in folder.all_images():
                reading.set_aside(path, "outside_splits")


def _by_class(reading: Reading, parent: _Folder, split: str) -> Iterator[Sample]:
    for label, folder in parent.folders.items():
        for path in folder.all_images():
            yield Sample(path, label, split)
        if len(folder.folders) > 1 or (folder.folders and folder.images):
            for inner in folder.folders.values():
                for path in inner.all_images():
                    reading.findings.note("nested_folders", path)
