"""Say when two spellings name the same class. Datasets, models and adapters all go by this one rule.

The CLI and the dashboard cannot import it, and have copies that must change with it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")  # any other may be a sign, as in `-1` and `A-`
_WHOLE_NUMBER = re.compile(r"(-?)0*((?!0)\d+|0)(\.0+)?")


def normalize_name(name: str) -> str:
    """Return what all spellings of a name have in common: `Sea_Lion`, `sea-lion` and `sea lion` give the last."""
    words = unicodedata.normalize("NFKC", name).replace("_", " ").split()
    visible = "".join(filter(str.isprintable, " ".join(words))).strip()
    return unpadded(_INNER_HYPHEN.sub(" ", visible).casefold())


def unpadded(text: str) -> str:
    """Return a whole number without the zeros that a folder's name puts before it, or pandas after it."""
    return number[1] + number[2] if (number := _WHOLE_NUMBER.fullmatch(text)) else text


class ClassNames:
    """The names of some classes. Two of them may be spellings of one name, and are still two classes."""

    def __init__(self, names: Iterable[str]) -> None:
        self._spellings: defaultdict[str, set[str]] = defaultdict(set)
        for name in names:
            self._spellings[normalize_name(name)].add(name)

    def like(self, name: str) -> list[str]:
        """Return the classes whose names are spellings of this one."""
        return sorted(self._spellings.get(normalize_name(name), ()))

    def find(self, name: str) -> str | None:
        """Return the class that a name means: the one that is spelled so, or else the only one like it."""
        found = self.like(name)
        return name if name in found else found[0] if len(found) == 1 else None


def match_classes(wanted: Sequence[str], offered: Sequence[str]) -> list[int]:
    """Return each wanted class's position in `offered`, or -1. Two different names never get the same position."""
    positions = {name: at for at, name in enumerate(offered)}
    unmatched = set(wanted) - positions.keys()
    ours, theirs = ClassNames(unmatched), ClassNames(positions.keys() - set(wanted))
    for name in unmatched:
        if len(ours.like(name)) == 1 and (found := theirs.find(name)) is not None:
            positions[name] = positions[found]
    return [positions.get(name, -1) for name in wanted]
