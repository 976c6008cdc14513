"""Find the names of numbered or coded classes in JSON, YAML or a table."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from traindock_core.class_names import unpadded
from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from ..tree import stem, suffix
from .reading import Reading

Names = dict[str, str]

_NAMED_SO = re.compile(r"class|label|name|categor|synset|map|^meta|^data|info", re.IGNORECASE)
_HOLDS_NAMES = re.compile(r"names|classes|labels|categories|id2label|label2id|(class|label)_?(names|map|to_idx)")
_MOST_BYTES = 8 << 20


def name_maps(reading: Reading) -> list[str]:
    """Return the unused files whose names suggest that they name the classes."""
    paths = reading.unused_files(".json", ".yaml", ".yml", ".csv", ".tsv")
    paths = [path for path in paths if _NAMED_SO.search(stem(path))]
    paths += [path for path in reading.inventory.with_suffix(".md") if reading.tree.start_of(path).startswith(b"---")]
    return [path for path in paths if reading.tree.place(path)[1] < _MOST_BYTES]


def names_in_map(path: str, codes: set[str], reading: Reading) -> Names | None:
    """Return the file's name for each code, or None unless it names them all."""
    text = reading.text(path)
    try:
        if suffix(path) in (".csv", ".tsv"):
            maps = list(_in_table(text))
        elif suffix(path) == ".md":
            maps = list(_in_dataset_card(yaml.safe_load(text.split("---")[1]), codes, path))
        else:
            maps = list(
                _in_document(json.loads(text) if suffix(path) == ".json" else yaml.safe_load(text), codes, path)
            )
    except (ValueError, RecursionError, yaml.YAMLError, csv.Error):
        return None
    fitting = []
    for found in maps:
        names = {unpadded(code): name for code, name in found.items()}
        if codes <= names.keys() and all(map(_is_name, names.values())) and len(set(names.values())) > 1:
            fitting.append(names)
    # A table may number both kinds and their groups. The labels are those that have no number to spare.
    return min(fitting, key=len, default=None)


def _is_name(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", text)) and suffix(text) not in SUFFIXES and not text.startswith(("/", "http"))


def _in_table(text: str) -> Iterator[Names]:
    """Yield each pair of columns in which the one decides the other."""
    delimiter = max(",;\t", key=text.count)
    rows = [[cell.strip() for cell in row] for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)]
    rows = [row for row in rows if len(list(filter(None, row))) > 1]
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
        if "0" not in codes and all(map(str.isdecimal, codes)) and max(map(int, codes)) < len(node):
            message = f"No label is 0, so the {len(node)} names in {path} could count from 0 or from 1. Number them."
            raise Invalid("ambiguous_class_numbers", message)
        if not codes <= set(node):
            yield {str(number): name for number, name in enumerate(node, 0 if "0" in codes else 1)}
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
