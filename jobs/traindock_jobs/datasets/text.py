"""Decode file names and label files that do not say what their encoding is."""

import codecs
import re
from collections.abc import Iterable, Sequence

import chardet

from traindock_core.errors import Invalid

# A few class names are too little text to choose among all encodings, so the choice is among the likely ones.
# Zip tools write names in the old DOS code pages; editors write text in Windows'.
_EAST_ASIAN = ("gb18030", "cp932", "cp949", "big5")
DOS = ("cp437", "cp850", "cp866", *_EAST_ASIAN)
# Latin-1 decodes any bytes, so a stray binary file that ends in .txt does not stop an import.
WINDOWS = ("cp1252", "cp1251", *_EAST_ASIAN, "latin-1")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")

# The last byte of an East Asian character can look like an ASCII sign, such as a backslash.
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+[\x40-\x7e]?")


def is_utf8(raw: bytes) -> bool:
    """Return whether the bytes are valid UTF-8."""
    try:
        raw.decode()
    except UnicodeDecodeError:
        return False
    return True


def unicode_encoding(raw: bytes) -> str | None:
    """Return the Unicode encoding of a file, or None if it has another. This needs no warning and no option."""
    return _detect(raw, _WIDE) or ("utf-8" if raw.startswith(codecs.BOM_UTF8) or is_utf8(raw) else None)


def guess_encoding(samples: Iterable[bytes], candidates: Sequence[str], what: str) -> str:
    """Return the candidate that best fits some lines or names. `what` names them in an error."""
    # The ASCII words are left out, as they would make any table of file names look Western.
    words = {word for sample in samples for word in _WORD.findall(sample) if not word.isascii()}
    if encoding := _detect(b"/".join(sorted(words)), candidates):
        return encoding
    raise Invalid("wrong_encoding", f"The encoding of {what} cannot be guessed. Set `encoding`.")


def decoded(raw: bytes, encoding: str, what: str) -> str:
    """Return the bytes as text, or refuse them with an error that names `what` and the option to set."""
    try:
        return raw.decode(encoding)
    except UnicodeError as error:
        raise Invalid("wrong_encoding", f"{what} is not in {encoding} ({error}). Set `encoding`.") from None


def _detect(raw: bytes, candidates: Sequence[str]) -> str | None:
    return chardet.detect(
        raw,
        include_encodings=candidates,
        prefer_superset=True,  # cp1252 rather than Latin-1, where both fit
        compat_names=False,  # Python's names, which the `encoding` option takes
        no_match_encoding=None,
        empty_input_encoding=None,
    )["encoding"]
