"""Take the images and the rows out of Parquet files, a few rows at a time."""

import io
import json
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from .inventory import matching_globs
from .tree import Tree, Unpacked, clean_path, suffix

_BATCH_BYTES = 4 << 20
_MOST_ROWS_A_BATCH = 256
_BUFFER_BYTES = 1 << 20
_IMAGE_COLUMN = re.compile(r"image|img|photo|picture|pixel_values|jpe?g", re.IGNORECASE)


def unpack_parquet(tree: Tree, options: IngestOptions) -> None:
    """Add each Parquet file's images to the tree, and its other columns to `tree.unpacked`."""
    if not (paths := tree.with_suffix(".parquet")):
        return
    import pyarrow  # slow to import

    excluded = {path for path, keeps in matching_globs(tree, options.exclude) if not keeps}
    for path in paths:
        try:
            if path not in excluded:
                tree.unpacked[path] = _unpack(path, tree, options.file_column)
        except (pyarrow.ArrowException, OSError) as error:
            if isinstance(error, MemoryError) or getattr(error, "errno", None):
                raise
            hint = " It is a Git LFS pointer." if tree.start_of(path).startswith(b"version https://git-lfs") else ""
            raise Invalid("bad_label_file", f"{path} cannot be read as Parquet ({error}).{hint}") from None
    _note_missing_shards([path for path in paths if path not in excluded], tree)


def _unpack(path: str, tree: Tree, file_column: str | None) -> Unpacked:
    from pyarrow import parquet, types

    def holds_bytes(kind: Any) -> bool:
        if types.is_struct(kind):
            return bool(kind.get_field_index("bytes") >= 0)
        return bool(types.is_binary(kind) or types.is_large_binary(kind))

    def is_cell(kind: Any) -> bool:
        kind = kind.value_type if types.is_list(kind) or types.is_large_list(kind) else kind
        return not (types.is_nested(kind) or holds_bytes(kind))

    file = parquet.ParquetFile(_Slice(tree, path), buffer_size=_BUFFER_BYTES, pre_buffer=False)
    schema = file.schema_arrow
    embedded = [field.name for field in schema if holds_bytes(field.type)]
    column = _image_column(path, embedded, file_column)
    cells = [field.name for field in schema if is_cell(field.type)]
    names = _class_names(schema.metadata or {})
    rows: list[dict[str, Any]] = []
    for row in _rows(file, [column, *cells] if column else cells):
        for name in names.keys() & row.keys():
            row[name] = _named(row[name], names[name], f"{path} row {len(rows) + 1}")
        if column:
            row[column] = _store(row[column], f"{path}#{len(rows) + 1}", tree)
        rows.append(row)
    return Unpacked(rows, column)


def _image_column(path: str, embedded: list[str], file_column: str | None) -> str | None:
    if file_column in embedded:
        return file_column
    likely = list(filter(_IMAGE_COLUMN.fullmatch, embedded)) or embedded
    if len(likely) > 1:
        message = f"{path} has images in the columns {', '.join(likely)}. Set `file_column` to the one with the photos."
        raise Invalid("ambiguous_file", message)
    return next(iter(likely), None)


def _note_missing_shards(paths: list[str], tree: Tree) -> None:
    shards = [match for path in paths if (match := re.fullmatch(r"(.*)-\d{5}-of-(\d{5}).*", path))]
    for (start, total), count in Counter(match.groups() for match in shards).items():
        if count < int(total):
            rows = sum(len(tree.unpacked[path].rows) for path in paths if path.startswith(f"{start}-"))
            missing = int(total) - count
            example = f"{missing} of the {int(total)} files {start}-*.parquet"
            tree.findings.note("missing_file", example, count=max(1, rows * missing // count))  # if as long as these


def _rows(file: Any, columns: list[str]) -> Iterator[dict[str, Any]]:
    for index in range(file.num_row_groups):
        group = file.metadata.row_group(index)
        size = min(_MOST_ROWS_A_BATCH, 1 + _BATCH_BYTES * group.num_rows // max(1, group.total_byte_size))
        for batch in file.iter_batches(size, row_groups=[index], columns=columns, use_threads=False):
            yield from batch.to_pylist()


def _store(image: Any, fallback: str, tree: Tree) -> str:
    """Add one image under the name that it came with, where that is free, and return the name."""
    data, given = (image["bytes"], image.get("path") or "") if isinstance(image, dict) else (image, "")
    if data is None:
        return str(given) or fallback  # the file may lie beside the table
    name = posixpath.basename(clean_path(str(given)))
    if suffix(name) not in SUFFIXES or name.startswith(".") or name in tree.paths:
        name = fallback
    tree.add(name, [data])
    return name


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, list[str]]:
    """Return the names of each column of numbered classes, which Hugging Face keeps in the schema."""
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        inner = {name: one[0] if isinstance(one, list) else one.get("feature", one) for name, one in features.items()}
        return {name: one["names"] for name, one in inner.items() if one.get("_type") == "ClassLabel"}
    except (LookupError, ValueError, TypeError, AttributeError):
        return {}


def _named(value: Any, names: list[str], origin: str) -> Any:
    if isinstance(value, list):
        return [_named(one, names, origin) for one in value]
    if not isinstance(value, int):
        return value
    if value >= len(names):
        raise Invalid("bad_label_file", f"{origin} has the class {value}, and the file names only {len(names)}.")
    return names[value] if value >= 0 else None  # -1 hides a test image's label


class _Slice(io.RawIOBase):
    """One file of the tree, opened for reading."""

    def __init__(self, tree: Tree, path: str) -> None:
        self._tree = tree
        self._start, self._length = tree.place(path)
        self._position = 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._length)[whence])
        return self._position

    def read(self, size: int = -1) -> bytes:
        left = max(0, self._length - self._position)
        data = self._tree.read_at((self._start + self._position, left if size < 0 else min(size, left)))
        self._position += len(data)
        return data

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
