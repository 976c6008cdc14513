"""Lay JSON out as a table with a row for each image that it names, however it is nested."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from traindock_core.images import SUFFIXES

from ..readers.tables import Table, plain
from ..split_names import split_named
from ..tree import suffix
from .table_shape import is_file_header, is_label_header

Record = dict[str, Any]

_FILE = "file"
_DEEPEST = 8


def json_table(path: str, documents: list[Any], knows: Callable[[str], bool], file_column: str | None) -> Table | None:
    """Return the table, or None if the documents name no image.

    An image's row has the fields beside it, and the keys on the way to it. So these all give a file and a label:
    `{"a.jpg": "cat"}`, `{"cat": ["a.jpg"]}`, `[["a.jpg", "cat"]]` and `[{"file": "a.jpg", "label": "cat"}]`.
    """
    records = list(_Flattener(knows, file_column).records(documents, 0))
    if not any(knows(record[_FILE]) for record in records):
        return None
    return table_of_records(path, records, _FILE, "json")


def table_of_records(path: str, records: Sequence[Record], file_key: str, layout: str) -> Table:
    """Return a table with a column for each field that tells the records apart, or is named as a label or split."""
    columns = {file_key: [_cell(record.get(file_key)) for record in records]}
    for name in dict.fromkeys(name for record in records for name in record if name != file_key):
        cells = [_cell(record.get(name)) for record in records]
        values = set(cells)
        if all(map(split_named, values)) and (len(values) > 1 or not is_label_header(name)):
            columns["split"] = cells
        elif len(values) > 1 or is_label_header(name):
            columns[name] = cells
    rows = [(number, list(cells)) for number, cells in enumerate(zip(*columns.values(), strict=True), 1)]
    return Table(path, list(columns), rows, 0, layout)


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None or value != value else str(value).strip()  # NaN is pandas' empty cell


class _Flattener:
    def __init__(self, knows: Callable[[str], bool], file_column: str | None) -> None:
        self._knows = knows
        self._file_column = file_column

    def records(self, node: Any, depth: int) -> Iterator[Record]:
        if depth < _DEEPEST and isinstance(node, list):
            yield from self._of_list(node, depth)
        elif depth < _DEEPEST and isinstance(node, dict):
            yield from self._of_dict(node, depth)

    def _of_list(self, items: list[Any], depth: int) -> Iterator[Record]:
        files = [item for item in items if self._is_file(item)]
        if 2 * len(files) > len(items):
            yield from ({_FILE: item} for item in items if isinstance(item, str))
        elif len(files) == 1:
            yield {_FILE: files[0]} | {str(at): item for at, item in enumerate(items, 1) if item is not files[0]}
        else:
            for item in items:
                yield from self.records(item, depth + 1)

    def _of_dict(self, node: dict[str, Any], depth: int) -> Iterator[Record]:
        if rows := _transposed(node):
            yield from self._of_list(rows, depth)
        elif key := self._file_key(node):
            yield {name: value for name, value in node.items() if name != key} | {_FILE: node[key]}
        elif 2 * sum(map(self._is_file, node)) > len(node) and not any(map(self._lists_files, node.values())):
            for name, value in node.items():
                yield (value if isinstance(value, dict) else {"label": value}) | {_FILE: name}
        else:
            inner = {name: list(self.records(value, depth + 1)) for name, value in node.items()}
            if any(inner.values()):
                beside = {name: _cell(value) for name, value in node.items() if not inner[name]}
                for name, records in inner.items():
                    yield from (beside | {f"key {depth}": name} | record for record in records)

    def _file_key(self, node: Mapping[str, Any]) -> str | None:
        texts = {name: value for name, value in node.items() if isinstance(value, str)}
        if self._file_column in texts:
            return self._file_column
        ranks = {
            name: (self._knows(value), suffix(value) in SUFFIXES, is_file_header(plain(name)))
            for name, value in texts.items()
        }
        best = max(ranks, key=ranks.__getitem__, default=None)
        return best if best and sum(ranks[best]) > 1 else None

    def _is_file(self, value: Any) -> bool:
        return isinstance(value, str) and (suffix(value) in SUFFIXES or self._knows(value))

    def _lists_files(self, value: Any) -> bool:
        return isinstance(value, list) and any(isinstance(one, str) and suffix(one) in SUFFIXES for one in value)


def _transposed(node: Mapping[str, Any]) -> list[Record] | None:
    """Return the rows of a table that is stored column by column, as pandas stores one."""
    columns = [list(one.values()) if isinstance(one, dict) else one for one in node.values()]
    if len(node) < 2 or not all(isinstance(one, list) and len(one) == len(columns[0]) > 2 for one in columns):
        return None
    if not any(is_file_header(plain(name)) for name in node):
        return None
    return [dict(zip(node, row, strict=True)) for row in zip(*columns, strict=True)]
