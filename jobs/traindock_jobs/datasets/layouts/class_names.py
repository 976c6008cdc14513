"""A file that gives names to numbered or coded classes."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from traindock_core.errors import Invalid

from ..samples import Sample
from ..tree import stem, suffix
from .reading import Reading
from .table_shape import plain

_NAMES_FILE = re.compile(r"classes|(class|label)?names|labels|categories|synsets?(words)?|words|locsynsetmapping")
_KEY_FIRST = re.compile(r"(?P<key>[^\s:,;]+)[\s:,;]+(?P<name>.+)")  # `3 tiger`, `3: tiger` or `n02129604 tiger`
_KEY_LAST = re.compile(r"(?P<name>.*[^\s:,;=])[\s:,;=]+(?P<key>\d+)")
_HEADER = re.compile(r"(id|index|idx|class|classes|label|category|name|names|labels)+")


def with_names(samples: list[Sample], near: str, reading: Reading) -> list[Sample]:
    """The samples with their labels named, if a names file is there for them."""
    labels = {sample.label for sample in samples}
    found = [
        (path, lines)
        for path in reading.tree.with_suffix(".txt", ".names")
        if _is_named_so(path)
        if (lines := [line.strip() for line in reading.text(path).strip().splitlines()])
        and not any(sample.origin.startswith(f"{path} ") for sample in samples)
    ]
    if not found or not samples:
        return samples
    path, lines = max(found, key=lambda one: len(posixpath.commonprefix([one[0], near])))
    names = _names(path, [line for line in lines if line], labels)
    if names is None:
        return samples
    if unnamed := next((sample for sample in samples if not names.get(_key(sample.label))), None):
        raise Invalid("bad_label_file", f"{unnamed.origin} has the label {unnamed.label}, which {path} does not name.")
    # ImageNet has two classes called crane. They stay two.
    used = [names[key] for key in set(map(_key, labels))]
    repeated = {name for name in used if used.count(name) > 1}
    names = {key: f"{name} ({key})" if name in repeated else name for key, name in names.items()}
    reading.classes += filter(None, names.values())
    return [replace(sample, label=names[_key(sample.label)]) for sample in samples]


def is_names_file(path: str, references: Sequence[str], reading: Reading) -> bool:
    """Its `1 cat` also reads as a label for 1.jpg, but it has too few lines to be the images' labels."""
    is_short = len(references) <= len(reading.tree.images) / 2
    return not reading.options.labels and _is_named_so(path) and is_short and all(map(str.isdecimal, references))


def _is_named_so(path: str) -> bool:
    return suffix(path) == ".names" or (suffix(path) == ".txt" and bool(_NAMES_FILE.fullmatch(plain(stem(path)))))


def _key(label: str) -> str:
    return label.lstrip("0") or "0" if label.isdecimal() else label


def _names(path: str, lines: list[str], labels: set[str]) -> dict[str, str] | None:
    keys = set(map(_key, labels))
    one_each = keys == set(map(str, range(len(lines))))
    # A class may be called `label`, but then there is no line to spare.
    if len(lines) > len(keys) and _HEADER.fullmatch(plain(lines[0])):
        return _names(path, lines[1:], labels)
    names = _keyed(lines, keys, _KEY_FIRST) or _keyed(lines, keys, _KEY_LAST)
    # In `1 euro`, `2 euro` and `5 euro`, the numbers belong to the names.
    if names and (keys <= names.keys() or not one_each):
        return names
    return _by_position(path, lines, labels)


def _keyed(lines: list[str], keys: set[str], form: re.Pattern[str]) -> dict[str, str] | None:
    names = {_key(pair["key"]): pair["name"] for line in lines if (pair := form.fullmatch(line))}
    if len(names) < len(lines) or len(keys & names.keys()) <= len(keys) / 2:
        return None
    if all(map(str.isdecimal, names.values())) and not all(map(str.isdecimal, keys)):
        return None  # the labels are the names already
    return names if len(set(names.values())) > 1 else None


def _by_position(path: str, lines: list[str], labels: set[str]) -> dict[str, str] | None:
    if not all(label.isdecimal() and len(label) < 10 for label in labels):
        return None
    numbers = set(map(int, labels))
    if 0 not in numbers and max(numbers) < len(lines):
        raise Invalid(
            "ambiguous_class_numbers",
            f"The labels run from {min(numbers)} to {max(numbers)} and {path} has {len(lines)} names, so they could "
            "count from 0 or from 1. Start each line of that file with its number.",
        )
    return {str(number): name for number, name in enumerate(lines, 0 if 0 in numbers else 1)}
