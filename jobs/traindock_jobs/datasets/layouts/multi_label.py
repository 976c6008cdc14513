"""Find the labels in a cell, and tell a name with a space or a comma in it from several names."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ..labels import tidy
from .reading import Reading

_QUOTED = re.compile(r"'((?:[^'\\]|\\.)*)'|\"((?:[^\"\\]|\\.)*)\"")
_QUOTED_LIST = re.compile(rf"[\[({{]\s*(?:(?:{_QUOTED.pattern})\s*(?:,\s*)?)+[\])}}]")  # as Python or NumPy prints one
_SURE = ";|"  # the dividers that are rare in a name

_Parts = dict[str, list[str]]  # by cell


@dataclass(frozen=True)
class ColumnLabels:
    """The labels in each of a column's cells."""

    labels: list[list[str]]
    is_unambiguous: bool = True  # whether any cell that was divided surely has several


def divided(
    cells: Sequence[str],
    path: str,
    reading: Reading,
    *,
    header: str = "",
    are_whole: bool = False,
    repeats_images: bool = False,
) -> ColumnLabels:
    """Divide a column's cells. `are_whole` is for formats that have real lists.

    Unless `multi_label` is true, naming the file or the column keeps a cell whole where only a guess would divide it.
    """
    if reading.is_multi_label:
        cells = [_typed_plainly(cell) for cell in cells]
    distinct = sorted(set(cells) - {""})
    parts = {cell: items for cell in distinct if (items := _list_items(cell, reading.is_multi_label)) is not None}
    texts, is_unambiguous = [cell for cell in distinct if cell not in parts], True
    if reading.is_multi_label:
        parts |= _by_one_divider(texts, path, reading, header, may_guess=not (parts or repeats_images))
    else:
        guesses = _guesses(texts, path, reading, header, are_whole)
        is_unambiguous = not guesses or any(len(one) > 1 for one in parts.values()) or _combine(guesses, texts)
        parts |= {cell: guesses.get(cell, [cell]) for cell in texts}
    if by_position := _flags_as_numbers(parts):
        parts, is_unambiguous = by_position, True
    return ColumnLabels([parts.get(cell, []) for cell in cells], is_unambiguous)


def split_labels(cell: str, classes: Collection[str] = ()) -> list[str]:
    """Return the labels in one cell, as `join_labels` or a person wrote it. Commas and spaces divide only `classes`."""
    if cell in classes:
        return [cell]
    if (items := _list_items(cell, any_brackets=True)) is not None:
        return items
    commas, words = _pieces(cell, ","), cell.split()
    if any(divider in cell for divider in _SURE):
        return _pieces(cell, _SURE)
    if any(piece in classes for piece in commas):
        return commas
    return words if all(word in classes for word in words) else [cell]


def _typed_plainly(cell: str) -> str:
    """Return a cell with plain spaces, and ASCII dividers for the semicolon and bar of an East Asian keyboard."""
    return cell if cell.startswith('["') else tidy(cell).replace("\uff1b", ";").replace("\uff5c", "|")


def _list_items(cell: str, any_brackets: bool) -> list[str] | None:
    """Return the items of a list in JSON, Python or SQL, or of Label Studio's object for several choices."""
    try:
        value = json.loads(cell) if cell.startswith(("[", "{")) else None
    except (ValueError, RecursionError):
        value = None
    if isinstance(items := value.get("choices") if isinstance(value, dict) else value, list):
        return [str(item) for item in items if item is not None]
    if (any_brackets or cell.startswith("[")) and _QUOTED_LIST.fullmatch(cell):
        return [re.sub(r"\\(['\"\\])", r"\1", single or double) for single, double in _QUOTED.findall(cell)]
    if any_brackets and cell in ("()", "set()"):
        return []
    if listed := re.fullmatch(r"\[(.*)\]", cell) or (any_brackets and re.fullmatch(r"\{([^:]*)\}", cell)):
        dividers = ", " if any_brackets and re.fullmatch(r"[\d, ]*", listed[1]) else ","
        return [part.strip(" '\"") for part in _pieces(listed[1], dividers)]
    return None


def _guesses(texts: list[str], path: str, reading: Reading, header: str, are_whole: bool) -> _Parts:
    """Return the pieces of the cells that look like several labels, in a dataset that is not known to have any."""
    options, alone, guesses = reading.options, set(texts), {}
    recurring = _recurring([cell.split() for cell in texts]) if header == "tags" else set()
    for cell in texts:
        if are_whole:
            guess = pieces if len(pieces := _pieces(cell, _SURE)) > 1 and set(pieces) <= alone else None
        else:
            guess = _guess(cell, alone, recurring)
        is_named = (options.label_column or options.labels) and len(_pieces(cell, "|")) < 2
        is_bracketed = not guess and len(_list_items(cell, any_brackets=True) or ()) > 1
        if is_bracketed or (guess and (is_named or options.multi_label is False)):
            reading.findings.note("compound_labels", f"{cell} ({path})")
        elif guess:
            guesses[cell] = guess
    return guesses


def _guess(cell: str, alone: set[str], recurring: set[str]) -> list[str] | None:
    """Commas and spaces are common in names, so they divide only where the pieces are labels in their own right."""
    for divider in "|;, ":
        pieces = _pieces(cell, divider)
        if len(pieces) > 1 and (
            divider in _SURE or set(pieces) <= alone or set(pieces) & recurring or all(map(str.isdecimal, pieces))
        ):
            return pieces
    return None


def _combine(guesses: Mapping[str, list[str]], texts: list[str]) -> bool:
    """Return whether the pieces combine as labels do. One `orange juice` beside `orange` and `juice` does not."""
    every = [guesses.get(cell, [cell]) for cell in texts]
    recurring = _recurring(every)
    if any("|" in cell or (";" in cell and recurring & set(pieces)) for cell, pieces in guesses.items()):
        return True
    return len(guesses) > 1 and len({piece for pieces in every for piece in pieces}) < len(texts)


def _by_one_divider(texts: list[str], path: str, reading: Reading, header: str, *, may_guess: bool) -> _Parts:
    """Divide the cells of a dataset that has several labels. A class of the dataset that they join stays whole."""
    known = set(reading.parent.classes if reading.parent else ())
    unknown = [cell for cell in texts if cell not in known]
    if any(divider in cell for cell in unknown for divider in _SURE):
        reading.divider = _SURE
    elif may_guess and not reading.divider:
        reading.divider = next((one for one in ", " if _divides(one, unknown, known, header)), "")
    parts = {cell: [cell] if cell in known else _pieces(cell, reading.divider) for cell in texts}
    labels = known | {label for pieces in parts.values() for label in pieces}
    for label in sorted(labels - known):
        if any(len(pieces := _pieces(label, one)) > 1 and set(pieces) <= labels for one in ", "):
            reading.findings.note("undivided_labels", f"{label} ({path})")
    if reading.divider == " " and not _combine(several := {c: p for c, p in parts.items() if len(p) > 1}, texts):
        for cell in several:
            reading.findings.note("divided_at_spaces", f"{cell} ({path})")
    return parts


def _divides(divider: str, texts: list[str], known: set[str], header: str) -> bool:
    every, alone = [_pieces(cell, divider) for cell in texts], known | set(texts)
    if not (several := [pieces for pieces in every if len(pieces) > 1]):
        return False
    if any(set(pieces) <= alone or all(map(str.isdecimal, pieces)) for pieces in several):
        return True
    if divider == "," or header in ("tags", "labels"):
        return bool(_recurring(every))
    return len({piece for pieces in every for piece in pieces}) <= len(texts)


def _flags_as_numbers(parts: _Parts) -> _Parts | None:
    """Where every cell is a row of 0 and 1 such as `0 1 1`, return the positions of the ones as classes' numbers."""
    lengths, values = set(map(len, parts.values())), {value for flags in parts.values() for value in flags}
    if len(parts) < 2 or len(lengths) > 1 or lengths == {1} or values != {"0", "1"}:
        return None
    return {cell: [str(at) for at, flag in enumerate(flags) if flag == "1"] for cell, flags in parts.items()}


def _recurring(cells: list[list[str]]) -> set[str]:
    """Return the pieces that are in more than one distinct cell."""
    return {piece for piece, count in Counter(one for pieces in cells for one in set(pieces)).items() if count > 1}


def _pieces(cell: str, dividers: str) -> list[str]:
    pieces = re.split(f"[{re.escape(dividers)}]", cell) if dividers else [cell]
    return [piece.strip() for piece in pieces if piece.strip()]
