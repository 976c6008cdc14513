"""Set aside the files that no layout should read: those that are excluded, masks, and a dataset's copy of itself."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Self

from traindock_core.path_patterns import parse_globs

from .finder import Finder
from .masks import find_fault_masks, find_masks
from .split_names import split_within
from .tree import Tree, stem, suffix

if TYPE_CHECKING:
    from .readers.tables import Table


class Inventory:
    """An inventory holds the files that layouts may read, and the reason why each other file was set aside."""

    def __init__(self, tree: Tree, exclude: str | None) -> None:
        self.tree = tree
        self.tables: dict[tuple[str, str | None], Table | None] = {}  # those laid out so far, by path and file column
        self.aside: dict[str, str] = {}  # path -> the code of the reason
        self.kept: set[str] = set()  # by a glob with a leading `!`, so no guess may set them aside
        for path, keeps in matching_globs(tree, exclude):
            if keeps:
                self.kept.add(path)
            else:
                self.aside[path] = "excluded"
        self._guess("copy_of_dataset", _nested_copies([path for path in tree.paths if path not in self.aside], tree))
        self._guess("mask", find_masks([path for path in tree.images if path not in self.aside], tree))
        self.images = [path for path in tree.images if path not in self.aside]
        self.fault_masks: dict[str, str] = {}  # each photo's, where the task uses them

    def with_fault_masks(self) -> Self:
        """Return an inventory that knows each photo's mask, and offers no mask as an image."""
        known, new = [path for path, code in self.aside.items() if code == "mask"], copy(self)
        masks, new.fault_masks = find_fault_masks([*self.images, *known], known)
        if masks := masks.difference(known, self.kept):
            new.aside, new.tables = self.aside | dict.fromkeys(sorted(masks), "mask"), {}
            new.images = [path for path in self.images if path not in masks]
            for cached in ("finder", "mask_finder"):
                vars(new).pop(cached, None)
        return new

    @cached_property
    def finder(self) -> Finder:
        """Return the finder of images. It knows the excluded ones, so that no namesake is taken in their place."""
        excluded = {path for path in self.tree.images if self.aside.get(path) == "excluded"}
        return Finder([*self.images, *excluded], last_choices=excluded)

    @cached_property
    def mask_finder(self) -> Finder:
        """Return a finder of the masks, which a label file may list beside its photos."""
        return Finder([path for path, code in self.aside.items() if code == "mask"])

    @cached_property
    def others(self) -> list[str]:
        """Return the files that are not images, in order."""
        return sorted(self.tree.paths - self.aside.keys() - set(self.images))

    @cached_property
    def image_stems(self) -> set[str]:
        """Return the images' names without their extensions. A file of such a name describes that image alone."""
        return set(map(stem, self.tree.images))

    def with_suffix(self, *suffixes: str) -> list[str]:
        """Return the files that are not images and have one of these extensions."""
        return [path for path in self.others if suffix(path) in suffixes]

    def _guess(self, code: str, paths: set[str]) -> None:
        self.aside.update(dict.fromkeys(sorted(paths - self.kept), code))


def matching_globs(tree: Tree, exclude: str | None) -> Iterator[tuple[str, bool]]:
    """Yield each file that a glob matches, and whether the last glob to match it keeps it."""
    globs = parse_globs(exclude or "")[::-1]
    for path in tree.paths if globs else ():
        if (keeps := next((keeps for glob, keeps in globs if glob.matches(path)), None)) is not None:
            yield path, keeps


def _nested_copies(paths: Sequence[str], tree: Tree) -> set[str]:
    """Return the files of each folder that repeats, byte for byte, the folder that holds it."""
    by_folder: defaultdict[str, list[str]] = defaultdict(list)
    for path in paths:
        by_folder[posixpath.dirname(path)].append(path)
    suspects = set()
    for folder in by_folder:
        parts = folder.split("/")
        for at, name in enumerate(parts):
            # A class's or a split's folder may hold copies of the unsorted photos around it.
            is_wrapper = at < len(parts) - 1 or (at and name.lower() == parts[at - 1].lower())
            if is_wrapper and not split_within(name) and "/".join(parts[:at] + parts[at + 1 :]) in by_folder:
                suspects.add("/".join(parts[: at + 1]) + "/")
    copies: set[str] = set()
    images = set(tree.images) if suspects else set()
    for inner in sorted(suspects):
        outer = posixpath.dirname(inner[:-1])
        twins = {
            path: posixpath.join(outer, path.removeprefix(inner))
            for folder, files in by_folder.items()
            if f"{folder}/".startswith(inner)
            for path in files
        }

        def is_copy(path: str, twins: dict[str, str] = twins) -> bool:
            return twins[path] in tree.paths and tree.read(path) == tree.read(twins[path])

        if images & twins.keys() and all(is_copy(path) for path in twins if path in images):
            copies.update(path for path in twins if path in images or is_copy(path))
    return copies
