"""Read one cell of a table: a mark such as 1 or yes, a list, or labels with separators between them."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any

from traindock_core.entities.ingest_options import LABEL_SEPARATORS

from ..labels import tidy
from ..spreadsheet_damage import FALSE_WORDS, TRUE_WORDS

YES, NO, UNCERTAIN = 1, 0, -1
_YES = f"{TRUE_WORDS} t yes y ja oui si sí sì sim tak да 是 はい 예 x ✓ ✔"
_NO = f"{FALSE_WORDS} f no n nein non não nee nej nie нет 否 いいえ 아니오"
_UNSURE = "? u uncertain unsure na nan n/a"
_WORDS = (
    {"": NO}
    | dict.fromkeys(_UNSURE.split(), UNCERTAIN)
    | dict.fromkeys(_YES.split(), YES)
    | dict.fromkeys(_NO.split(), NO)
)
_QUOTED = re.compile(r"'((?:[^'\\]|\\.)*)'|\"((?:[^\"\\]|\\.)*)\"")
_QUOTED_LIST = re.compile(rf"[\[({{]\s*(?:(?:{_QUOTED.pattern})\s*(?:,\s*)?)+[\])}}]")  # as Python or NumPy prints one
_CALL = re.compile(r"(?:c|list|array|tensor|frozenset)\((.*?)(?:, dtype=.*)?\)|character\(0\)")  # R, NumPy or torch
_NUMPY_ITEM = re.compile(r"np\.\w+\(([^()]*)\)")
_SURE = LABEL_SEPARATORS["semicolon"]


@lru_cache(maxsize=1024)
def mark(cell: str) -> int | None:
    """Return `YES`, `NO` or `UNCERTAIN`, or None if the cell is no mark. A number may be written in any locale."""
    if re.fullmatch(r"[-+\u2212]?[01]([.,]0*)?(e[-+]?0+)?", cell := tidy(cell).lower()):
        return int(re.split("[.,e]", cell.replace("\u2212", "-"))[0])
    return _WORDS.get(cell)


def labels_in_json(value: Any) -> list[str] | None:
    """Return the items of a list, or of Label Studio's choices or taxonomy. Return None for any other object."""
    if isinstance(value, dict):
        paths = value.get("taxonomy")
        return labels_in_json(["/".join(path) for path in paths] if paths else value.get("choices"))
    if not isinstance(value, list):
        return None
    inner = [labels_in_json(one) if isinstance(one, list | dict) else [str(one)] for one in value if one is not None]
    return None if None in inner else [label for labels in inner for label in labels or ()]


def list_items(cell: str) -> list[str] | None:
    """Return the items of a list in JSON, Python, R or SQL, or None if the cell is no such list."""
    if call := _CALL.fullmatch(cell := _NUMPY_ITEM.sub(r"\1", cell)):
        cell = call[1] if (call[1] or "").startswith(("[", "{")) else f"[{call[1] or ''}]"
    if cell.startswith(("[", "{")):
        with suppress(ValueError, TypeError, RecursionError):
            return labels_in_json(json.loads(cell)) if cell != "{}" else []
    if _QUOTED_LIST.fullmatch(cell):
        return [re.sub(r"\\(['\"\\])", r"\1", single or double) for single, double in _QUOTED.findall(cell)]
    if listed := re.fullmatch(r"\[([^{\[]*)\]|\{([^:]*)\}|(?:set)?\(()\)", cell):
        items = "".join(filter(None, listed.groups()))
        return [part.strip(" '\"") for part in pieces(items, ", " if re.fullmatch(r"[-\d., ]*", items) else ",")]
    return None


def pieces(cell: str, separators: str) -> list[str]:
    """Divide a text at any of some characters. A line break counts too, and so do their East Asian forms."""
    if not separators:
        return [cell] if cell else []
    plain = tidy(cell.replace("\n", separators[0])).translate({0xFF1B: ";", 0xFF5C: "|"})
    return [piece.strip() for piece in re.split(f"[{re.escape(separators)}]", plain) if piece.strip()]


def split_labels(cell: str, classes: Collection[str] = ()) -> list[str]:
    """Return the labels in one cell, as `join_labels` or a person wrote it. Commas and spaces divide only `classes`."""
    if cell in classes:
        return [cell]
    if (items := list_items(cell)) is not None:
        return items
    if any(separator in cell for separator in _SURE):
        return pieces(cell, _SURE)
    if any(piece in classes for piece in pieces(cell, ",")):
        return pieces(cell, ",")
    return cell.split() if all(word in classes for word in cell.split()) else [cell]
