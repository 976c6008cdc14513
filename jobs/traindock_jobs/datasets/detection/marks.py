"""Find the columns of a table that say whether a label applies, and what an uncertain mark means."""

from collections import defaultdict

from traindock_core.errors import Invalid

from ..ambiguity import Ambiguity
from ..readers.cells import NO, UNCERTAIN, YES, mark
from ..readers.tables import Columns, Table, plain, row_of_marks

_PRESENCE_HEADERS = ("confidence", "present", "ispresent", "presence")  # the first is Open Images'
SURELY_ONE_HOT = 0.9  # of the rows mark one column; two unrelated flags would do so in about half


def holds_marks(table: Table, index: int) -> bool:
    """Return whether a column says only yes, no or uncertain."""
    return None not in map(mark, table.values[index])


def are_marks(table: Table, columns: list[int]) -> bool:
    """Return whether these are several columns, with headers, that say only whether a label applies."""
    if not table.header or len(columns) < 2 or not all(holds_marks(table, at) for at in columns):
        return False
    return any(mark(cell) != YES or cell == "1" for at in columns for cell in table.values[at])  # not classes x and y


def one_hot_share(table: Table, columns: list[int]) -> float:
    """Return the share of the rows that mark exactly one of some columns."""
    if not are_marks(table, columns):
        return 0
    return sum([mark(cells[at]) for at in columns].count(YES) == 1 for _, cells in table.rows) / len(table.rows)


def presence_column(table: Table, label: int, annotator: int | None) -> int | None:
    """Return the column that says whether a row's label applies, in a table with a row for each label."""
    files = table.column(table.file_column)
    if len(set(zip(files, table.column(label), strict=True))) == len(table.values[table.file_column]):
        return None
    doubtful = None
    for index, name in enumerate(table.names):
        marks = set(map(mark, table.values[index]))
        if index in (label, annotator) or marks <= {YES, None} or marks == {NO}:
            continue
        if plain(name) in _PRESENCE_HEADERS:
            if odd := next(((line, cells[index]) for line, cells in table.rows if mark(cells[index]) is None), None):
                if not any(mark(cell) is not None for cell in table.values[index] - {""}):
                    continue
                cause = f"{table.origin(odd[0])} has {odd[1]!r} in the column {name!r}"
                raise Invalid("bad_label_file", f"{cause}, which says whether a row's label applies. Use 1 and 0.")
            return index
        by_file = defaultdict(set)
        for file, cell in zip(files, table.column(index), strict=True) if None not in marks else ():
            by_file[file].add(mark(cell))
        if 2 * sum(len(own) > 1 for own in by_file.values()) > len(by_file):
            doubtful = doubtful or name
    if doubtful:
        raise Invalid(
            "bad_label_file",
            f"In {table.path}, the column {doubtful!r} says yes on some of an image's rows and no on others. If it "
            "says whether the row's label applies, name it `present`. Otherwise remove it.",
        )
    return None


def stray_cell(table: Table, columns: list[int]) -> str:
    """Return a sentence on the first cell that keeps a column from being one of 0 and 1, if most cells are."""
    for index in columns:
        strays = [(line, cells[index]) for line, cells in table.rows if mark(cells[index]) is None]
        if strays and sum(map(bool, table.column(index))) > 2 * len(strays):
            line, cell = strays[0]
            return f" {table.names[index]!r} would be a column of 0 and 1, but {table.origin(line)} has {cell!r}."
    return ""


def meaning_of_uncertain(found: list[tuple[Table, Columns]]) -> str | None:
    """Return `uncertain` for tables in which -1 is the only way to say no. Raise `Ambiguity` for any other doubt."""
    has_denials, doubts = False, dict[str, tuple[Table, int]]()
    for table, columns in found:
        presence = [] if columns.presence is None else [columns.presence]
        for at in columns.labels if columns.form in ("marks", "row_of_marks") else presence:
            for cell in table.values[at]:
                marks = row_of_marks(cell) if columns.form == "row_of_marks" and cell else [mark(cell)]
                has_denials |= NO in marks
                if UNCERTAIN in marks:
                    doubts.setdefault(cell, (table, at))
    if doubts and (has_denials or not all("1" in cell for cell in doubts)):
        cell, (table, at) = min(doubts.items())
        origin = table.origin(next(line for line, cells in table.rows if cells[at] == cell))
        message = f"{origin} has {cell!r} in the column {table.names[at]!r}, which means uncertain. Set `uncertain`."
        raise Ambiguity("uncertain_labels", message, [{"uncertain": one} for one in ("skip", "negative", "positive")])
    return "negative" if doubts else None
