"""The many names of three splits."""

import re
from functools import lru_cache

from .tree import stem

_WORD = r"t10k|[A-Z]?[a-z]+|[A-Z]+(?![a-z])"
_WORDS = {
    **dict.fromkeys(("train", "training", "trainval", "trn"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "validate", "dev", "eval"), "validation"),
    **dict.fromkeys(("test", "testing", "tst", "t10k"), "test"),
}


def split_named(name: str) -> str | None:
    """For a name that is a split's and nothing more."""
    return _WORDS.get(re.sub(r"(data|set|dataset|images|imgs)$", "", name.strip().lower()))


@lru_cache(maxsize=4096)
def split_within(name: str) -> str | None:
    """Also for `seg_train`, `Test Set`, `val2017`, `trainLabels` and `train_val`, but not `train_test_split`."""
    splits = set(map(split_named, _split_words(name)))
    if splits == {"train", "validation"}:
        return "train"
    return splits.pop() if len(splits) == 1 else None


def split_of_list(name: str) -> str | None:
    """Return the split in the name of a label file or a list, where `holdout` and `solution` also mean the test."""
    is_held_out = re.search(r"hold.?out|held.?out|solution", name, re.IGNORECASE)
    return split_within(name) or ("test" if is_held_out else None)


def joins_train_and_validation(name: str) -> bool:
    words = _split_words(name)
    return "trainval" in map(str.lower, words) or set(map(split_named, words)) == {"train", "validation"}


def _split_words(name: str) -> list[str]:
    return [word for word in re.findall(_WORD, name) if split_named(word)]


def without_split(name: str) -> str:
    """Return a name with its split taken out, which is the same for the label files of one reading."""
    return re.sub(r"[\W_]+", "", re.sub(_WORD, lambda word: "" if split_named(word[0]) else word[0], name)).lower()


def split_of(path: str) -> str | None:
    """From the file's own name, or else from the nearest folder that names one."""
    return split_within(stem(path)) or folder_split(path)


def folder_split(path: str) -> str | None:
    return next(filter(None, map(split_within, reversed(path.split("/")[:-1]))), None)
