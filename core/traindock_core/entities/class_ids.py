"""Define the ids that classes keep through a line of versions, whatever they are called."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

FIRST_VERSION = "first"


def new_class_id(version: str, name: str) -> str:
    """Return the id of a class that a version makes. It is unique in that version's line."""
    return f"{version}/{name}"


@dataclass(frozen=True)
class ClassIds:
    """The ids of a version's classes. A model keeps those of the version that it trained on."""

    by_name: dict[str, tuple[str, ...]] = field(default_factory=dict)  # its own id, then those merged into it
    renamed_in: str = ""  # the id of the last version that renamed any

    def in_next_version(self, version: str, classes: Iterable[str], new_names: Mapping[str, str]) -> "ClassIds":
        """Return the ids of the classes of a version that gives some of these classes new names.

        A merged class keeps the id of the part that had its name. If no part did, it gets a new id.
        """
        parts, by_name = defaultdict(list), {}
        for old in self.by_name:
            parts[new_names.get(old, old)].append(old)
        for name in sorted(classes):
            ids = [id for old in sorted(parts[name], key=lambda old: old != name) for id in self.by_name[old]]
            keeps_id = len(parts[name]) == 1 or name in parts[name]
            by_name[name] = tuple(ids) if keeps_id else (new_class_id(version, name), *ids)
        return ClassIds(by_name, version if new_names else self.renamed_in)

    def first_names(self) -> set[tuple[str, str]]:
        """Return each name that a class, or one that was merged into it, was made with, and its name now."""
        return {(id.partition("/")[2], name) for name, ids in self.by_name.items() for id in ids}

    def names_in(self, other: "ClassIds", classes: Iterable[str]) -> list[str]:
        """Return what some of these classes are called in another version of the line. Merged ones get one name.

        A class that the other version lacks keeps its name, with a mark if another of these has that name there.
        """
        names = {id: name for name, ids in other.by_name.items() for id in ids}
        found = {name: names[ids[0]] for name, ids in self.by_name.items() if ids[0] in names}
        taken = set(found.values())
        return [found.get(name) or (f"{name} (another class)" if name in taken else name) for name in classes]
