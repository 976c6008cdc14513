"""Match the paths of a dataset's files against the options `label_pattern` and `exclude`."""

import re
import unicodedata

_FIELDS = ("label", "split", "group")
_TOKEN = re.compile(r"(\*\*/|\*+|\?|\[[^\]/]+\]|\{[^{}]*\})")
_MOST_WILDCARDS = 8  # each multiplies the ways in which a path can fail to match


class PathPattern:
    """A pattern matches the end of a path, or the whole path if it starts with `/`. Case is ignored.

    `*` is any part of a name, `?` one character, `[abc]` one of those, and `**/` any folders.
    """

    def __init__(self, text: str, *, with_fields: bool) -> None:
        text = unicodedata.normalize("NFC", text.strip()).replace("\\", "/").removeprefix("./")
        self._fields: list[str] = []
        parts = ["^" if text.startswith("/") else "(?:^|/)"]
        for token in filter(None, _TOKEN.split(text.strip("/"))):
            if with_fields and token.startswith("{") and token.endswith("}"):
                self._fields.append(token[1:-1])
                parts.append("([^/]+)")
            else:
                parts.append(_expression(token))
        # A glob that names a folder takes all that is in it.
        self._expression = re.compile("".join(parts) + ("$" if with_fields else "(?:/|$)"), re.IGNORECASE)

    def matches(self, path: str) -> bool:
        """Return whether the pattern matches the path."""
        return bool(self._expression.search(path))

    def fields(self, path: str) -> dict[str, str] | None:
        """Return each field's text, or None if the path does not match. A repeated field's parts are joined by `/`."""
        if not (match := self._expression.search(path)):
            return None
        found: dict[str, str] = {}
        for name, text in zip(self._fields, match.groups(), strict=True):
            found[name] = f"{found[name]}/{text}" if name in found else text
        return found


def check_label_pattern(text: str) -> None:
    """Raise `ValueError` unless the text is a usable `label_pattern`."""
    tokens = _TOKEN.findall(text)
    fields = [token[1:-1] for token in tokens if token.startswith("{")]
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise ValueError(f"{{{unknown[0]}}} is not a field. Use {{label}}, {{split}} or {{group}}.")
    if "label" not in fields:
        raise ValueError("It needs {label} where the class stands, as in {split}/{label}/* or {label}_*.jpg.")
    if len(tokens) > _MOST_WILDCARDS:
        raise ValueError(f"It may have at most {_MOST_WILDCARDS} fields and wildcards.")


def parse_globs(text: str) -> list[tuple[PathPattern, bool]]:
    """Return each glob of the `exclude` option, and whether it keeps files rather than excludes them."""
    globs = [glob.strip() for glob in text.split(",") if glob.strip()]
    return [(PathPattern(glob.removeprefix("!"), with_fields=False), glob.startswith("!")) for glob in globs]


def literal(path: str) -> str:
    """Return a glob that matches this file or folder of a dataset."""
    return "/" + re.sub(r"([*?\[{])", r"[\1]", path).replace(",", "?")


def _expression(token: str) -> str:
    if token == "**/":
        return "(?:[^/]+/)*"
    if token.startswith("*"):
        return "[^/]*" if token == "*" else ".*"
    if token.startswith("[") and token.endswith("]") and len(token) > 2:
        members = re.sub(r"(\w)-(\w)|.", _class_member, token[1:-1].removeprefix("!") or "!")
        return f"[^/{members}]" if token[1] == "!" and len(token) > 3 else f"[{members}]"
    return "[^/]" if token == "?" else re.escape(token)


def _class_member(match: re.Match[str]) -> str:
    return match[0] if match[1] and match[1] <= match[2] else re.escape(match[0])
