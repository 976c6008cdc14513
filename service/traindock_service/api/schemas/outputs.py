"""Fields for responses. Every one is always present, so a client never tells absent from null."""

from collections.abc import Callable
from typing import Any, TypeVar

from marshmallow import Schema, fields
from marshmallow.utils import get_value

from traindock_core.entities.base import CREATED_BY

F = TypeVar("F", bound=fields.Field[Any])


def out(kind: type[F], *inner: Any, about: str = "", null: bool = False, at: str | None = None, **more: Any) -> F:
    """`at` is the dotted path to the value, where that is not the field's name."""
    metadata = {"description": about} if about else {}
    return kind(*inner, required=True, allow_none=null, attribute=at, metadata=metadata, **more)


def maybe(kind: type[F], *inner: Any, about: str = "", at: str | None = None) -> F:
    """Null also where the object has no such part: in one kind of job, say, and not in another."""
    field = out(kind, *inner, about=about, null=True, at=at)
    field.get_value = lambda obj, name, **_: get_value(obj, field.attribute or name, None)  # type: ignore[method-assign]
    return field


def computed(field: F, value_of: Callable[[Any], Any]) -> F:
    """Return a field whose value is a function of the whole object."""
    field.get_value = lambda obj, *_, **__: value_of(obj)  # type: ignore[method-assign]
    return field


def many(item: type[Schema], *, about: str = "", at: str | None = None) -> fields.List[Any]:
    return out(fields.List, fields.Nested(item), about=about, at=at)


def status(allowed: tuple[str, ...], *, at: str | None = None) -> fields.String:
    """The one closed vocabulary. The others are open strings, so that an old client survives a new word."""
    return fields.String(required=True, attribute=at, metadata={"enum": list(allowed)})


def created_by(at: str | None = None) -> fields.String:
    """Return the field that says who made a record."""
    return maybe(fields.String, about=CREATED_BY, at=at)
