"""What would break a program that was written against an earlier OpenAPI document."""

import math
import re

from hypothesis import Phase, find, settings, strategies
from hypothesis.errors import NoSuchExample

UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems")


def breaks(old, new):
    found = [
        f"the schema {name} is gone" for name in old["components"]["schemas"].keys() - new["components"]["schemas"]
    ]
    schemes = new["components"].get("securitySchemes", {})
    if any(schemes.get(name) != scheme for name, scheme in old["components"]["securitySchemes"].items()):
        found.append("a way of sending the key is gone")
    before, after = operations(old), operations(new)
    for name, operation in before.items():
        changes = changes_to(operation, after[name]) if name in after else ["it is gone"]
        found += [f"{name}: {change}" for change in changes]
    return found


def operations(document):
    return {
        f"{method.upper()} {path}": {"security": document["security"], **one}
        | {"parameters": item.get("parameters", []) + one.get("parameters", [])}
        for path, item in resolved(document["paths"], document).items()
        for method, one in item.items()
        if method != "parameters"
    }


def resolved(node, document):
    if isinstance(node, list):
        return [resolved(one, document) for one in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, components, kind, name = node["$ref"].split("/")
        return resolved(document[components][kind][name], document)
    return {key: resolved(value, document) for key, value in node.items()}


def changes_to(old, new):
    if old["operationId"] != new["operationId"]:
        yield "its operationId, which names a generated function, has changed"
    if new["security"] and not old["security"]:
        yield "it now needs a key"
    yield from in_schema(as_object(old["parameters"]), as_object(new["parameters"]), "parameters", sent=True)
    was, now = old.get("requestBody", {}), new.get("requestBody", {})
    if now.get("required") and not was.get("required"):
        yield "it now needs a body"
    yield from in_content(was, now, "body", sent=True)
    for status, response in old["responses"].items():
        if status in new["responses"]:
            yield from in_content(response, new["responses"][status], status, sent=False)
        else:
            yield f"it no longer answers {status}"


def as_object(parameters):
    named = {f"{one['in']} {one['name']}": one for one in parameters}
    return {
        "properties": {name: one["schema"] for name, one in named.items()},
        "required": [name for name, one in named.items() if one.get("required")],
    }


def in_content(old, new, where, *, sent):
    for media_type, content in old.get("content", {}).items():
        if (kept := new.get("content", {}).get(media_type)) is None:
            yield f"{where} is no longer {media_type}"
        else:
            yield from in_schema(content.get("schema", {}), kept.get("schema", {}), where, sent=sent)


def in_schema(old, new, where, *, sent):
    """What a client sends must still be taken, and what it gets must still be what it could get."""
    old, new = flattened(old), flattened(new)
    narrow, wide = (old, new) if sent else (new, old)
    for word in ("type", "enum"):
        if word in wide and (word not in narrow or not set(narrow[word]) <= set(wide[word])):
            yield f"{where}: its {word} was {old.get(word)}, and is {new.get(word)}"
    if narrow.get("format") != wide.get("format") and "format" in wide:
        yield f"{where}: its format has changed"
    yield from (
        f"{where}.{name}: required has changed" for name in {*wide.get("required", ())} - {*narrow.get("required", ())}
    )
    if sent:
        if old.get("default") != new.get("default"):
            yield f"{where}: its default has changed"
        yield from (f"{where}: {word} is lower" for word in UPPER if new.get(word, math.inf) < old.get(word, math.inf))
        yield from (
            f"{where}: {word} is higher" for word in LOWER if new.get(word, -math.inf) > old.get(word, -math.inf)
        )
        if refused := refused_by(new.get("pattern"), old.get("pattern")):
            yield f"{where}: its pattern now refuses {refused}"
    for name, inner in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from in_schema(inner, new["properties"][name], f"{where}.{name}", sent=sent)
        else:
            yield f"{where}.{name} is gone"
    for word in ("items", "additionalProperties"):
        if isinstance(old.get(word), dict):
            yield from in_schema(old[word], new.get(word) or {}, f"{where}[]", sent=sent)


def flattened(schema):
    """With `type` as a list, and an object that may be null as one schema."""
    options = [flattened(one) for word in ("anyOf", "oneOf", "allOf") for one in schema.get(word, ())]
    own = schema.get("type", [])
    types = ([own] if isinstance(own, str) else own) + [kind for one in options for kind in one.get("type", ())]
    merged = {key: value for one in (*options, schema) for key, value in one.items()}
    return merged | ({"type": types} if types else {})


def refused_by(new, old):
    if new in (None, old):
        return None
    try:
        taken = strategies.from_regex(old or ".*", fullmatch=True)
        return repr(find(taken, lambda text: not re.search(new, text), settings=settings(phases=[Phase.generate])))
    except NoSuchExample:
        return None
