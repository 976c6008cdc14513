"""A file that gives names to numbered or coded classes."""

import posixpath
import re
from dataclasses import replace

from traindock_core.errors import Invalid

from ..samples import Sample
from ..tree import stem, suffix
from .reading import Reading
from .table_shape import plain

_NAMES_FILE = re.compile(r"classes|(class|label)?names|labels|categories|synsets?(words)?|words|locsynsetmapping")


def with_names(samples: list[Sample], near: str, reading: Reading) -> list[Sample]:
    """The samples with their labels named, if a names file is there for them."""
    labels = {sample.label for sample in samples}
    found = [
        (path, lines)
        for path in reading.tree.with_suffix(".txt", ".names")
        if suffix(path) == ".names" or _NAMES_FILE.fullmatch(plain(stem(path)))
        if (lines := [line.strip() for line in reading.text(path).strip().splitlines()])
        and not any(sample.origin.startswith(f"{path} ") for sample in samples)
    ]
    if not found or not samples:
        return samples
    path, lines = max(found, key=lambda one: len(posixpath.commonprefix([one[0], near])))
    names = _keyed(lines, labels) or _by_position(path, lines, labels)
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


def _key(label: str) -> str:
    return label.lstrip("0") or "0" if label.isdecimal() else label


def _keyed(lines: list[str], labels: set[str]) -> dict[str, str] | None:
    """Lines such as `3 tiger`, `3: tiger` or `n02129604 tiger`."""
    pairs = [re.fullmatch(r"([^\s:,;]+)[\s:,;]+(.+)", line) for line in lines if line]
    names = {_key(pair[1]): pair[2] for pair in pairs if pair}
    matched = len(set(map(_key, labels)) & names.keys())
    return names if len(names) == len(pairs) and matched > len(labels) / 2 else None


def _by_position(path: str, lines: list[str], labels: set[str]) -> dict[str, str] | None:
    if not all(label.isdecimal() and len(label) < 10 for label in labels):
        return None
    lines = [line for line in lines if line]
    numbers = set(map(int, labels))
    if 0 not in numbers and max(numbers) < len(lines):
        raise Invalid(
            "ambiguous_class_numbers",
            f"The labels run from {min(numbers)} to {max(numbers)} and {path} has {len(lines)} names, so they could "
            "count from 0 or from 1. Start each line of that file with its number.",
        )
    return {str(number): name for number, name in enumerate(lines, 0 if 0 in numbers else 1)}
