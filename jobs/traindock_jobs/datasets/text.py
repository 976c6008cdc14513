"""Decode file names and label files that do not say what their encoding is."""

import codecs
import re
from collections.abc import Sequence

import chardet

from traindock_core.errors import Invalid

# A few class names are too little text to choose among all encodings, so the choice is among the likely ones.
# Zip tools write names in the old DOS code pages; editors write text in Windows'.
_EAST_ASIAN = ("gb18030", "cp932", "cp949", "big5")
DOS = ("cp437", "cp850", "cp866", *_EAST_ASIAN)
# Latin-1 decodes any bytes, so a stray binary file that ends in .txt does not stop an import.
WINDOWS = ("cp1252", "cp1251", *_EAST_ASIAN, "latin-1")
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

# The last byte of an East Asian character can look like an ASCII sign, such as a backslash.
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+[\x40-\x7e]?")


def is_utf8(raw: bytes) -> bool:
    """Return whether the bytes are valid UTF-8."""
    try:
        raw.decode()
    except UnicodeDecodeError:
        return False
    return True


def detect_encoding(raw: bytes, candidates: Sequence[str]) -> str:
    """Return the Unicode encoding that some bytes have, or else the candidate that fits them best."""
    is_wide = raw.startswith(_MARKS) or raw.count(0) > len(raw) / 10
    if not is_wide and (raw.startswith(codecs.BOM_UTF8) or is_utf8(raw)):
        return "utf-8"
    found = chardet.detect(
        raw if is_wide else _foreign_words(raw),
        include_encodings=(*_WIDE, *candidates),
        prefer_superset=True,  # cp1252 rather than Latin-1, where both fit
        compat_names=False,  # Python's names, which the `encoding` option takes
        no_match_encoding=None,
    )
    return found["encoding"] or candidates[-1]


def decoded(raw: bytes, encoding: str, what: str) -> str:
    """Return the bytes as text, or refuse them with an error that names `what` and the option to set."""
    try:
        return raw.decode(encoding)
    except UnicodeError as error:
        raise Invalid("wrong_encoding", f"{what} is not in {encoding} ({error}). Set `encoding`.") from None


def _foreign_words(raw: bytes) -> bytes:
    """The ASCII words are left out, as they would make any table of file names look Western."""
    lines = [line for line in raw.splitlines() if not line.isascii()][:20_000]
    return b"/".join(sorted({word for line in lines for word in _WORD.findall(line) if not word.isascii()}))
