"""Work out which of a table's columns give a box, and in what form."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice

from traindock_core.entities.ingest_options import BOX_FORMATS
from traindock_core.errors import Invalid
from traindock_core.images import Undecodable, decode
from traindock_core.wording import some_of

from ..ambiguity import Ambiguity
from ..readers.box_forms import Size, count_misfits
from ..readers.box_tables import ONLY_CLASS, BoxColumns, is_number, numbers_in, sized_rows
from ..readers.box_units import describe_unit, likely_unit
from ..readers.reading import Reading
from ..readers.tables import Table, plain
from ..samples import SHARES
from .split_columns import split_columns
from .table_shape import is_label_header

NO_COLUMN = "none"  # as `label_column`: every box is of one class

_OF_THE_BOX = re.compile(r"^(boundingbox|bndbox|bbox|box|roi|rect)(?=.)")
_UNIT = re.compile(
    r"(?<=.)(?:(?P<pixels>px|pixels?)|(?P<shares>norm|normali[sz]ed|rel)"
    r"|(?P<percent>pct|perc|percent|percentage)|(?P<thousandths>thousandths|permille))$"
)
_FOUR_CORNERS = [[axis + corner for corner in corners for axis in "xy"] for corners in ("1234", "0123")]
_ANGLE_HEADERS = ("angle", "rotation", "theta")
_CORNERS = [
    one.split()
    for one in (
        *("xmin ymin xmax ymax", "x1 y1 x2 y2", "x0 y0 x1 y1", "left top right bottom", "xtl ytl xbr ybr"),
        *("minx miny maxx maxy", "xstart ystart xend yend", "startx starty endx endy", "xleft ytop xright ybottom"),
    )
]
_CENTRES = [
    (form.format("x"), form.format("y"))
    for form in ("c{}", "{}c", "{}center", "{}centre", "center{}", "centre{}", "{}mid")
]
_SIZES = (("w", "h"), ("width", "height"))
_IMAGE_SIZES = [
    (of + width, of + height) for of in ("image", "img", "im", "frame", "") for width, height in _SIZES[::-1]
]
_IN_ONE_CELL = ("bbox", "box", "boundingbox", "bndbox", "roi", "rect")
_CLASS_HEADERS = ("name", "object", "objectname", "objecttype", "objectclass", "cls", "celltype")
_FLAGS = {"crowd": ("crowd", "iscrowd", "isgroupof"), "difficult": ("difficult", "isdifficult", "ignore")}
_ANNOTATOR_HEADERS = ("annotator", "annotatorid", "rater", "raterid", "radid", "worker", "workerid")
_FEWEST_MISFITS = 3  # that rule a form out
_MOST_DECODED = 200


def find_box(table: Table) -> BoxColumns | None:
    """Return the columns of the box and of the image's size, or None if the headers name no box."""
    names, units = [_UNIT.sub("", plain(name)) for name in table.names], list(map(_unit_in, table.names))
    # `bbox_width` is the box's, where `width` beside it is the image's.
    own = {_OF_THE_BOX.sub("", name): at for at, name in enumerate(names) if _OF_THE_BOX.match(name)}
    positions = {name: at for at, name in enumerate(names)} | own
    sizes = sorted(_SIZES, key=lambda pair: pair[0] not in own)
    starts = [(corners[:2], ["xywh"]) for corners in _CORNERS] + [(centre, ["cxcywh"]) for centre in _CENTRES]
    choices = [(corners, ["xyxy"]) for corners in (*_FOUR_CORNERS, *_CORNERS)]
    choices += [([*start, *size], forms) for start, forms in [*starts, ("xy", ["xywh", "cxcywh"])] for size in sizes]
    choices += [([name], list(BOX_FORMATS)) for name in _IN_ONE_CELL]
    for headers, forms in choices:
        if all(name in positions for name in headers):
            # With `x_pct`, the box's width is `width_pct`, and not `width`.
            unit = units[positions[headers[0]]]
            alike = {name: at for at, name in enumerate(names) if units[at] == unit}
            numbers = [alike.get(names[positions[name]], positions[name]) for name in headers]
            unit = unit or next(filter(None, (units[at] for at in numbers)), "")
            free = {name: at for at, name in enumerate(names) if at not in numbers}
            size = next(([free[one] for one in pair] for pair in _IMAGE_SIZES if set(pair) <= free.keys()), [])
            return BoxColumns(numbers=numbers, forms=forms, unit=unit, size=size)
    return None


def _unit_in(header: str) -> str:
    match = _UNIT.search(plain(header))
    return "percent" if "%" in header else str(match.lastgroup) if match else ""


def find_box_columns(table: Table, reading: Reading) -> BoxColumns | None:
    """Return all the columns' meanings, or None if the table has no boxes."""
    box = find_box(table) if table.header else _unnamed_box(table, reading) if reading.options.has_boxes else None
    if not box or not (reading.parent or any(numbers_in(cells, box.numbers) for _, cells in table.rows)):
        return None
    _refuse_rotated(table, box)
    positions = {plain(name): at for at, name in enumerate(table.names)}
    crowd, difficult, annotator = (
        next((positions[name] for name in headers if name in positions), None)
        for headers in (_FLAGS["crowd"], _FLAGS["difficult"], _ANNOTATOR_HEADERS)
    )
    taken = {table.file_column, *box.numbers, *box.size, crowd, difficult, annotator}
    stated = _stated_column(table, reading)
    splits = [at for at in split_columns(table, [stated] if stated is not None else ()) if at not in taken]
    others = [at for at in range(len(table.names)) if at not in taken and at not in splits]
    label = stated if reading.options.label_column else _class_column(table, others, reading)
    return replace(box, label=label, splits=splits, crowd=crowd, difficult=difficult, annotator=annotator)


def _refuse_rotated(table: Table, box: BoxColumns) -> None:
    """Refuse boxes with a size and an angle. Tools differ in its unit, its direction and its pivot."""
    for name, cells in zip(table.names, table.values, strict=True) if box.forms != ["xyxy"] else ():
        is_angle = _OF_THE_BOX.sub("", plain(name)) in _ANGLE_HEADERS
        if is_angle and any(float(cell.replace(",", ".")) for cell in cells if is_number(cell)):
            cause = f"The column {name!r} of {table.path} may rotate its boxes."
            raise Invalid(
                "ambiguous_boxes", f"{cause} Give their corners as x1,y1 to x4,y4, or else rename that column."
            )


def _unnamed_box(table: Table, reading: Reading) -> BoxColumns | None:
    """With no header, the box is the only four columns of numbers, apart from one that is stated to be the class."""
    others = (at for at in range(len(table.names)) if at not in (table.file_column, _stated_column(table, reading)))
    numbers = [at for at in others if any(table.values[at]) and all(map(is_number, table.values[at] - {""}))]
    if len(numbers) == 5:
        message = (
            f"{table.path} has no header, and its first or its last number could be the class. Set `label_column`."
        )
        raise Ambiguity("ambiguous_label_column", message, [{"label_column": str(at + 1)} for at in numbers[::4]])
    return BoxColumns(numbers=numbers, forms=BOX_FORMATS) if len(numbers) == 4 else None


def _stated_column(table: Table, reading: Reading) -> int | None:
    if not (stated := reading.options.label_column):
        return None
    found = [at for at, name in enumerate(table.names) if plain(stated) in (plain(name), str(at + 1))]
    if not found and stated != NO_COLUMN:
        message = f"{table.path} has no column {stated!r}. It has: {', '.join(table.names)}."
        raise Ambiguity("bad_label_file", message)
    return found[0] if found else None


def _class_column(table: Table, others: list[int], reading: Reading) -> int | None:
    worded = [at for at in others if not all(map(is_number, table.values[at] - {""}))]
    named = [at for at in others if is_label_header(table.names[at])]
    named = named or [at for at in others if plain(table.names[at]) in _CLASS_HEADERS or not table.header]
    named = [at for at in named if any(table.values[at])] or (named if table.header else [])
    if len(named) > 1:  # a class's number beside its name is one label said twice
        pairs = len(set(zip(*map(table.column, named), strict=True)))
        if all(len(table.values[at]) == pairs for at in named):
            named = [at for at in named if at in worded] or named
    if len(named) == 1:
        return named[0]
    if not (candidates := named or [at for at in others if at in worded or _are_few(table, at)]):
        if reading.known_classes - {ONLY_CLASS}:
            raise Ambiguity("bad_label_file", f"{table.path} gives its boxes no class. Add the column label.")
        return None
    raise Ambiguity(
        "ambiguous_label_column",
        f"It is unclear which column of {table.path} has the class of each box. Set `label_column` to one of "
        f"{some_of((table.names[at] for at in candidates), 20)}, or to {NO_COLUMN} if all are of one class.",
        [{"label_column": name} for name in (*(table.names[at] for at in candidates[:4]), NO_COLUMN)],
    )


def _are_few(table: Table, index: int) -> bool:
    """Return whether a column's numbers could be those of classes, unlike ids, areas and confidences."""
    values = table.values[index] - {""}
    return 1 < len(values) <= len(table.rows) / 2 and all(value.isdecimal() and len(value) < 4 for value in values)


def find_form(tables: Sequence[tuple[Table, BoxColumns]], reading: Reading) -> str:
    """Return the form of boxes whose headers leave it open: the only one in which they fit their images."""
    if reading.options.box_format:
        return reading.options.box_format
    (table, columns), boxes = tables[0], list(_with_sizes(tables, reading))
    misfits = {form: count_misfits(boxes, form) for form in columns.forms}
    best, *others = sorted(misfits, key=misfits.__getitem__)
    if not misfits[best] and misfits[others[0]] >= _FEWEST_MISFITS:
        return best
    if (before := reading.read_before.get("box_format")) in misfits and misfits[before] == misfits[best]:
        return str(before)
    words = {"xywh": "a corner and a size", "cxcywh": "the centre and a size", "xyxy": "two corners"}
    forms = " or ".join(f"{words[form]} ({form}: {misfits[form]:,} would not fit)" for form in (best, *others))
    names = ", ".join(table.names[at] for at in columns.numbers)
    message = f"The boxes in {table.path} (in {names}) could be {forms}. Set `box_format`."
    raise Ambiguity("ambiguous_boxes", message, [{"box_format": form} for form in (best, *others)])


def refuse_other_unit(tables: Sequence[tuple[Table, BoxColumns]], form: str, reading: Reading) -> None:
    """Refuse boxes of one form that would be read as pixels, and that look like percent or thousandths."""
    unstated = [(table, columns) for table, columns in tables if not columns.unit]
    boxes = (numbers for pair in unstated for numbers, size in sized_rows(*pair) if numbers and size != SHARES)
    if unit := likely_unit(boxes, (one for one in _with_sizes(unstated, reading) if one[1] != SHARES), form):
        table, columns = unstated[0]
        example = table.names[columns.numbers[0]] if table.header else "xmin"
        mend = (
            f"In the header, end the name of each of the box's columns in its unit: {example}_{unit} or {example}_px."
        )
        raise Invalid("ambiguous_boxes", f"{describe_unit(table.path, unit)} {mend}")


def _with_sizes(tables: Sequence[tuple[Table, BoxColumns]], reading: Reading) -> Iterator[tuple[list[float], Size]]:
    """Yield the boxes whose images' sizes are known. Only so many images are decoded to learn those."""

    @cache
    def size_of(reference: str) -> Size | None:
        if len(images := reading.finder.matches(reference)) == 1:
            with suppress(Undecodable):
                return decode(
                    reading.tree.read(images[0]), at_least=1, max_pixels=reading.tree.settings.max_pixels
                ).size
        return None

    for table, columns in tables:
        references = table.column(table.file_column)
        decoded = set(islice(dict.fromkeys(references), _MOST_DECODED))
        for reference, (numbers, size) in zip(references, sized_rows(table, columns), strict=True):
            if numbers and (size := size or (size_of(reference) if reference in decoded else None)):
                yield numbers, size
