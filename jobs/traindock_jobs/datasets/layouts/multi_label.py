"""Telling a label with a space in it from several labels."""

import re
from collections import Counter
from collections.abc import Sequence

from .reading import Reading

WHOLE_LABELS = "If a space, comma or semicolon is part of a class's name, set `labels` to the label files."


def divided(cells: Sequence[str], path: str, reading: Reading, *, are_tags: bool = False) -> list[list[str]]:
    """The labels in each cell. Where only a guess would divide one, naming the file or the column keeps it whole."""
    alone = set(cells)
    words = Counter(word for cell in alone for word in set(cell.split())) if are_tags else Counter[str]()
    recurring = {word for word, count in words.items() if count > 1}
    parts = {}
    for cell in sorted(alone):
        if listed := re.fullmatch(r"\[(.*)\]", cell):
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
