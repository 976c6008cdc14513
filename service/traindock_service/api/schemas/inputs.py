"""Fields for requests. Each refusal quotes the value and says what is allowed."""

import difflib
from collections.abc import Mapping, Sequence
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load, validate

from traindock_core.options import AUTO
from traindock_core.wording import plain_number


class Input(Schema):
    @pre_load
    def _refuse_strangers(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError("Must be a JSON object.")
        if unknown := [name for name in data if name not in self.fields]:
            raise ValidationError({_shown(name): [self._advice(name)] for name in unknown[:10]})
        if broken := [name for name in data if not _is_unicode(data[name])]:
            raise ValidationError({name: ["Must be valid Unicode, nested at most 20 deep."] for name in broken})
        return data

    def _advice(self, name: str) -> str:
        guesses = difflib.get_close_matches(name[:100].lower(), self.fields, n=1)
        guess = f" Did you mean {guesses[0]}?" if guesses else ""
        return f"Unknown field.{guess} Allowed: {', '.join(self.fields)}."


class Query(Input):
    """Options in a URL, where numbers and flags are text."""

    in_query = True


class _JsonFloat(fields.Float):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        if isinstance(value, str) and not getattr(self.root, "in_query", False):
            raise self.make_error("invalid", input=value)
        return super()._deserialize(value, *args, **options)


class _JsonInteger(fields.Integer):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        is_text = isinstance(value, str) and not getattr(self.root, "in_query", False)
        if is_text or (isinstance(value, float) and not value.is_integer()):
            raise self.make_error("invalid", input=value)
        return super()._deserialize(value, *args, **options)


class _IntegerOrAuto(_JsonInteger):
    def deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        return super().deserialize(None if value == AUTO else value, *args, **options)


class _JsonBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        if not isinstance(value, bool) and not getattr(self.root, "in_query", False):
            raise self.make_error("invalid", input=value)
        return super()._deserialize(value, *args, **options)


class _WholeMatch(validate.Regexp):
    """Python's `$` also matches before a last newline, which JSON Schema's does not."""

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self._format_error(value))
        return value


class _Range(validate.Range):
    def _format_error(self, value: Any, message: str) -> str:
        return super()._format_error(plain_number(value), message)


def matching(pattern: str, complaint: str, description: str) -> fields.String:
    check = _WholeMatch(pattern, error=f"{{input!r}} {complaint}")
    return fields.String(validate=check, metadata={"description": description})


def choice(allowed: Sequence[str], description: str) -> fields.String:
    rule = f"Allowed: {', '.join(allowed)}."
    return fields.String(
        validate=validate.OneOf(allowed, error=f"{{input!r}} is not known. {rule}"),
        error_messages={"invalid": f"Must be a string. {rule}", "null": f"Must not be null. {rule}"},
        metadata={"description": description},
    )


def whole(low: int, high: int, description: str, *, required: bool = False) -> fields.Integer:
    return _JsonInteger(required=required, **_ranged("a whole number", low, high, description))


def whole_or_auto(low: int, high: int, description: str) -> fields.Integer:
    """`auto` is another way to write null."""
    return _IntegerOrAuto(**_ranged("auto, or a whole number", low, high, description))


def number(low: float, high: float, description: str) -> fields.Float:
    return _JsonFloat(**_ranged("a number", low, high, description))


def flag(description: str) -> fields.Boolean:
    messages: Any = {"invalid": "Must be true or false."}
    return _JsonBoolean(error_messages=messages, metadata={"description": description})


def text(description: str, *, required: bool = False, longest: int = 200) -> fields.String:
    return fields.String(required=required, validate=validate.Length(1, longest), metadata={"description": description})


def several(item: fields.Field[Any], description: str, *, most: int = 64, required: bool = False) -> fields.List[Any]:
    messages: Any = {"invalid": "Must be a list."}
    check = validate.Length(1, most, error=f"Must have from 1 to {most} items.")
    return fields.List(
        item, required=required, validate=check, error_messages=messages, metadata={"description": description}
    )


def _ranged(kind: str, low: float, high: float, description: str) -> dict[str, Any]:
    rule = f"{kind} from {plain_number(low)} to {plain_number(high)}"
    return {
        "validate": _Range(low, high, error=f"{{input}} is out of range. Allowed: {rule}."),
        "error_messages": {"invalid": f"{{input!r}} is not {rule}.", "too_large": f"Must be {rule}."},
        "metadata": {"description": description},
    }


def _shown(name: str) -> str:
    return name[:100].encode(errors="replace").decode()


def _is_unicode(value: Any, depth: int = 0) -> bool:
    """JSON can spell half of a surrogate pair, which no encoder will write again."""
    if isinstance(value, str):
        return value.encode(errors="ignore").decode() == value
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return depth < 20 and all(_is_unicode(part, depth + 1) for part in parts)
    return True
