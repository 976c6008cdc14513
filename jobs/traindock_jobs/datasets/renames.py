"""Follow a class's name from one version of a dataset to another."""

from collections import defaultdict
from collections.abc import Sequence

from traindock_core.entities.datasets import Renames


def former_names(renames: Renames) -> dict[str, str]:
    """Return each name that a class once had, with the class's name now."""
    former: dict[str, str] = {}
    for names in renames.values():
        former = {old: names.get(new, new) for old, new in former.items()}
        former |= {old: new for old, new in names.items() if old != new}
    return {old: new for old, new in former.items() if old != new}


def translate(classes: Sequence[str], source: Renames, target: Renames) -> list[str]:
    """Return what the classes of one version are called in another, which may be earlier or on another branch."""
    steps = [_undone(names) for version, names in reversed(source.items()) if version not in target]
    steps += [names for version, names in target.items() if version not in source]
    for step in steps:
        classes = [step.get(name, name) for name in classes]
    return list(classes)


def _undone(names: dict[str, str]) -> dict[str, str]:
    """Return the reverse of a rename. A merged class is only that one of its parts whose name it has kept."""
    parts = defaultdict(list)
    for old, new in names.items():
        parts[new].append(old)
    return {new: new if new in old else " + ".join(old) for new, old in parts.items()}
