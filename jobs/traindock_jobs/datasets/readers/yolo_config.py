"""Read what comes with YOLO's labels: the names of the classes, and the splits in `data.yaml`."""

import posixpath
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from traindock_core.class_names import unpadded
from traindock_core.errors import Invalid

from ..ambiguity import Ambiguity
from ..roles import Role, set_aside
from ..split_names import folder_split, split_named
from ..tree import clean_path, suffix
from .class_names import Names, names_in_order
from .reading import Reading, named_files

_YAML = (".yaml", ".yml")
_LIST_OF_NAMES = re.compile(
    r"(.*/)?(_?(classes|labels|(class|label)?_?names|predefined_classes)\.txt|.*\.(names|labels))", re.IGNORECASE
)
_MOST_BYTES = 8 << 20


@dataclass
class Config:
    """What an upload says of its YOLO labels."""

    names: dict[str, Names] = field(default_factory=dict)  # by the file that gives them
    splits: dict[str, str] = field(default_factory=dict)  # by an image's path, or a folder's
    pose_lengths: set[int] = field(default_factory=set)  # of a box with its key points, by each `kpt_shape`
    has_outlines: bool = False  # whether its `task` says so
    roles: dict[str, Role] = field(default_factory=dict)
    warnings: list[tuple[str, str]] = field(default_factory=list)
    _sources: dict[str, str] = field(default_factory=dict)  # by the folder of some label files

    def source_for(self, path: str) -> str:
        """Return the file of names that is nearest to a label file. Raise `Ambiguity` if two are, and they differ."""
        if (folder := posixpath.dirname(path)) not in self._sources:
            ranks = {one: _nearness(posixpath.dirname(one), folder) for one in self.names}
            best = max(ranks.values())
            first, *others = (one for one, rank in ranks.items() if rank == best)
            if other := next((one for one in others if self.names[one] != self.names[first]), None):
                message = f"{first} and {other} give YOLO's classes different names. Set `class_names`."
                raise Ambiguity("bad_label_file", message, [{"class_names": one} for one in (first, *others[:4])])
            self._sources[folder] = first
        return self._sources[folder]

    def names_for(self, path: str) -> Names | None:
        """Return the names of the numbers in a label file, if any file has names."""
        return self.names[self.source_for(path)] if self.names else None

    def split_of(self, image: str) -> str:
        """Return the split that is stated for an image, or else for the nearest folder around it, or else ""."""
        while image not in self.splits and image:
            image = posixpath.dirname(image)
        return self.splits.get(image, "")


def read_config(reading: Reading) -> Config:
    """Read every `data.yaml` or, if there is none, every list of names."""
    config, stated = Config(), reading.options.class_names
    paths = [path for path in reading.inventory.others if reading.tree.place(path)[1] < _MOST_BYTES]
    chosen = named_files(stated, paths) if stated else paths
    documents = {path: found for path in chosen if suffix(path) in _YAML and (found := _document(path, reading))}
    for path, document in documents.items():
        config.names[path] = _names_in(path, document["names"])
        config.pose_lengths |= {_pose_length(path, document["kpt_shape"])} if document.get("kpt_shape") else set()
        config.has_outlines |= document.get("task") in ("segment", "obb")
        config.roles[path] = "names", "YOLO's classes and splits"
        _read_splits(path, document, config, reading)
    for path in (one for one in chosen if suffix(one) not in _YAML and (stated or _LIST_OF_NAMES.fullmatch(one))):
        if documents:
            config.roles[path] = set_aside("document")
        elif lines := [line.strip() for line in reading.text(path).splitlines() if line.strip()]:
            config.names[path] = {str(number): name for number, name in enumerate(names_in_order(path, lines))}
            config.roles[path] = "names", "a name for each class's number"
    if stated and not config.names:
        raise Invalid("bad_label_file", f"`class_names` is {stated!r}, and no file of that name has names of classes.")
    config.roles |= {path: set_aside("document") for path in paths if suffix(path) in (".data", ".cache", ".cfg")}
    return config


def _document(path: str, reading: Reading) -> dict[str, Any] | None:
    if not re.search(r"\bnames\W*:", text := reading.text(path)):
        return None
    try:
        document = yaml.load(text, yaml.BaseLoader)  # which keeps `no` and `007` as text, and makes no object
    except (yaml.YAMLError, RecursionError) as error:
        raise Invalid("bad_label_file", f"{path} is not valid YAML: {' '.join(str(error).split())[:300]}.") from None
    return document if isinstance(document, dict) and "names" in document else None


def _names_in(path: str, names: Any) -> Names:
    pairs = names.items() if isinstance(names, dict) else enumerate(names) if isinstance(names, list) else ()
    found = {unpadded(str(number)): name for number, name in pairs}
    if not found or not all(number.isdecimal() and isinstance(name, str) and name for number, name in found.items()):
        raise Invalid("bad_label_file", f"In {path}, `names` must be a list of names, or map each number to its name.")
    return found


def _pose_length(path: str, shape: Any) -> int:
    if not (sides := re.fullmatch(r"\W*(\d{1,6})\W+([23])\W*", str(shape))):
        raise Invalid("bad_label_file", f"In {path}, `kpt_shape` must be the number of key points, and then 2 or 3.")
    return 4 + int(sides[1]) * int(sides[2])


def _read_splits(path: str, document: dict[str, Any], config: Config, reading: Reading) -> None:
    """Note each split's folders and lists. One that is given twice is the first split's."""
    places = {*reading.inventory.with_suffix(".txt"), *_folders_of(reading.images)}
    root = document["path"] if isinstance(document.get("path"), str) else ""
    taken: set[str] = set()
    for split in ("train", "validation", "test"):
        for given in (value for key, value in document.items() if split_named(key) == split):
            for written in (
                one for one in (given if isinstance(given, list) else [given]) if one and isinstance(one, str)
            ):
                if (place := _find(written, posixpath.dirname(path), root, places)) is None or place in taken:
                    continue
                taken.add(place)
                if suffix(place) == ".txt":
                    _read_list(place, split, config, reading)
                else:
                    config.splits[place] = split


def _read_list(path: str, split: str, config: Config, reading: Reading) -> None:
    config.roles[path] = "splits", "as YOLO's configuration says"
    for line in filter(None, map(str.strip, reading.text(path).splitlines())):
        if not (image := reading.finder.find(line, path, split)):
            config.warnings.append(("missing_file", f"{line} ({path})"))
            continue
        if config.splits.get(image, split) != split:
            config.warnings.append(("listed_in_two_splits", f"{image} ({split})"))
        config.splits[image] = split


def _find(written: str, beside: str, root: str, places: set[str]) -> str | None:
    """Return the folder or the list that a path means. It may be from the author's machine, or start with `../`."""
    written = clean_path(written)
    for start in (posixpath.join(beside, clean_path(root)), beside):
        if (exact := clean_path(posixpath.normpath(posixpath.join(start, written)))) in places:
            return exact
    parts = [part for part in written.split("/") if part != ".."]
    split = folder_split(f"{'/'.join(parts[-2:])}/") if suffix(written) != ".txt" else None
    inside = [one for one in places if one.startswith(beside) and split in (None, folder_split(f"{one}/"))]
    for end in ("/" + "/".join(parts[at:]) for at in range(len(parts))):
        if found := [one for one in inside if f"/{one}".lower().endswith(end.lower())]:
            return found[0] if len(found) == 1 else None
    return None


def _folders_of(paths: list[str]) -> set[str]:
    nearest = (folder.split("/") for folder in set(map(posixpath.dirname, paths)))
    return {"/".join(parts[:end]) for parts in nearest for end in range(len(parts) + 1)}


def _nearness(folder: str, label_folder: str) -> tuple[int, bool]:
    """Best is the most folders in common, and then a folder that holds the label files."""
    ours, theirs = (list(filter(None, one.split("/"))) for one in (folder, label_folder))
    shared = len(posixpath.commonprefix([ours, theirs]))
    return shared, shared == len(ours)
