"""Decoding file names and label files that do not say what their encoding is."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Sequence

from traindock_core.errors import Invalid

# Zip tools write names in the old DOS code pages; editors write text in Windows'.
DOS = ("cp437", "cp850"), "cp866"
WINDOWS = ("cp1252",), "cp1251"
Family = tuple[tuple[str, ...], str]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_FOREIGN_RUN = re.compile(r"([A-Za-z]?)([^\x00-\x7f]+)(?=([A-Za-z]?))")


def is_utf8(raw: bytes) -> bool:
    try:
        raw.decode()
    except UnicodeDecodeError:
        return False
    return True


def marked_encoding(raw: bytes) -> str | None:
    """What a byte order mark, or UTF-16's zero bytes, or valid UTF-8, shows beyond doubt."""
    if marked := next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None):
        return marked
    for zeros, name in ((raw[1:200:2], "utf-16-le"), (raw[0:200:2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return name
    return "utf-8" if is_utf8(raw) else None


def decoded(raw: bytes, encoding: str, what: str) -> str:
    try:
        return raw.decode(encoding)
    except UnicodeError as error:
        raise Invalid("wrong_encoding", f"{what} is not in {encoding} ({error}). Set `encoding`.") from None


def guess_encoding(samples: Sequence[bytes], family: Family) -> str:
    """The candidate under which most of the text looks like words. General detectors need far longer text."""
    latin, cyrillic = family
    candidates: list[tuple[str, Callable[[str, bool], bool]]] = [
        *((name, _is_accent) for name in latin),
        (cyrillic, _is_cyrillic_word),
        # These overlap, and no test tells them apart in a few characters. The commonest goes first.
        ("gbk", _is_common_in("gb2312", range(0xB0, 0xD8))),
        ("cp932", _is_common_in("shift_jis", range(0x81, 0x99))),
        ("cp949", _is_common_in("euc_kr", range(0xB0, 0xC9))),
        ("big5", _is_common_in("big5", range(0xA4, 0xC7))),
    ]

    def score(candidate: tuple[str, Callable[[str, bool], bool]]) -> float:
        name, plausible = candidate
        try:
            runs = _FOREIGN_RUN.findall(b"\n".join(samples).decode(name))
        except UnicodeError:
            return -1
        return sum(plausible(run, bool(before or after)) for before, run, after in runs) / max(1, len(runs))

    best = max(candidates, key=score)
    return best[0] if score(best) >= 0 else "latin-1"


def _is_accent(run: str, in_a_word: bool) -> bool:
    letters = all(unicodedata.name(char, "").startswith("LATIN") for char in run)
    return in_a_word and len(run) <= 2 and letters and (run.islower() or run.istitle() or run.isupper())


def _is_cyrillic_word(run: str, in_a_word: bool) -> bool:
    has_vowel = len(run) > 2 and bool(set(run.lower()) & set("аеёиоуыэюя"))
    return not in_a_word and has_vowel and bool(re.fullmatch("[А-ЯЁ]?[а-яё]+", run))


def _is_common_in(encoding: str, lead_bytes: range) -> Callable[[str, bool], bool]:
    def check(run: str, in_a_word: bool) -> bool:
        return all(char.encode(encoding, "replace")[0] in lead_bytes for char in run)

    return check
