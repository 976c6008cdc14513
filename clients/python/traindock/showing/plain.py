"""The one rule for a short `repr`: the most telling fields, until the room is used up."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from typing import Any

from ..generated.models import Score
from ..scores import describe_score
from .facts import describe_number, facts_of, is_record, shorten

_ROOM = (350, 100, 40)  # in characters, at each depth. The part that crosses the limit is still written
_MOST_RECORDS = 10  # of a list that stands alone


def describe(value: Any, depth: int = 0) -> str:
    """Return text such as `Metrics(epochs=<30 Epoch>, kept_epoch=28, …)`."""
    name = type(value).__name__
    if isinstance(value, Score):
        return f"<{describe_score(value)}>"
    if isinstance(value, list) and depth and value and is_record(value[0]):
        return f"<{len(value):,} {type(value[0]).__name__}>"
    if isinstance(value, list):
        items, rest = (describe(one, depth + 1) for one in value), f"… {len(value):,} in all"
        if depth:
            return f"[{_fit(items, depth, rest)}]"
        first = ", ".join([*islice(items, _MOST_RECORDS), *[rest] * (len(value) > _MOST_RECORDS)])
        return f"{name}([{first}], {_fields(value, depth)})" if vars(value) else f"[{first}]"
    if isinstance(value, dict):
        pairs = (f"{describe(key, depth + 1)}: {describe(one, depth + 1)}" for key, one in value.items())
        return f"{{{_fit(pairs, depth)}}}"
    if is_record(value):
        return f"{name}({_fields(value, depth)})"
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, str):
        return repr(shorten(value, 300 if depth < 2 else 100))
    return describe_number(value) if isinstance(value, float) else repr(value)


def _fields(record: Any, depth: int) -> str:
    return _fit((f"{name}={describe(value, depth + 1)}" for name, value in facts_of(record).items()), depth)


def _fit(parts: Iterable[str], depth: int, rest: str = "…") -> str:
    if depth >= len(_ROOM):
        return rest
    kept, left = list[str](), _ROOM[depth]
    for part in parts:
        if left <= 0:
            return ", ".join([*kept, rest])
        kept.append(part)
        left -= len(part) + 2
    return ", ".join(kept)
