"""Schemas and fields that are derived from annotated dataclasses. `traindock_core.options` has the annotations."""

from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from datetime import datetime
from functools import cache, partial
from typing import Any, get_args, get_origin

from marshmallow import Schema, ValidationError
from marshmallow import fields as kinds

from traindock_core.options import AUTO, Declaration, Option, declarations

from . import inputs
from .outputs import maybe, out

Fields = dict[str, Any]

_SCALARS: dict[Any, Any] = {
    str: kinds.String,
    int: kinds.Integer,
    float: kinds.Float,
    bool: kinds.Boolean,
    datetime: kinds.DateTime,
    Any: kinds.Raw,
}
# The dataclasses that have another name in the API.
_PUBLIC_NAMES = {
    "AuditView": "AuditEntry",
    "ClassProgress": "InboxClass",
    "EpochMetrics": "Epoch",
    "GroupView": "InboxGroup",
    "ImageView": "InboxImage",
    "PairedComparison": "Versus",
    "PhaseMetrics": "Phase",
    "SideLengths": "Pixels",
    "StoredFile": "Artifact",
    "TriedRecipe": "Trial",
    "Try": "DeliveryTry",
    "WeighedPrecision": "Candidate",
}


@cache
def schema_of(cls: type, only: str = "") -> type[Schema]:
    """Return the response schema that shows a dataclass, or `only` some of its fields, with spaces between them."""
    fields = response_fields(cls)
    shown = {name: fields[name] for name in only.split() or fields}
    return Schema.from_dict(shown, name=f"{_PUBLIC_NAMES.get(cls.__name__, cls.__name__)}Schema")


def response_fields(cls: type, at: str | None = None) -> Fields:
    """Return the fields that show a dataclass. `at` is the path to it, where it is a part that may be missing."""
    return {one.name: response_field(one, at) for one in declarations(cls)}


def union_of(classes: Sequence[type], name: str) -> type[Schema]:
    """Return the schema that shows any of some dataclasses. A field that one of them lacks is null there."""
    declared = [one for cls in classes for one in declarations(cls) if one.name != "kind"]
    shown = {}
    for field in dict.fromkeys(one.name for one in declared):
        found = [one for one in declared if one.name == field]
        is_common = len(found) == len(classes) or all(getattr(cls, field, None) is not None for cls in classes)
        nullable = not is_common or any(one.nullable for one in found)
        about = "" if any(one.option for one in found) else found[0].description
        shown[field] = response_field(replace(found[0], nullable=nullable, description=about))
    return Schema.from_dict(shown, name=name)


def response_field(declared: Declaration, at: str | None = None) -> Any:
    """Return the field that shows one of a dataclass's in a response."""
    kind, *inner = _response_kind(declared.type)
    return (maybe if declared.nullable else out)(
        kind, *inner, about=declared.description, at=at and f"{at}.{declared.name}"
    )


def _response_kind(hint: Any) -> tuple[Any, ...]:
    """Return a field's class, and then its arguments."""

    def inner(item: Any) -> Any:
        kind, *arguments = _response_kind(item)
        return kind(*arguments)

    if get_origin(hint) in (list, tuple):
        return kinds.List, inner(get_args(hint)[0])
    if get_origin(hint) is dict:
        values = get_args(hint)[1]
        return (kinds.Dict,) if values is Any else (kinds.Dict, kinds.String(), inner(values))
    return (kinds.Nested, schema_of(hint)) if isinstance(hint, type) and is_dataclass(hint) else (_SCALARS[hint],)


def option_fields(cls: type, *names: str, in_query: bool = False, with_defaults: bool = True) -> Fields:
    """Return the request fields for a dataclass's options, or for the named ones."""
    options = {
        one.name: one if with_defaults else replace(one, default=None) for one in declarations(cls) if one.option
    }
    return {name: _option_field(options[name], in_query=in_query) for name in names or options}


def _option_field(declared: Declaration, *, in_query: bool) -> Any:
    option = declared.option
    assert option
    # A default is told in words, since a schema's own would be frozen into every generated client.
    default = declared.default
    shown = ", ".join(map(str, default)) if isinstance(default, tuple) else default
    about = option.description + (
        ""
        if default is None or default is False or (default == AUTO and option.choices and AUTO not in option.choices)
        else f" Default {shown}."
    )
    if get_origin(declared.type) is tuple:
        return inputs.several(_scalar(get_args(declared.type)[0], option, ""), about, most=option.max_items)
    field = _scalar(declared.type, option, about)
    field.required = declared.required
    field.allow_none = declared.nullable and declared.type is not str and not in_query
    return field


def _scalar(kind: type, option: Option, about: str) -> Any:
    if kind is bool:
        return inputs.flag(about)
    if option.bounds:
        low, high = option.bounds
        if AUTO in option.choices:
            return inputs.whole_or_auto(int(low), int(high), about)
        return inputs.whole(int(low), int(high), about) if kind is int else inputs.number(low, high, about)
    assert kind is str, f"A number needs bounds: {about}"
    if option.choices:
        return inputs.choice(option.choices, about)
    if option.pattern:
        return inputs.matching(*option.pattern, about)
    if option.check:
        return kinds.String(validate=partial(_checked, option.check), metadata={"description": about})
    return inputs.text(about, longest=option.max_length)


def _checked(check: Callable[[Any], object], value: Any) -> None:
    try:
        check(value)
    except ValueError as error:
        raise ValidationError(str(error)) from None
