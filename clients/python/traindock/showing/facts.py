"""Which of a record's fields are worth showing, and their values as safe, short text."""

import re
from typing import Any

import attrs

from ..generated.models import Score
from ..generated.types import Unset
from ..scores import repeats_score

_LEADING: tuple[str, ...] = (
    "id",
    "name",
    "kind",
    "task",
    "status",
    "error",
    "score",
    "validation_score",
    "result",
    "evaluation",
)
_LEADING += ("anomaly_score", "regions", "boxes", "labels", "unknown")
_SECRETS = ("secret", "webhook_url")  # a chat service's webhook has its token in its path
_URL = re.compile(r"(?<=://)(?:[^\s/?]*@)?([^\s?]*)(\?\S*)?")


def is_record(value: object) -> bool:
    return attrs.has(type(value))


def is_empty(value: object) -> bool:
    return value is None or isinstance(value, Unset) or (isinstance(value, str | list | dict) and not value)


def facts_of(record: Any) -> dict[str, Any]:
    """Return the fields that have a value, the most telling first, without the flat copies of a score."""
    names = [one.name for one in attrs.fields(type(record))] if is_record(record) else [*vars(record)]
    names.sort(key=lambda name: _LEADING.index(name) if name in _LEADING else len(_LEADING))
    found = {name: value for name in names if not is_empty(value := getattr(record, name))}
    has_score = any(isinstance(value, Score) for value in found.values())
    if has_score and found.get("score") == found.get("validation_score"):
        found.pop("score", None)
    return {
        name.rstrip("_"): "(hidden)" if name in _SECRETS else value
        for name, value in found.items()
        if not (has_score and repeats_score(name))
    }


def shorten(text: str, most: int) -> str:
    """Return the start of a text. A URL in it loses its password and its query, which may be a signature."""
    text = _URL.sub(lambda url: url[1] + "?…" * bool(url[2]), text)
    return text if len(text) <= most else text[: most - 1] + "…"


def describe_number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
