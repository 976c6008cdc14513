"""What passes between the steps of ingest."""

from dataclasses import dataclass

SPLITS = ("train", "validation", "test")

_SPLIT_WORDS = {
    "train": ("train", "training"),
    "validation": ("val", "valid", "validation", "validate", "dev"),
    "test": ("test", "testing"),
}
_SPLIT_OF_WORD = {word: split for split, words in _SPLIT_WORDS.items() for word in words}


def split_named(word: str) -> str | None:
    return _SPLIT_OF_WORD.get(word.strip().lower())


@dataclass(frozen=True, slots=True)
class Sample:
    """A layout's claim that a file shows a class."""

    path: str
    label: str
    split: str = "train"


@dataclass(frozen=True, slots=True, kw_only=True)
class Picture:
    """A sample that has been decoded."""

    name: str
    label: str
    split: str
    sha256: bytes
    width: int
    height: int
