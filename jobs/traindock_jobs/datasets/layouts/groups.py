"""Give each sample its group from a table's column, such as its patient, which a made split must not divide."""

import re
from collections.abc import Iterator
from dataclasses import replace

from traindock_core.errors import Invalid

from ..findings import Findings
from ..samples import Sample, classes_of
from ..tree import stem, suffix
from .listings import listing
from .reading import TABLES, Reading
from .table_shape import Table, plain

Column = dict[str, tuple[str, str, str]]  # by image: its cell, the table's path and the column's header

_SOURCES = "patient|participant|lesion|specimen|video|clip|individual"
# These may also be a kind of image, as "control" and "treated" are groups. A column of them needs many values.
_VAGUE_SOURCES = "subject|study|case|person|animal|group|sequence|seq|series|slide|session|burst|exam"
_ID = "(?:ids?|no|nr|num|number|name|code|(?:instance)?uid)?"
_HEADER = re.compile(f"(?:{_SOURCES}|{_VAGUE_SOURCES}){_ID}")
_NO_GROUP = frozenset(("", "na", "n/a", "nan", "none", "null", "unknown", "-", "-1", "?"))
_HEAD_OF_A_TABLE = 10_000  # characters


def with_groups(samples: list[Sample], reading: Reading) -> list[Sample]:
    """Return the samples with their groups: from `group_column`, or else from a column whose header says so."""
    if wanted := reading.options.group_column:
        column = _stated_column(wanted, reading)
    elif reading.options.find_relatives and not any(sample.group for sample in samples):
        column = min(_likely_columns(samples, reading), key=lambda one: _count_groups(one, samples), default={})
    else:
        return samples
    for path, header in {(path, header) for _, path, header in column.values()}:
        role, how = reading.roles.get(path, ("groups", ""))
        reading.roles[path] = role, f"{how}, the group in column {header!r}" if how else f"in column {header!r}"
    for sample in samples if column else ():
        if sample.path not in column:
            reading.findings.note("no_group", sample.path)
    return [replace(one, group=column[one.path][0]) if one.path in column else one for one in samples]


def _stated_column(wanted: str, reading: Reading) -> Column:
    column: Column = {}
    headers: dict[str, None] = {}
    for table in filter(None, (listing(path, reading) for path in reading.inventory.with_suffix(*TABLES))):
        headers |= dict.fromkeys(table.names)
        if plain(wanted) in (names := list(map(plain, table.names))):
            column |= _cells(table, names.index(plain(wanted)), reading)
    if not column:
        found = f"They have: {', '.join(list(headers)[:30])}." if headers else "There is no such table."
        raise Invalid("bad_label_file", f"`group_column` is {wanted!r}, which no table of the images has. {found}")
    return column


def _likely_columns(samples: list[Sample], reading: Reading) -> Iterator[Column]:
    """Yield each column that is named for something with several photos, and that is not the label."""
    columns: dict[str, Column] = {}
    for path in reading.inventory.with_suffix(*TABLES):
        if _may_have_groups(path, reading) and (table := listing(path, reading)):
            for index, name in enumerate(map(plain, table.names)):
                if _HEADER.fullmatch(name) and index != table.file_column and name not in reading.label_headers:
                    columns.setdefault(name, {}).update(_cells(table, index, reading))
    for name, column in columns.items():
        is_vague = re.match(_VAGUE_SOURCES, name) and not name.endswith("id")
        # The few files that are added to a dataset may all be of one patient.
        least = 2 * len(classes_of(samples)) + 1 if is_vague else 1 if reading.parent else 2
        if len({group for group, *_ in column.values()}) >= least:
            yield column


def _may_have_groups(path: str, reading: Reading) -> bool:
    """Return whether a file is worth reading as a table once more."""
    if suffix(path) == ".parquet":
        return True
    if suffix(path) in (".txt", ".json") and stem(path) in reading.inventory.image_stems:
        return False
    try:
        return bool(_HEADER.search(reading.text(path, Findings())[:_HEAD_OF_A_TABLE].lower()))
    except Invalid:
        return False


def _cells(table: Table, index: int, reading: Reading) -> Column:
    column, split, header = Column(), reading.finder.split_of_label_file(table.path), table.names[index]
    for _, cells in table.rows:
        image = reading.finder.find(cells[table.file_column], table.path, split)
        if image and cells[index].casefold() not in _NO_GROUP:
            # pandas writes 7 as 7.0 in a column that has a gap.
            column[image] = re.sub(r"^(\d+)\.0$", r"\1", cells[index]), table.path, header
    return column


def _count_groups(column: Column, samples: list[Sample]) -> int:
    """Return how many groups a column leaves. The fewest are the widest, as a patient has several lesions."""
    return len({column[one.path][0] if one.path in column else (one.path,) for one in samples})
