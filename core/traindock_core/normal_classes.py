"""Tell which class has the good parts, for a task with verdicts."""

import re
from collections.abc import Collection

from .class_names import normalize_name

_GOOD = re.compile(
    r"(good|ok|okay|normal|nominal|pass(ed)?|accept(ed|able)?|healthy|intact|flawless|i\.?o\.?|gut"
    r"|(defect|fault) ?free|non? ?(defect(s|ive)?|faults?))( (parts?|images|photos|samples))?"
)
_FAULTY = re.compile(r"(bad|ng|nok|not (ok|good)|n\.?i\.?o\.?|abnormal|(anomal|defect|fault|fail|reject)\w*)( \w+)?")


def is_named_good(name: str) -> bool:
    """Return whether a name is a usual one for good parts, such as `ok`."""
    return bool(_GOOD.fullmatch(normalize_name(name)))


def is_named_faulty(name: str) -> bool:
    """Return whether a name is a usual one for faulty parts, such as `NG`."""
    return bool(_FAULTY.fullmatch(normalize_name(name))) and not is_named_good(name)


def only_named_good(classes: Collection[str]) -> str | None:
    """Return the class that has a usual name for good parts, if exactly one has."""
    named = list(filter(is_named_good, classes))
    return named[0] if len(named) == 1 else None
