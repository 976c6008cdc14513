"""Tell whether the images' names give their classes, plainly as `cat.12.jpg` does, or by some pattern."""

import posixpath
import re
from collections import Counter

from traindock_core.path_patterns import PathPattern

from ..readers.reading import TABLES, Reading
from ..samples import Sample
from ..split_names import split_within
from ..tree import stem

_WORDS_THEN_NUMBER = re.compile(r"([^\W\d_]+(?:[ _-][^\W\d_]+)*)[ ._-]*\(?\d+\)?")
# Cameras, scanners and scripts start names with these.
_NO_CLASS = re.compile(
    r"(.*[ _-])?(img|image|im|pic|picture|photo|foto|frame|scan|shot|screenshot|capture|sample|file|page|untitled|copy"
    r"|aug|dsc[fn]?|pxl|mvimg|vid|dji|gopr|p|cimg|imgp|sam|win|download|images|data|patient|subject|case|id)",
    re.IGNORECASE,
)
_PATTERNS = ("{label}_*", "{label}-*", "{label}.*.*", "{label} *", "{label}_*_*", "*_{label}.*", "*-{label}.*")


def by_plain_names(reading: Reading) -> list[Sample]:
    """Return a sample for each image, if every training image's name is its class and then a number."""
    if not reading.options.layout and has_unread_labels(reading):
        return []
    labels = {path: _plain_label(path) for path in reading.images}
    is_trained = {path: _folder_split(path) in (None, "train") for path in labels}
    counts = Counter(label for path, label in labels.items() if is_trained[path])
    if "" in counts or len(counts) < 2 or min(counts.values()) < 2:
        return []
    split_of = reading.finder.split_of
    samples = [Sample(path, label, split_of(path) or "") for path, label in labels.items() if label in counts]
    reading.findings.note("labels_from_names", f"{samples[0].path} is {samples[0].label!r}")
    return samples


def likely_patterns(reading: Reading) -> list[str]:
    """Return the patterns that find a few classes in the names of most training images, or in their folders'."""
    paths = [path for path in reading.images if _folder_split(path) in (None, "train")]
    paths = paths[:: max(1, len(paths) // 5000)]
    likely = []
    for text in _PATTERNS:
        pattern = PathPattern(text, with_fields=True)
        counts = Counter(found["label"] for path in paths if (found := pattern.fields(path)))
        is_worded = not any(split_within(label) or _NO_CLASS.fullmatch(label) for label in counts)
        are_counters = text.startswith("*") and all(map(str.isdecimal, counts))
        if 10 * counts.total() >= 9 * len(paths) and 2 <= len(counts) <= len(paths) / 3:
            likely += [text] * (is_worded and not are_counters)
    return [*likely, "{label}_{split}/*", "{split}_{label}/*"]


def has_unread_labels(reading: Reading) -> bool:
    """Return whether a table lies unused. Its names may fail to match, and then a guess would hide that."""
    paths = reading.unused_files(*TABLES, ".xml", ".mat")
    return any("submission" not in path.lower() and not split_within(stem(path)) for path in paths)


def _plain_label(path: str) -> str:
    match = _WORDS_THEN_NUMBER.fullmatch(stem(path))
    is_class = match and len(match[1].encode()) > 1 and not (_NO_CLASS.fullmatch(match[1]) or split_within(match[1]))
    return match[1] if match and is_class else ""


def _folder_split(path: str) -> str | None:
    return split_within(posixpath.basename(posixpath.dirname(path)))
