"""Notice text that a spreadsheet has taken for a number, a date or a formula, and undo that where it is certain."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from traindock_core.class_names import normalize_name
from traindock_core.errors import Invalid
from traindock_core.spreadsheets import MONTH, READ_AS_DATE

# What spreadsheets write for TRUE and FALSE in their users' languages.
TRUE_WORDS = (
    "true wahr vrai verdadero verdadeiro vero waar sant sand sann tosi prawda pravda igaz doğru adevărat истина істина "
    "αληθές αληθες"
)
FALSE_WORDS = (
    "false falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis yanlış yanliş fals ложь хибність "
    "ψευδές ψευδες"
)

_TRUTH = dict.fromkeys(TRUE_WORDS.upper().split(), "true") | dict.fromkeys(FALSE_WORDS.upper().split(), "false")
_SIGNS = {
    "a long number: in scientific notation, without its last digits": r"-?\d([.,]\d+)?E[+-]\d\d+",
    "the error of a formula": r"#[^a-z\s]+[?!]|#N/?[ADV]|#{3,}|Err:\d{3}",
    "what it takes for a date": rf"(?i:\d\d?(-|\. ?){MONTH}|{MONTH}-\d\d)|\d{{4}}-\d\d-\d\d 00:00:00"
    r"|\d+[月월] ?\d+[日일]",
    "what it takes for a time": r"\d\d:\d\d:00",
}
_ANY_SIGN = re.compile("|".join(_SIGNS.values()))
# With the year, as a time, with a month's name in any language, in East Asia, or as the count of days.
_WRITTEN_AS_DATE = re.compile(
    r"(\d{4}([-/.] ?\d\d?){2}|(\d\d?[-/.] ?){2}\d\d(\d\d)?)\.?( [\d:]+)?|\d+(:\d\d)+( [AP]M)?"
    r"|\d\d?[-./] ?[^\W\d]{3,5}\.?(-\d+)?|[^\W\d]{3,5}[-.]+\d\d|[A-Z][a-zä]{2} \d\d|\d+[年月월].*|[34]\d{4}"
)
_NUMBER = re.compile(r"[$€£]? ?([-+(]?)[$€£]?([.,]?\d[\d.,' ]*)([eE][-+]?\d+)?\)? ?(%?)[$€£]?")
_UNTOUCHED_NUMBER = re.compile(r"0\d+|\d+[.,]\d*0|\d{15}0*[1-9]\d*")  # with digits that a spreadsheet would drop
_CUT_TO_15_DIGITS = re.compile(r"\d{15}0+")


class Cell(NamedTuple):
    origin: str
    text: str
    before: Collection[str] = ()  # what the row had, if that is known


class NameIndex:
    """Finds names by what a spreadsheet takes them for."""

    def __init__(self, names: Collection[str]) -> None:
        self.dates = sorted(filter(READ_AS_DATE.fullmatch, names))
        self._by_value = defaultdict[str, set[str]](set)
        for name in names:
            for value in _values(name):
                self._by_value[value].add(name)

    def alike(self, text: str) -> set[str]:
        """Return the names that are the same number or truth value as a text."""
        return {name for value in _values(text) for name in self._by_value.get(value, ())}

    def bearing_on(self, texts: Collection[str], is_wanted: Callable[[str], bool]) -> set[str]:
        """Return the few wanted names with which `repairs` judges these texts as it would with all the wanted ones."""
        near = set(texts).union(*map(self.alike, texts))
        return {*filter(is_wanted, near), *islice(filter(is_wanted, self.dates), 1)}


def shows_damage(cell: str) -> bool:
    """Return whether a cell has a form that only a spreadsheet writes."""
    return bool(_ANY_SIGN.fullmatch(cell))


def refuse_damaged(cells: Iterable[tuple[str, str]]) -> None:
    """Raise `Invalid` for the first cell that shows damage. Each cell comes after its origin."""
    for origin, cell in cells:
        if shows_damage(cell):
            raise _refusal(origin, cell, next(what for what, sign in _SIGNS.items() if re.fullmatch(sign, cell)))


def repairs(cells: Sequence[Cell], names: Collection[str], is_exact: Callable[[str], bool]) -> dict[str, str]:
    """Return the name that each damaged text in a column stands for. Raise `Invalid` where that is not certain.

    `names` are what the column held before it was edited. `is_exact` says that a text was stored as text.
    """
    index, rows_with = NameIndex(names), defaultdict(list)
    for cell in cells:
        rows_with[cell.text].append(cell)
    date = next(iter(index.dates), None)
    found = {}
    for text, rows in rows_with.items():
        if is_exact(text) or _UNTOUCHED_NUMBER.fullmatch(text):
            continue
        is_new, had = text not in names, Counter(name for row in rows for name in row.before)
        if is_new:
            refuse_damaged([(rows[0].origin, text)])
        alike = index.alike(text) - {text}
        # A spelling that is still in most of its rows has not been through a spreadsheet.
        lost = sorted(name for name in alike if len(rows_with.get(name, ())) <= had[name])
        is_whole = not _CUT_TO_15_DIGITS.fullmatch(text)
        if is_new and is_whole and len(lost) == 1 and (had[lost[0]] or normalize_name(lost[0]) == normalize_name(text)):
            found[text] = lost[0]
        elif lost and (changed := next((row for row in rows if text not in row.before), None)):
            raise _refusal(changed.origin, text, " or ".join(map(repr, lost[:5])))
        elif is_new and date and _WRITTEN_AS_DATE.fullmatch(text):
            raise _refusal(rows[0].origin, text, f"a name like {date!r}, which it takes for a date")
    return found


def could_become(name: str, text: str) -> bool:
    """Return whether a spreadsheet may have made this text of a name."""
    return bool(
        _values(name) & _values(text)
        or shows_damage(text)
        or (READ_AS_DATE.fullmatch(name) and _WRITTEN_AS_DATE.fullmatch(text))
    )


def _values(text: str) -> set[str]:
    """Return the truth value or the numbers that a text is to the spreadsheets of any locale."""
    if text in _TRUTH or text.lower() in ("true", "false"):
        return {_TRUTH[text.upper()]}
    if not (number := _NUMBER.fullmatch(text)):
        return set()
    sign, digits, exponent, percent = number.groups("")
    values = set()
    for decimal_mark, thousands in (".,", ",."):
        plain = re.sub(rf"(?<=\d)[{thousands}' ](?=\d{{3}}(?!\d))", "", digits.strip())
        if re.fullmatch(rf"\d*([{decimal_mark}]\d*)?", plain):
            value = float(plain.replace(",", ".") + exponent) / (100 if percent else 1)
            values.add(f"{-value if sign in ('-', '(') else value:.14e}")
    if digits.isdecimal() and len(whole := digits.lstrip("0")) > 15:
        values.add(f"{len(whole)} digits from {whole[:15]}")  # LibreOffice rounds, but Excel cuts
    return values


def _refusal(origin: str, cell: str, what: str) -> Invalid:
    return Invalid(
        "spreadsheet_damage",
        f"{origin} has {cell!r}, which is how a spreadsheet writes {what}. Start again from the table as it was, and "
        "edit it as an .xlsx file whose columns have the format Text. Traindock gives its own tables in that form too.",
    )
