"""Notice that images have several labels, and apply what follows from that to a whole dataset."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from traindock_core.errors import Invalid

from .findings import Findings
from .refusal import Refusal, SuggestedOptions
from .samples import Picture, Sample, classes_of

_MOST_MARKS = 200_000_000  # images times classes, as training holds a byte for each pair
_PLACEHOLDERS = ("nan", "none", "null", "na", "n/a", "-")


class SeveralLabels(Refusal):
    """An image has several labels where one was expected. If that is plainly meant, the dataset is read again."""

    def __init__(
        self, cause: str, leads: Iterable[SuggestedOptions] = (), *, is_unambiguous: bool = False, only: bool = True
    ) -> None:
        message = f"{cause} If an image may have several labels, set `multi_label` to true."
        super().__init__("multi_label", message, [{"multi_label": True}, *leads], only=only)
        self.is_unambiguous = is_unambiguous


def conflict(earlier: Sample, later: Sample, *, is_unambiguous: bool = False) -> SeveralLabels:
    """Return the refusal of two samples that give one image different labels. Of two files, one may be meant."""
    both = f"{earlier.label!r} ({earlier.origin}) and {later.label!r} ({later.origin})"
    cause = f"{later.path} has more than one label: {both}."
    return SeveralLabels(cause, is_unambiguous=is_unambiguous, only=earlier.listed_in == later.listed_in)


def merge_folder_copies(pictures: Sequence[Picture]) -> list[Picture]:
    """Make one image of the files in one split's class folders that have the same bytes. It has the first name."""
    merged: dict[object, Picture] = {}
    for at, picture in enumerate(sorted(pictures, key=lambda one: one.name)):
        key = (picture.sha256, picture.split) if picture.is_labelled_by_path else at
        first = merged.get(key, picture)
        merged[key] = replace(first, labels=tuple(sorted({*first.labels, *picture.labels})))
    return list(merged.values())


def check_multi_label(pictures: Sequence[Picture], findings: Findings) -> None:
    """Raise `Invalid` if a dataset with several labels is too large to train on, and warn of signs of a misreading."""
    if len(pictures) * (classes := len(classes_of(pictures))) > _MOST_MARKS:
        size = f"It has {len(pictures):,} images and {classes:,} classes"
        raise Invalid("limit_exceeded", f"{size}. With several labels, their product may be up to {_MOST_MARKS:,}.")
    counts = Counter(label for picture in pictures for label in picture.labels)
    with_others = {label for picture in pictures if len(picture.labels) > 1 for label in picture.labels}
    if not with_others:
        findings.note("one_label_each", f"the most common is {counts.most_common(1)[0][0]!r}")
    for label, count in sorted(counts.items()):
        if count == len(pictures):
            findings.note("label_on_every_image", label)
        if label.lower() in _PLACEHOLDERS and label not in with_others:
            findings.note("placeholder_label", label)
