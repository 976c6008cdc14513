"""Work out what a table's columns mean."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from traindock_core.errors import Invalid
from traindock_core.wording import some_of

from ..ambiguity import Ambiguity, Proposal
from ..readers.cells import mark
from ..readers.reading import Reading
from ..readers.tables import Columns, Form, Table, plain, row_of_marks
from .box_columns import find_box
from .marks import SURELY_ONE_HOT, are_marks, holds_marks, one_hot_share, presence_column, stray_cell
from .split_columns import split_columns
from .table_shape import is_label_header

_BOX_HEADER = re.compile(r"(bbox|box|roi)?(xmin|x1)|bbox(es|x)?|predictionstring")
_MEASURE_HEADER = re.compile(r"(image|img|file)?(width|height|size|bytes)|(bbox|box|roi)?[xy](min|max|1|2)|bbox(es)?")
_LABEL_STUDIO_HEADERS = {"id", "annotationid", "annotator", "createdat", "updatedat", "leadtime", "agreement"}
_GROUP_ID_HEADER = re.compile(r"(patient|participant|lesion|specimen|video|clip)id")
_ANNOTATOR_HEADER = re.compile(r"(annotator|rater|worker|labell?er|reviewer|reader|user)(id|name|(\d+|[a-z]))?")
_NUMBERS = re.compile(r"[-\d.,\[\] ]*")
_BOX = re.compile(r"-?[\d.]+(\s+-?[\d.]+){3}")
_LABEL_AND_BOXES = re.compile(r"(\S+)(?: -?[\d.]+){4}(?: \1(?: -?[\d.]+){4})*")  # as in Kaggle's ImageNet
_ROWS_TO_JUDGE = 10
_PERHAPS_ONE_HOT = 0.7
_SHARE_AGREED = 0.05  # fewer images with a repeated row are as likely to be slips


def find_columns(table: Table, earlier: Collection[str], reading: Reading) -> Columns | None:
    """Return the columns' meanings, or None if none has labels. `earlier` has other tables' headers of labels."""
    stated = reading.options.label_column
    splits = split_columns(table, _named(table, stated) if stated else ())
    others = possible_label_columns(table, splits, reading.options.group_column)
    if len(table.values[table.file_column]) < len(table.rows) and len(who := _matching(table, _ANNOTATOR_HEADER)) == 1:
        others = [at for at in others if at not in who] or others
    is_test = reading.finder.split_of_label_file(table.path) == "test"
    if stated:
        labels = _stated(table, stated, others, is_needed=bool(others) and not is_test)
    else:
        labels = _likely(table, others, earlier, is_test, reading)
    if not labels:
        return None
    form = _form(table, labels, reading)
    if len(labels) > 1 and form == "names" and not reading.options.multi_label:
        message = (
            f"The columns {stated} of {table.path} must hold only 0 and 1 or, with `multi_label`, names of classes."
        )
        raise Invalid("bad_label_file", message + stray_cell(table, labels))
    annotator = next((at for at in _matching(table, _ANNOTATOR_HEADER) if at not in labels), None)
    presence = presence_column(table, labels[0], annotator) if form == "text" and not has_boxes(table) else None
    has_opinions = presence is None and not has_boxes(table) and _repeats_opinions(table, labels, form)
    return Columns(labels, form, splits, presence, annotator, has_opinions)


def _repeats_opinions(table: Table, labels: list[int], form: Form) -> bool:
    """Return whether an image's rows are opinions. A row for each label would neither repeat nor hold marks."""
    if len(images := table.values[table.file_column]) == len(table.rows):
        return False
    said = Counter((cells[table.file_column], *(cells[at] for at in labels)) for _, cells in table.rows)
    agreed = {image for (image, *_), count in said.items() if count > 1}
    return len(said) > len(images) and (form != "text" or len(agreed) >= max(2, _SHARE_AGREED * len(images)))


def possible_label_columns(table: Table, taken: Sequence[int] = (), group_column: str | None = None) -> list[int]:
    """Return the columns that are left without the file, the group, sizes, boxes, ids and captions."""
    names, values = list(map(plain, table.names)), table.values
    skipped = {plain(group_column or "") or None}
    skipped |= _LABEL_STUDIO_HEADERS if {"annotationid", "annotator"} <= set(names) else set()
    taken = [*taken, *(box.numbers if (box := find_box(table)) and len(box.numbers) > 1 else ())]
    columns = [
        at
        for at, name in enumerate(names)
        if at not in (table.file_column, *taken) and any(values[at]) and name not in skipped
        if not _GROUP_ID_HEADER.fullmatch(name)
    ]
    if not table.header and len(columns) in (1, 4):
        rows = {" ".join(cells[at] for at in columns) for _, cells in table.rows}
        if all(map(_BOX.fullmatch, rows)) and any(None in row_of_marks(row) for row in rows):
            return []
    return [at for at in columns if not _describes_one_image(table, at)]


def has_boxes(table: Table) -> bool:
    """Return whether a table has columns for a box."""
    return bool(_matching(table, _BOX_HEADER) or find_box(table))


def _describes_one_image(table: Table, index: int) -> bool:
    name, values = plain(table.names[index]), table.values[index]
    if _MEASURE_HEADER.fullmatch(name) and all(map(_NUMBERS.fullmatch, values)):
        return not holds_marks(table, index)
    if name in ("text", "caption", "prompt") and all(len(cell.split()) > 2 for cell in values if cell):
        return True
    # A list has no ids after its files, and may have one image of each class, or no two images with the same labels.
    is_listed = table.layout == "list" and (all(map(_NUMBERS.fullmatch, values)) or _share_words(values))
    return len(values) == len(table.rows) > _ROWS_TO_JUDGE and not (is_label_header(name) or is_listed)


def _share_words(cells: set[str]) -> bool:
    """Return whether texts are made of a few words, unlike captions and credits."""
    return len({word for cell in cells for word in cell.split()}) < len(cells)


def _matching(table: Table, header: re.Pattern[str]) -> list[int]:
    return [at for at, name in enumerate(table.names) if header.fullmatch(plain(name))]


def _named(table: Table, option: str) -> list[int]:
    """Return the columns that `label_column` names, by header or by number, or none unless the table has them all."""
    numbers = {str(at + 1): at for at in range(len(table.names))}
    positions = numbers | {plain(name): at for at, name in reversed(list(enumerate(table.names)))}
    exact = {name: at for at, name in enumerate(table.names)}
    names = [option] if plain(option) in positions and not option.replace(",", "").isdecimal() else option.split(",")
    found = [exact.get(name.strip(), positions.get(plain(name))) for name in names]
    return [] if None in found else [at for at in found if at is not None]


def _stated(table: Table, option: str, others: list[int], *, is_needed: bool) -> list[int]:
    if (labels := _named(table, option)) or not is_needed:
        return labels
    message = f"{table.path} has no column {option!r}. It has: {', '.join(table.names)}."
    raise Ambiguity("bad_label_file", message, _proposals(table, others), is_open=True)


def _likely(table: Table, others: list[int], earlier: Collection[str], is_test: bool, reading: Reading) -> list[int]:
    """Return one column of labels, a column of marks for each class, or a column for each annotator."""
    others = [at for at in others if not _counts_rows(table, at)] or others
    named = [at for at in others if is_label_header(table.names[at])]
    same = [at for at in others if table.header and plain(table.names[at]) in earlier]
    if same and len(earlier) == 1:
        return same
    # A table for the test split often has only what is known beforehand, so its other columns are no labels.
    is_bound = is_test and earlier and table.header
    if are_marks(table, others) and (same or not is_bound):
        share = one_hot_share(table, others) if named else 1  # a class may be called Y or target
        if share >= SURELY_ONE_HOT:
            return others
        if share >= _PERHAPS_ONE_HOT or (len(others) > 2 and "label" not in map(plain, table.names)):
            raise _ambiguous(table, others)
    if same and is_test:
        return same
    if not named and len(annotators := [at for at in _matching(table, _ANNOTATOR_HEADER) if at in others]) > 1:
        return annotators
    if not named and (is_bound or (is_test and len(others) > 1)):
        return []
    if len(candidates := _narrowed(table, named or others, reading)) > 1:
        raise _ambiguous(table, others)
    return candidates


def _narrowed(table: Table, columns: list[int], reading: Reading) -> list[int]:
    """Return those of several columns that their values do not rule out as the labels."""
    if not table.header and len(columns) > 1:  # as in Tiny ImageNet, where a box follows a folder's name
        folders = {name for path in reading.images for name in path.split("/")[:-1]}
        columns = [at for at in columns if table.values[at] <= folders] or columns
    worded = [at for at in columns if not all(cell.isdecimal() for cell in table.values[at] if cell)]
    if len(worded) != 1 or len(columns) == 1:
        return columns
    # A class's number beside its name is one label said twice.
    combinations = len(set(zip(*map(table.column, columns), strict=True)))
    return worded if all(len(table.values[at]) == combinations for at in columns) else columns


def _form(table: Table, labels: list[int], reading: Reading) -> Form:
    if len(labels) > 1:
        if set(labels) <= set(_matching(table, _ANNOTATOR_HEADER)):
            return "annotators"
        if not table.header and all(holds_marks(table, at) for at in labels):
            return "row_of_marks"
        return "marks" if are_marks(table, labels) else "names"
    values = table.values[labels[0]] - {""}
    if plain(table.names[labels[0]]) == "predictionstring" and all(map(_LABEL_AND_BOXES.fullmatch, values)):
        return "first_word"
    rows = [row_of_marks(cell) for cell in values if cell not in reading.known_classes]
    lengths, marks = set(map(len, rows)), {one for row in rows for one in row}
    are_rows = len(rows) > 1 and len(lengths) == 1 and lengths != {1} and None not in marks and len(marks) > 1
    return "row_of_marks" if are_rows and None in map(mark, values) else "text"


def _counts_rows(table: Table, index: int) -> bool:
    """Return whether a column has the numbers that a spreadsheet or pandas gives the rows."""
    return len(table.values[index]) == len(table.rows) > 2 and all(map(str.isdecimal, table.values[index]))


def _ambiguous(table: Table, others: list[int]) -> Invalid:
    message = f"{table.path} has the columns {some_of(table.names, 30)}, and several could be the `label_column`."
    words = set().union(*(table.values[at] for at in others)) - {""}
    if (
        table.header
        and len(words) <= 2
        and not any(is_label_header(table.names[at].rstrip("0123456789")) for at in others)
    ):
        found = " and ".join(map(repr, sorted(words)))
        return Invalid("ambiguous_label_column", f"{message} If {found} say whether a label applies, use 1 and 0.")
    return Ambiguity(
        "ambiguous_label_column", message + stray_cell(table, others), _proposals(table, others), is_open=True
    )


def _proposals(table: Table, others: list[int]) -> list[Proposal]:
    """Return the columns of marks together, or label1, label2… together, and then each other column that varies."""
    names, marks = table.names, [at for at in others if holds_marks(table, at)]
    marks = marks if are_marks(table, marks) else []
    numbered = [names[at] for at in others if not table.header or is_label_header(names[at].rstrip("0123456789"))]
    alone = [at for at in others if len(table.values[at]) > 1 and (at not in marks or is_label_header(names[at]))]
    if marks and stray_cell(table, others):  # any choice of columns would drop a class, or make one of 0 and 1
        marks, alone = [], [at for at in alone if is_label_header(names[at])]
    proposals: list[Proposal] = [{"label_column": ",".join(names[at] for at in marks)}] if marks else []
    proposals += [{"label_column": names[at]} for at in alone[:6] if not (table.header and stray_cell(table, [at]))]
    return proposals + [{"label_column": ",".join(numbered), "multi_label": True}] * (len(numbered) > 1)
