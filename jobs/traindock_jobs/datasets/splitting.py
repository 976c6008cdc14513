"""Make a validation split where a dataset has none.

The choice follows from each image's checksum, so it changes little when a few images are added or relabelled.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from .findings import Findings
from .relatives import Relatives
from .samples import Picture

_ENOUGH_TO_VALIDATE = 5000


def validation_fraction(pictures: Sequence[Picture], options: IngestOptions) -> float:
    """Return the share of each class to validate on."""
    splits = Counter(picture.split for picture in pictures)
    # With no test split, the validation split gives the job's result, and so needs to be larger.
    usual = 0.1 if splits["test"] else 0.2
    return options.validation_fraction or min(usual, _ENOUGH_TO_VALIDATE / max(1, len(pictures) - splits["test"]))


def with_validation(
    pictures: Sequence[Picture], relatives: Relatives, movable: set[int], fraction: float, seed: int, findings: Findings
) -> list[Picture]:
    """Move training images to validation until each class has its share there. A group's members move together.

    Only the `movable` positions are considered. Images with no label count as one more class.
    """
    totals = _count_labels(picture for picture in pictures if picture.split != "test")
    wanted = {label: max(1, round(fraction * total)) for label, total in totals.items()}
    taken = _count_labels(picture for picture in pictures if picture.split == "validation")
    relatives.join_faintly_alike(movable)

    def rank(members: list[int]) -> bytes:
        name = min(pictures[at].group.encode(errors="replace") or pictures[at].sha256 for at in members)
        return hashlib.sha256(b"%d/%b" % (seed, name)).digest()

    having: defaultdict[str, list[list[int]]] = defaultdict(list)
    free = (members for group in relatives.groups.members() if (members := [at for at in group if at in movable]))
    for members in sorted(free, key=rank):
        for label in _count_labels(pictures[position] for position in members):
            having[label].append(members)

    moved: set[int] = set()
    settled: set[str] = set()  # rarer labels, whose few images a common one must not take too many of
    overlap = any(len(picture.labels) > 1 for picture in pictures)
    for label in sorted(totals, key=lambda label: (totals[label], label)):  # the rare have the least choice
        # First only groups that bring the class nearer its share; failing any, the smallest that can be spared.
        for strict, order in ((True, having[label]), (False, sorted(having[label], key=len))):
            for members in order:
                if taken[label] >= (wanted[label] if strict else 1):
                    break
                adds = _count_labels(pictures[position] for position in members)
                spared = all(taken[name] + count < totals[name] for name, count in adds.items())
                nearer = adds[label] < 2 * (wanted[label] - taken[label])
                fair = all(taken[name] + adds[name] <= wanted[name] for name in adds if name in settled)
                if members[0] not in moved and spared and ((nearer and fair) or not strict):
                    moved.update(members)
                    taken.update(adds)
        if overlap:
            settled.add(label)
        if label and not taken[label]:
            findings.note("class_not_in_validation", label)
    if not taken:
        raise _nothing_to_validate_on(relatives, findings)
    return [replace(one, split="validation") if at in moved else one for at, one in enumerate(pictures)]


def _nothing_to_validate_on(relatives: Relatives, findings: Findings) -> Invalid:
    groups = [one for one in relatives.used if one.by in ("given groups", "file names")]
    if not groups:
        cause = "No class has two distinct pictures, or crops of two photos, so none is left to validate on."
        return Invalid("too_few_images", f"{cause} Add images.{findings.summary()}")
    return Invalid(
        "too_few_images",
        f"No class has images of two groups, such as two clips or two patients, so none is left to validate on. By "
        f"the {groups[0].by}, {groups[0].example} are of one group. Add another group of each class. If the images "
        "are unrelated, set `find_relatives` to false, and give no `group_column`.",
    )


def _count_labels(pictures: Iterable[Picture]) -> Counter[str]:
    return Counter(label for picture in pictures for label in picture.labels or ("",))
