"""Matching a label file's references to the images that are there."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from ..tree import clean_path, stem, suffix
from .split_names import folder_split, split_within


class Finder:
    """A reference may lack its extension or its folders, have more folders, or differ in case."""

    def __init__(self, images: Sequence[str]) -> None:
        self._by_key: defaultdict[str, list[str]] = defaultdict(list)
        for path in images:
            parent = posixpath.basename(posixpath.dirname(path)).lower()
            self._by_key[_key(path)].append(path)
            self._by_key[f"{parent}/{_key(path)}"].append(path)
        folders = {posixpath.dirname(path) for path in images}
        self._folder_names = {posixpath.basename(folder).lower() for folder in folders}
        self._wrapper = posixpath.commonpath(list(folders)).split("/") if folders else []
        self._lists_with_our_folders: set[str] = set()
        # A class may be called `train` or `test tube`, so a folder is a split's only if others name another.
        named = {folder: self.split_around(f"{folder}/") for folder in folders}
        are_splits = len(set(named.values()) - {None}) > 1 or None not in named.values()
        self._split_of_folder = named if are_splits else dict.fromkeys(folders)
        self._splits = set(self._split_of_folder.values())

    def knows(self, reference: str) -> bool:
        return bool(self._candidates(clean_path(reference.strip())))

    def has_folder(self, name: str) -> bool:
        return bool(name) and name.lower() in self._folder_names

    def survey(self, listed_in: str, references: Iterable[str]) -> None:
        """Where a file's references use our folders, one in a folder that we lack is a missing image."""
        if any(self.has_folder(_parent(clean_path(reference))) for reference in references):
            self._lists_with_our_folders.add(listed_in)

    def find(self, reference: str, listed_in: str, split: str | None) -> str | None:
        wanted = clean_path(reference.strip())
        if listed_in in self._lists_with_our_folders and _parent(wanted) and not self.has_folder(_parent(wanted)):
            return None
        found = self._candidates(wanted)
        if "/" not in wanted and split and split in self._splits:
            # train/1.jpg and test/1.jpg are different pictures, even when one of them is missing.
            own = [path for path in found if self.split_of(path) == split]
            found = own or [path for path in found if (self.split_of(path) == "test") == (split == "test")]
        if len(found) > 1:
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(listed_in), wanted))
            ranks = [_rank(path, wanted, beside) for path in found]
            found = [path for path, rank in zip(found, ranks, strict=True) if rank == max(ranks)]
        if len(found) > 1:
            raise Invalid(
                "ambiguous_file",
                f"{listed_in} lists {reference!r}, which could be {found[0]} or {found[1]}. "
                "Give each file's folder and extension in the list.",
            )
        return found[0] if found else None

    def _candidates(self, wanted: str) -> list[str]:
        parent = posixpath.basename(posixpath.dirname(wanted)).lower()
        # A folder that we have must match. One that we lack is from the author's own machine.
        prefix = f"{parent}/" if parent and parent in self._folder_names else ""
        found = self._by_key.get(prefix + _key(wanted), [])
        if suffix(wanted) in SUFFIXES:
            found = [path for path in found if suffix(path) == suffix(wanted)]
        if prefix:
            found = [path for path in found if not _in_another_split(path, wanted)]
        return found

    def split_of(self, path: str) -> str | None:
        return self._split_of_folder[posixpath.dirname(path)]

    def split_folder(self, path: str) -> str:
        """The nearest folder around a file that names a split, or "". One that holds every image only wraps them."""
        parts = path.split("/")[:-1]
        ends = range(len(parts), _common_length(parts, self._wrapper), -1)
        return next(("/".join(parts[:end]) for end in ends if split_within(parts[end - 1])), "")

    def split_around(self, path: str) -> str | None:
        return split_within(posixpath.basename(self.split_folder(path)))

    def split_of_label_file(self, path: str) -> str | None:
        return split_within(stem(path)) or self.split_around(path)


def _parent(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path))


def _key(path: str) -> str:
    name = stem(path) if suffix(path) in SUFFIXES else posixpath.basename(path)
    return " ".join(name.lower().split())  # a no-break space is typed, or pasted, as a plain one


def _in_another_split(path: str, wanted: str) -> bool:
    splits = {_named_split(posixpath.dirname(one)) for one in (path, wanted)}
    return None not in splits and len(splits) > 1


@lru_cache(maxsize=4096)
def _named_split(folder: str) -> str | None:
    return folder_split(f"{folder}/")


def _rank(path: str, wanted: str, beside: str) -> tuple[int, bool, int]:
    """Best is the most folders in common with the reference, then its exact case, then nearness to its list."""
    ours, theirs = path.split("/"), wanted.split("/")
    in_common = _common_length([part.lower() for part in ours[-2::-1]], [part.lower() for part in theirs[-2::-1]])
    return in_common, theirs[-1] in (ours[-1], stem(path)), _common_length(ours[:-1], beside.split("/")[:-1])


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = list(zip(first, second, strict=False))
    return next((index for index, (one, other) in enumerate(pairs) if one != other), len(pairs))
