"""The many names of three splits."""

import re

from ..tree import stem

_WORDS = {
    **dict.fromkeys(("train", "training", "trainval", "trn", "trainset"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "validate", "dev", "eval", "valset"), "validation"),
    **dict.fromkeys(("test", "testing", "tst", "testset", "t10k"), "test"),
}


def split_named(name: str) -> str | None:
    """For a name that is a split's and nothing more."""
    return _WORDS.get(name.strip().lower())


def split_within(name: str) -> str | None:
    """Also for `seg_train`, `Test Set`, `val2017` and `trainLabels`, but not `train_test_split`."""
    words = re.findall(r"t10k|[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    splits = {split for word in words if (split := split_named(word))}
    return splits.pop() if len(splits) == 1 else None


def split_of(path: str) -> str | None:
    """From the file's own name, or else from the nearest folder that names one."""
    return split_within(stem(path)) or folder_split(path)


def folder_split(path: str) -> str | None:
    return next(filter(None, map(split_within, reversed(path.split("/")[:-1]))), None)
