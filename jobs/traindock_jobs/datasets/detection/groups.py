"""Find the column that gives each image its group, such as its patient, which a made split must not divide."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from traindock_core.errors import Invalid
from traindock_core.wording import some_of

from ..readers.reading import JSON, TABLES, Reading
from ..readers.tables import Table, plain
from ..samples import Sample, classes_of
from ..tree import stem, suffix
from .tables import listing

Column = dict[str, tuple[str, str, str]]  # by image: its cell, the table's path and the column's header

_ID = "(?:ids?|no|nr|num|number|name|code|file|(?:instance)?uid)?"
_SOURCE = re.compile(f"(?:source)?(?:patient|participant|lesion|specimen|video|clip|individual){_ID}|mrn")
# These may also be a kind of image, as "control" and "treated" are groups. A column of them needs many values.
_VAGUE_SOURCE = re.compile(
    f"(?:subject|study|case|person|animal|group|sequence|seq|series|slide|session|burst|exam){_ID}"
)
# Any other id is a group only if it nearly gives the label away, and does not itself say what an image shows.
_OTHER_ID = re.compile(
    r"(?!image|img|file|photo|label|class|categ|species|breed|tax|type|valid|annot)\w*(?:id|serial\w*)"
)
_SHARE_WITH_ONE_LABEL = 0.9
_NO_GROUP = frozenset(("", "na", "n/a", "nan", "none", "null", "unknown", "-", "-1", "?"))


def find_groups(samples: list[Sample], label_headers: Container[str], reading: Reading) -> Column:
    """Return the cells of `group_column`, or else of the parent's column, or of a column whose header says so."""
    if wanted := reading.options.group_column:
        return _stated_column(wanted, reading)
    if not reading.options.find_relatives or any(sample.group for sample in samples):
        return {}
    return min(
        _likely_columns(samples, label_headers, reading), key=lambda one: _count_groups(one, samples), default={}
    )


def _stated_column(wanted: str, reading: Reading) -> Column:
    column: Column = {}
    headers: dict[str, None] = {}
    for table in filter(None, (listing(path, reading) for path in reading.inventory.with_suffix(*TABLES))):
        headers |= dict.fromkeys(table.names)
        if plain(wanted) in (names := list(map(plain, table.names))):
            column |= _cells(table, names.index(plain(wanted)), reading)
    if not column:
        found = f"They have: {some_of(headers, 30)}." if headers else "There is no such table."
        raise Invalid("bad_label_file", f"`group_column` is {wanted!r}, which no table of the images has. {found}")
    return column


def _likely_columns(samples: list[Sample], label_headers: Container[str], reading: Reading) -> Iterator[Column]:
    """Yield each column that is named for something with several photos, and that is not the label."""
    columns: dict[str, Column] = {}
    for path in reading.inventory.with_suffix(*TABLES):
        if _may_have_groups(path, reading) and (table := listing(path, reading)):
            for index, name in enumerate(map(plain, table.names)):
                if _is_group_header(name) and index != table.file_column and name not in label_headers:
                    columns.setdefault(name, {}).update(_cells(table, index, reading))
    if column := columns.get(plain(reading.read_before.get("group_column", ""))):
        yield column
        return
    for name, column in columns.items():
        count = len({group for group, *_ in column.values()})
        are_many = 2 * len(classes_of(samples)) < count < len(column)
        if _SOURCE.fullmatch(name) or (_VAGUE_SOURCE.fullmatch(name) and name.endswith("id")):
            if count > 1 or (count and reading.parent):  # a few added files may all be of one patient
                yield column
        elif are_many and (_VAGUE_SOURCE.fullmatch(name) or _gives_labels_away(column, samples)):
            yield column


def _is_group_header(name: str) -> bool:
    return name != "id" and any(pattern.fullmatch(name) for pattern in (_SOURCE, _VAGUE_SOURCE, _OTHER_ID))


def _gives_labels_away(column: Column, samples: list[Sample]) -> bool:
    labels: defaultdict[str, set[str]] = defaultdict(set)
    for sample in samples:
        labels[sample.path].add(sample.label)
    kinds: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
    for path, (group, *_) in column.items():
        kinds[group].append(frozenset(labels[path]))
    pure = [len(set(found)) == 1 for found in kinds.values() if len(found) > 1]
    return sum(pure) >= _SHARE_WITH_ONE_LABEL * len(pure)


def _may_have_groups(path: str, reading: Reading) -> bool:
    """Return whether a file is worth laying out as a table, which is slow for a large JSON file."""
    if suffix(path) in (".txt", ".json") and stem(path) in reading.inventory.image_stems:
        return False
    keys = re.findall(r'"([^"]*)"', reading.tree.start_of(path).replace(b"\0", b"").decode(errors="replace"))
    return suffix(path) not in JSON or any(_is_group_header(plain(key)) for key in keys)


def _cells(table: Table, index: int, reading: Reading) -> Column:
    column, split, header = Column(), reading.finder.split_of_label_file(table.path), table.names[index]
    table.refuse_damage(index)
    for _, cells in table.rows:
        image = reading.finder.find(cells[table.file_column], table.path, split)
        if image and cells[index].casefold() not in _NO_GROUP:
            # pandas writes 7 as 7.0 in a column that has a gap.
            column[image] = re.sub(r"^(\d+)\.0$", r"\1", cells[index]), table.path, header
    return column


def _count_groups(column: Column, samples: list[Sample]) -> int:
    """Return how many groups a column leaves. The fewest are the widest, as a patient has several lesions."""
    return len({column[one.path][0] if one.path in column else (one.path,) for one in samples})
