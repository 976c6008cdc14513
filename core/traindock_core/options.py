"""Declare a dataclass's field once, with annotations, for every place that shows it.

    epochs: Annotated[int | None, Option("Passes over the training split.", bounds=(1, 10_000))] = None
    top1: Annotated[float, "From 0 to 1."]
    token: Internal[str]

The API's schemas are derived from these. `./run generate` then derives the client, its flags and docs/options.md.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, fields
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")

YEAR_SECONDS = 365 * 86_400  # the upper bound of every duration
AUTO = "auto"  # an option's value that leaves the choice to Traindock
_INTERNAL = object()
Internal = Annotated[T, _INTERNAL]  # a field that no response shows


@dataclass(frozen=True)
class Option:
    """An option marks a field that a request may set, and its allowed values. A tuple's items are each checked."""

    description: str  # without the default, which is added from the field
    _: KW_ONLY
    choices: Sequence[str] = ()
    bounds: tuple[float, float] | None = None  # inclusive; every numeric option has them
    pattern: tuple[str, str] | None = None  # a regular expression, and what to say of a value that does not match
    check: Callable[[Any], object] | None = None  # raises ValueError with a message for the user
    max_length: int = 200
    max_items: int = 64


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """A declaration describes one field of a dataclass: its type, default, description and option rules."""

    name: str
    type: Any  # without None
    nullable: bool
    required: bool
    default: Any
    description: str
    option: Option | None


def declarations(cls: Any) -> list[Declaration]:
    """Return the fields of a dataclass that are not internal, in order."""
    hints, found = get_type_hints(cls, include_extras=True), []
    for field in fields(cls):
        hint = hints[field.name]
        kind, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        if _INTERNAL in notes:
            continue
        members = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        present = [one for one in members if one is not NoneType]
        option = next((note for note in notes if isinstance(note, Option)), None)
        found.append(
            Declaration(
                name=field.name,
                type=present[0] if len(present) == 1 else Any,
                nullable=NoneType in members,
                required=field.default is MISSING and field.default_factory is MISSING,
                default=None if field.default is MISSING else field.default,
                description=option.description if option else "".join(notes),
                option=option,
            )
        )
    return found
