"""Find the class folders, with or without a folder for each split above or below them."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from ..ambiguity import Ambiguity
from ..readers.paths import ClassFolder
from ..split_names import joins_train_and_validation, split_named, split_within


@dataclass
class _Folder:
    path: str
    images: list[str] = field(default_factory=list)
    folders: dict[str, "_Folder"] = field(default_factory=dict)

    def as_class(self, label: str, split: str) -> ClassFolder:
        return ClassFolder(self.path, label, split, list(self.all_images()))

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


def find_class_folders(images: Sequence[str], known: frozenset[str]) -> list[ClassFolder]:
    """Return the class folders. A lone folder is one, and not a wrapper, if its name is a `known` class."""
    root = _Folder("")
    for path in images:
        folder = root
        for name in path.split("/")[:-1]:
            if name not in folder.folders:
                folder.folders[name] = _Folder(f"{folder.path}/{name}".lstrip("/"))
            folder = folder.folders[name]
        folder.images.append(path)
    top, split = root.unwrapped(keep=known)
    splits = {name: named for name in top.folders if (named := split_within(name))}
    for name in list(filter(joins_train_and_validation, splits)):
        # Beside or around its own parts, it would put validation images into training.
        beside = {named for other, named in splits.items() if other != name}
        inside = set(map(split_named, top.folders[name].folders))
        if {"train", "validation"} <= beside or {"train", "validation"} <= inside:
            del splits[name]
    if _are_splits(top, splits):
        return list(_by_split(top, splits, known))
    if splits and splits.keys() == top.folders.keys() and len(set(splits.values())) > 1:
        return []  # train/ and test/ with no classes in them: the labels must be elsewhere
    exact = list(filter(None, map(split_named, top.folders)))
    if "train" in exact and len(set(exact)) > 1 and 2 * len(exact) > len(top.folders):
        return []  # the same, with a folder such as holdout/ beside them
    if _splits_are_inside(top):
        within = ((label, *pair) for label, folder in top.folders.items() for pair in folder.folders.items())
        return [
            one.as_class(label if split_within(name) else "", split_within(name) or "") for label, name, one in within
        ]
    # A lone train/ is often divided further by lists.
    return [one.as_class(label, split if split and split != "train" else "") for label, one in top.folders.items()]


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
        raise Ambiguity(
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


def _by_split(top: _Folder, splits: dict[str, str], known: frozenset[str]) -> Iterator[ClassFolder]:
    classes = known.union(*(found for name in splits if len(found := top.folders[name].unwrapped()[0].folders) > 1))
    for name, folder in top.folders.items():
        if name in splits:
            inner = folder.unwrapped(keep=classes)[0].folders
            yield from (one.as_class(label, splits[name]) for label, one in inner.items())
        else:
            yield folder.as_class("", "")
