"""Matching a label file's references to the images that are there."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from urllib.parse import unquote, unquote_plus

from traindock_core.class_names import unpadded
from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from .split_names import folder_split, split_within
from .spreadsheet_damage import refuse_damaged
from .tree import clean_path, stem, suffix

_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")  # which Label Studio puts before each name


class Finder:
    """A reference may lack its extension or its folders, have more folders, differ in case, or be a URL.

    A number may have lost its leading zeros in a spreadsheet. An image among `last_choices` is taken only where
    no other fits as well.
    """

    def __init__(self, images: Sequence[str], last_choices: Container[str] = ()) -> None:
        self._images = set(images)
        self._last_choices = last_choices
        self._by_key: defaultdict[str, list[str]] = defaultdict(list)
        for path in images:
            self._by_key[_key(path)].append(path)
            self._by_key[f"{_parent(path).lower()}/{_key(path)}"].append(path)
        folders = {posixpath.dirname(path) for path in images}
        self._folder_names = {posixpath.basename(folder).lower() for folder in folders}
        self._wrapper = posixpath.commonpath(list(folders)).split("/") if folders else []
        self._lists_with_our_folders: set[str] = set()
        self._lists_with_zeros: set[str] = set()
        # A class may be called `train` or `test tube`, so a folder is a split's only if others name another.
        named = {folder: self.split_around(f"{folder}/") for folder in folders}
        are_splits = len(set(named.values()) - {None}) > 1 or None not in named.values()
        self._split_of_folder = named if are_splits else dict.fromkeys(folders)
        self._splits = set(self._split_of_folder.values())

    def knows(self, reference: str) -> bool:
        """Return whether a reference fits any image as it is written."""
        return bool(self._resolve(reference)[1])

    def matches(self, reference: str) -> list[str]:
        """Return every image that a reference could mean."""
        return self._resolve(reference)[1] or self._by_number.get(reference, [])

    def is_exact(self, reference: str) -> bool:
        """Return whether a reference is the end of an image's path, letter for letter."""
        return any(f"/{path}".endswith(f"/{clean_path(reference)}") for path in self.matches(reference))

    def has_folder(self, name: str) -> bool:
        return bool(name) and name.lower() in self._folder_names

    def survey(self, listed_in: str, references: Iterable[str]) -> None:
        """Note whether a file uses our folders, and whether it has kept its zeros. It is then held to that."""
        for reference in references:
            if listed_in not in self._lists_with_our_folders and self.has_folder(_parent(clean_path(reference))):
                self._lists_with_our_folders.add(listed_in)
            if reference.isdecimal() and reference != unpadded(reference):
                self._lists_with_zeros.add(listed_in)

    def find(self, reference: str, listed_in: str, split: str | None) -> str | None:
        """Return the image that a label file means, or None. Raise `Invalid` if it could be either of two."""
        if reference in self._images and suffix(listed_in) == ".parquet":
            return reference  # the name that its own row's image was stored under
        wanted, found = self._resolve(reference)
        if not found:
            refuse_damaged([(f"{listed_in}, as an image's name,", reference)])
        if reference in self._by_number and listed_in not in self._lists_with_zeros:
            found = [*found, *self._by_number[reference]]
        if listed_in in self._lists_with_our_folders and _parent(wanted) and not self.has_folder(_parent(wanted)):
            return None
        if "/" not in wanted and split and split in self._splits:
            # train/1.jpg and test/1.jpg are different pictures, even when one of them is missing.
            own = [path for path in found if self.split_of(path) == split]
            found = own or [path for path in found if (self.split_of(path) == "test") == (split == "test")]
        if len(found) > 1:
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(listed_in), wanted))
            # Nearness to the list cannot choose between a.jpg and a.png, as the nearer may be the other's mask.
            by_nearness = len({suffix(path) for path in found if path not in self._last_choices}) == 1
            ranks = [(*_rank(path, wanted, beside * by_nearness), path not in self._last_choices) for path in found]
            best = max(ranks)
            found = [path for path, rank in zip(found, ranks, strict=True) if rank == best]
        if len(found) > 1:
            raise Invalid(
                "ambiguous_file",
                f"{listed_in} lists {reference!r}, which could be {found[0]} or {found[1]}. "
                "Give each file's folder and extension in the list.",
            )
        return found[0] if found else None

    def _resolve(self, reference: str) -> tuple[str, list[str]]:
        """Return the first spelling of a reference that fits any image, and the images that it fits."""
        for wanted in map(clean_path, _spellings(reference.strip())):
            if found := self._candidates(wanted):
                return wanted, found
        name = posixpath.basename(wanted)
        if _UPLOAD_PREFIX.match(name):
            return name, self._by_uploaded_name.get(_UPLOAD_PREFIX.sub("", name), [])
        return wanted, []

    @cached_property
    def _by_number(self) -> dict[str, list[str]]:
        """Return the images whose names have leading zeros, by their numbers."""
        images: defaultdict[str, list[str]] = defaultdict(list)
        for path in sorted(self._images):
            if (name := _key(path)).isdecimal() and name != unpadded(name):
                images[unpadded(name)].append(path)
        return dict(images)

    @cached_property
    def _by_uploaded_name(self) -> dict[str, list[str]]:
        """Return the images by the names that Label Studio stores them under, which have no spaces or signs."""
        images: defaultdict[str, list[str]] = defaultdict(list)
        for path in sorted(self._images):
            images[re.sub(r"[^-\w.]", "", posixpath.basename(path).strip().replace(" ", "_"))].append(path)
        return dict(images)

    def _candidates(self, wanted: str) -> list[str]:
        # A folder that we have must match. One that we lack is from the author's own machine.
        prefix = f"{_parent(wanted).lower()}/" if self.has_folder(_parent(wanted)) else ""
        found = self._by_key.get(prefix + _key(wanted), [])
        if suffix(wanted) in SUFFIXES:
            found = [path for path in found if suffix(path) == suffix(wanted)]
        if prefix:
            found = [path for path in found if not _in_another_split(path, wanted)]
        return found

    def split_of(self, path: str) -> str | None:
        return self._split_of_folder.get(posixpath.dirname(path))

    def split_folder(self, path: str) -> str:
        """The nearest folder around a file that names a split, or "". One that holds every image only wraps them."""
        parts = path.split("/")[:-1]
        ends = range(len(parts), _common_length(parts, self._wrapper), -1)
        return next(("/".join(parts[:end]) for end in ends if split_within(parts[end - 1])), "")

    def split_around(self, path: str) -> str | None:
        return split_within(posixpath.basename(self.split_folder(path)))

    def split_of_label_file(self, path: str) -> str | None:
        return split_within(stem(path)) or self.split_around(path)


def _spellings(reference: str) -> Iterator[str]:
    """Yield a reference as it stands, and then decoded. Of a URL, only the part that names the file counts."""
    address, _, query = reference.partition("?")
    if query.startswith("d="):  # Label Studio's address for a local file
        reference = query.removeprefix("d=")
    elif "://" in address:
        reference = address
    yield reference
    if "%" in reference or "+" in reference:
        yield unquote_plus(reference)
        yield unquote(reference)


def _parent(path: str) -> str:
    return path.rpartition("/")[0].rpartition("/")[2]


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


def _common_length(first: list[str], second: list[str]) -> int:
    return len(posixpath.commonprefix([first, second]))
