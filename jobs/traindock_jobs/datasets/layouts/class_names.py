"""A file that gives names to numbered or coded classes."""

import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from traindock_core.class_names import unpadded
from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES
from traindock_core.path_patterns import literal

from ..refusal import Refusal
from ..samples import Sample
from ..tree import stem, suffix
from .name_maps import name_maps, names_in_map
from .reading import Reading
from .table_shape import plain

_NAMES_FILE = re.compile(
    r"classes|(class|label)?names|labels|categories|synsets?(words)?|words|locsynsetmapping|label(map|labels)"
)
_KEY_FIRST = re.compile(r"(?P<key>[^\s:,;]+)[\s:,;]+(?P<name>.+)")  # `3 tiger`, `3: tiger` or `n02129604 tiger`
_KEY_LAST = re.compile(r"(?P<name>.*[^\s:,;=])[\s:,;=]+(?P<key>\d+)")
_HEADER = re.compile(r"(id|index|idx|class|classes|label|category|name|names|labels)+")


def with_names(samples: list[Sample], near: str, reading: Reading) -> list[Sample]:
    """Return the samples with their labels named, if a file gives names for them. The nearest to `near` is taken."""
    labels = {sample.label for sample in samples}
    by_folder = not any(sample.origin for sample in samples)
    is_coded = all(re.search(r"\d", label) for label in labels)
    if not labels or not (is_coded or (not by_folder and suffix(near) in (".txt", ".lst", ".list"))):
        return samples
    paths = [path for path in reading.inventory.with_suffix(".txt", ".names") if _is_named_so(path)]
    paths = [path for path in paths if path not in reading.roles]
    paths.sort(key=lambda path: -len(posixpath.commonprefix([path, near])))
    paths = [path for path in paths if reading.tree.read(path).strip()][:1] + name_maps(reading) * is_coded
    for path in paths:
        try:
            if suffix(path) in (".txt", ".names"):
                names = _from_lines(path, labels, reading, are_folders=by_folder)
            else:
                names = names_in_map(path, set(map(unpadded, labels)), reading)
            if names:
                return _named(samples, names, path, reading)
        except Invalid as error:
            raise Refusal(error.code, error.message, [{"exclude": literal(path)}], only=True) from None
    return samples


def names_in_order(path: str, lines: list[str]) -> list[str]:
    """Return the names of the classes 0, 1 and so on, from a file with a line for each."""
    numbers = list(map(str, range(len(lines))))
    names = _names(path, lines, set(numbers)) or {}
    return [names[number] for number in numbers]


def _from_lines(path: str, labels: set[str], reading: Reading, *, are_folders: bool) -> dict[str, str] | None:
    lines = [line.strip() for line in reading.text(path).splitlines() if line.strip()]
    lists_images = any(suffix(word) in SUFFIXES for line in lines[:20] for word in re.split(r"[\s,;]", line))
    if lists_images or (are_folders and (labels <= set(lines) or labels == {line.split()[-1] for line in lines})):
        return None
    lines = [line for line in lines if line != "__ignore__"]  # which labelme numbers -1
    return _names(path, lines, labels)


def _named(samples: list[Sample], names: dict[str, str], path: str, reading: Reading) -> list[Sample]:
    if unnamed := next((sample for sample in samples if not names.get(unpadded(sample.label))), None):
        where = unnamed.origin or unnamed.path
        raise Invalid("bad_label_file", f"{where} has the label {unnamed.label}, which {path} does not name.")
    # ImageNet has two classes called crane. They stay two.
    used = Counter(names[key] for key in {unpadded(sample.label) for sample in samples})
    names = {key: f"{name} ({key})" if used[name] > 1 else name for key, name in names.items()}
    if len(names) <= 2 * used.total():  # a longer file is a vocabulary, such as WordNet
        reading.classes += filter(None, names.values())
    reading.roles[path] = "names", "a name for each class's number or code"
    return [replace(sample, label=names[unpadded(sample.label)]) for sample in samples]


def is_names_file(path: str, references: Sequence[str], reading: Reading) -> bool:
    """Its `1 cat` also reads as a label for 1.jpg, but it has too few lines to be the images' labels."""
    is_short = len(references) <= len(reading.images) / 2
    return not reading.options.labels and _is_named_so(path) and is_short and all(map(str.isdecimal, references))


def _is_named_so(path: str) -> bool:
    return suffix(path) == ".names" or (suffix(path) == ".txt" and bool(_NAMES_FILE.fullmatch(plain(stem(path)))))


def _names(path: str, lines: list[str], labels: set[str]) -> dict[str, str] | None:
    keys = set(map(unpadded, labels))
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
    names = {unpadded(pair["key"]): pair["name"] for line in lines if (pair := form.fullmatch(line))}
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
