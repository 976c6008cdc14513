"""Read the names of numbered or coded classes from a list, a table, JSON or YAML."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from traindock_core.class_names import unpadded
from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from ..tree import suffix
from .reading import SHEETS, Reading
from .tables import plain

Names = dict[str, str]  # by code, without zeros before it

_HOLDS_NAMES = re.compile(r"names|classes|labels|categories|id2label|label2id|(class|label)_?(names|map|to_idx)")
_KEY_FIRST = re.compile(r"(?P<key>[^\s:,;]+)[\s:,;]+(?P<name>.+)")  # `3 tiger`, `3: tiger` or `n02129604 tiger`
_KEY_LAST = re.compile(r"(?P<name>.*[^\s:,;=])[\s:,;=]+(?P<key>\d+)")
_HEADER = re.compile(r"(id|index|idx|class|classes|label|category|name|names|labels)+")


def read_names(path: str, labels: set[str], reading: Reading, *, are_folders: bool) -> Names | None:
    """Return the file's names for some labels, or None if it is not about them."""
    codes = set(map(unpadded, labels))
    if suffix(path) in (".txt", ".names"):
        lines = [line.strip() for line in reading.text(path).splitlines() if line.strip()]
        lists_images = any(suffix(word) in SUFFIXES for line in lines[:20] for word in re.split(r"[\s,;]", line))
        if lists_images or (are_folders and (labels <= set(lines) or labels == {line.split()[-1] for line in lines})):
            return None
        return _in_lines(path, [line for line in lines if line != "__ignore__"], codes)  # which labelme numbers -1
    try:
        if suffix(path) in SHEETS:
            maps = _in_table(path, reading)
        elif suffix(path) == ".md":
            maps = _in_dataset_card(yaml.safe_load(reading.text(path).split("---")[1]), codes, path)
        else:
            maps = _in_document(
                (json.loads if suffix(path) == ".json" else yaml.safe_load)(reading.text(path)), codes, path
            )
        found = [{unpadded(code): name for code, name in names.items()} for names in maps]
    except (ValueError, IndexError, RecursionError, yaml.YAMLError):
        return None
    fitting = [one for one in found if codes <= one.keys() and all(map(_is_name, one.values()))]
    # A table may number both kinds and their groups. The labels are those that have no number to spare.
    return min((one for one in fitting if len(set(one.values())) > 1), key=len, default=None)


def names_in_order(path: str, lines: list[str]) -> list[str]:
    """Return the names of the classes 0, 1 and so on, from a file with a line for each."""
    numbers = list(map(str, range(len(lines))))
    names = _in_lines(path, lines, set(numbers)) or {}
    return [names[number] for number in numbers]


def _is_name(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", text)) and suffix(text) not in SUFFIXES and not text.startswith(("/", "http"))


def _in_lines(path: str, lines: list[str], codes: set[str]) -> Names | None:
    # A class may be called `label`, but then there is no line to spare.
    if len(lines) > len(codes) and _HEADER.fullmatch(plain(lines[0])):
        return _in_lines(path, lines[1:], codes)
    names = _keyed(lines, codes, _KEY_FIRST) or _keyed(lines, codes, _KEY_LAST)
    # In `1 euro`, `2 euro` and `5 euro`, the numbers belong to the names.
    if names and (codes <= names.keys() or codes != set(map(str, range(len(lines))))):
        return names
    return _by_position(path, lines, codes)


def _keyed(lines: list[str], codes: set[str], form: re.Pattern[str]) -> Names | None:
    names = {unpadded(pair["key"]): pair["name"] for line in lines if (pair := form.fullmatch(line))}
    if len(names) < len(lines) or len(codes & names.keys()) <= len(codes) / 2:
        return None
    if all(map(str.isdecimal, names.values())) and not all(map(str.isdecimal, codes)):
        return None  # the labels are the names already
    # In `0 stars`, `1 star` and `2 stars`, the numbers belong to the names.
    words = {name.removesuffix("s") for name in names.values()}
    if len(set(names.values())) > 1 and 2 * len(words) <= len(names):
        return dict(zip(names, lines, strict=True))
    return names if len(words) > 1 else None


def _by_position(path: str, names: list[str], codes: set[str]) -> Names | None:
    if not all(code.isdecimal() and len(code) < 10 for code in codes):
        return None
    if "0" not in codes and max(map(int, codes)) < len(names):
        message = f"No label is 0, so the {len(names)} names in {path} could count from 0 or from 1. Number them."
        raise Invalid("ambiguous_class_numbers", message)
    return {str(number): name for number, name in enumerate(names, 0 if "0" in codes else 1)}


def _in_table(path: str, reading: Reading) -> Iterator[Names]:
    """Yield each pair of columns in which the one decides the other."""
    rows = []
    with suppress(Invalid):  # it may be any table
        rows = [row for _, row in reading.sheet(path).rows if len(row) > 1]
    if rows and not any(re.search(r"\d", cell) for cell in rows[0]):
        rows = rows[1:]  # the header
    columns = list(zip(*rows, strict=False))[:20]
    for codes in columns:
        for names in columns:
            pairs = set(zip(codes, names, strict=True))
            if names != codes and len(pairs) == len(set(codes)) and len(set(names)) >= 0.9 * len(pairs):
                yield dict(pairs)


def _in_dataset_card(card: Any, codes: set[str], path: str) -> Iterator[Names]:
    """Yield the names that the header of a Hugging Face README gives, if it has one column of classes."""
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        types = [feature.get("dtype") for feature in card["dataset_info"]["features"]]
        (classes,) = [one["class_label"] for one in types if isinstance(one, dict) and "class_label" in one]
        yield from _in_document(classes, codes, path)


def _in_document(node: Any, codes: set[str], path: str, depth: int = 0) -> Iterator[Names]:
    if isinstance(node, list) and node and all(isinstance(item, str) for item in node):
        if not codes <= set(node):
            yield _by_position(path, node, codes) or {}
    elif isinstance(node, list) and all(isinstance(item, dict) and {"id", "name"} <= item.keys() for item in node):
        yield {str(item["id"]): str(item["name"]) for item in node}
    elif isinstance(node, dict):
        values = node.values()
        if all(isinstance(value, str | int) for value in values):
            yield {str(code): str(name) for code, name in node.items()}
            if len(set(values)) == len(node):
                yield {str(code): str(name) for name, code in node.items()}
        elif all(isinstance(value, list) and len(value) == 2 for value in values):  # as Keras has ImageNet's
            yield {str(number): str(name) for number, (_, name) in node.items()}
            yield {str(code): str(name) for code, name in values}
        for key, value in node.items() if depth < 2 else ():
            if _HOLDS_NAMES.fullmatch(str(key).lower()):
                yield from _in_document(value, codes, path, depth + 1)
