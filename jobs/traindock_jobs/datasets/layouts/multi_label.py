"""Telling a label with a space in it from several labels."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from .reading import Reading


def divided(
    cells: Sequence[str], path: str, reading: Reading, *, are_tags: bool = False, are_whole: bool = False
) -> list[list[str]]:
    """Return the labels in each cell.

    Where only a guess would divide a cell, naming the file or the column keeps it whole. So does `are_whole`, which is
    for formats that have real lists.
    """
    alone = set(cells)
    words = Counter(word for cell in alone for word in set(cell.split())) if are_tags else Counter[str]()
    recurring = {word for word, count in words.items() if count > 1}
    parts = {}
    for cell in sorted(alone):
        if (exact := _json_list(cell)) is not None:
            parts[cell] = exact
        elif are_whole:
            parts[cell] = [cell] if cell else []
        elif listed := re.fullmatch(r"\[(.*)\]", cell):
            parts[cell] = [part.strip(" '\"") for part in _pieces(listed[1], ",")]
        elif len(_pieces(cell, "|")) > 1:
            parts[cell] = _pieces(cell, "|")
        elif not (guess := _guessed(cell, alone, recurring)):
            parts[cell] = [cell] if cell else []
        elif reading.options.label_column or reading.options.labels:
            reading.findings.note("compound_labels", f"{cell} ({path})")
            parts[cell] = [cell]
        else:
            parts[cell] = guess
    return [parts[cell] for cell in cells]


def _json_list(cell: str) -> list[str] | None:
    """Return the items of a JSON list, or of the object that Label Studio writes for several choices."""
    try:
        value = json.loads(cell) if cell.startswith(("[", "{")) else None
    except (ValueError, RecursionError):
        return None
    items = value.get("choices") if isinstance(value, dict) else value
    return [str(item) for item in items if item is not None] if isinstance(items, list) else None


def _guessed(cell: str, alone: set[str], recurring: set[str]) -> list[str] | None:
    """Commas and spaces are common in names, so they divide only where the pieces are labels in their own right."""
    for divider in ";, ":
        pieces = _pieces(cell, divider)
        if len(pieces) > 1 and (
            divider == ";" or set(pieces) <= alone or set(pieces) & recurring or all(map(str.isdecimal, pieces))
        ):
            return pieces
    return None


def _pieces(cell: str, divider: str) -> list[str]:
    return [piece.strip() for piece in cell.split(divider) if piece.strip()]
