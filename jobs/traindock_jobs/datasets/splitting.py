"""Making a validation split where a dataset has none."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from traindock_core.entities import IngestOptions

from .findings import Findings
from .samples import Picture

_ENOUGH_TO_VALIDATE = 5000


def with_validation(
    pictures: Sequence[Picture], groups: Sequence[Sequence[int]], options: IngestOptions, findings: Findings
) -> list[Picture]:
    """Move a seeded share of each class out of the training split. A group's members move together."""
    splits = {picture.split for picture in pictures}
    if "validation" in splits:
        return list(pictures)
    totals = Counter(picture.label for picture in pictures if picture.split == "train")
    # With no test split, the validation split gives the job's result, and so needs to be larger.
    usual = 0.1 if "test" in splits else 0.2
    fraction = options.validation_fraction or min(usual, _ENOUGH_TO_VALIDATE / totals.total())
    wanted = {label: max(1, round(fraction * total)) for label, total in totals.items()}

    having: defaultdict[str, list[list[int]]] = defaultdict(list)
    for group in groups:
        members = [position for position in group if pictures[position].split == "train"]
        for label in {pictures[position].label for position in members}:
            having[label].append(members)

    moved: set[int] = set()
    taken: Counter[str] = Counter()
    for label in sorted(totals, key=lambda label: (totals[label], label)):  # the rare have the least choice
        candidates = Random(f"{options.split_seed}/{label}").sample(having[label], len(having[label]))
        # First only groups that bring the class nearer its share; failing any, the smallest that can be spared.
        for strict, order in ((True, candidates), (False, sorted(candidates, key=len))):
            for members in order:
                if taken[label] >= (wanted[label] if strict else 1):
                    break
                adds = Counter(pictures[position].label for position in members)
                spared = all(taken[name] + count < totals[name] for name, count in adds.items())
                nearer = adds[label] < 2 * (wanted[label] - taken[label])
                if members[0] not in moved and spared and (nearer or not strict):
                    moved.update(members)
                    taken.update(adds)
        if not taken[label]:
            findings.note("class_not_in_validation", label)
    return [replace(one, split="validation") if at in moved else one for at, one in enumerate(pictures)]
