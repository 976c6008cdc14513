"""Give ids to the classes of manifests and models. Formats 2 and 3 stored a history of renames instead.

That history does not say which version made a class. So a name counts as the first version's until a rename frees it,
and then as that rename's. All versions and models of a line thus come to the same ids, each from its own history.
"""

from ..entities.class_ids import FIRST_VERSION, ClassIds, new_class_id
from .steps import Document, Steps


def _give_ids(document: Document) -> None:
    # By the id of each version, oldest first: old name -> new name. A class that others joined is listed as itself.
    history: dict[str, dict[str, str]] = document.pop("renames", {})
    renamed: dict[str, tuple[str, ...]] = {}
    freed_in: dict[str, str] = {}

    def ids_of(name: str) -> tuple[str, ...]:
        return renamed.get(name) or (new_class_id(freed_in.get(name, FIRST_VERSION), name),)

    for version, names in history.items():
        after = ClassIds({old: ids_of(old) for old in names}).in_next_version(version, set(names.values()), names)
        renamed = {name: ids for name, ids in renamed.items() if name not in names} | after.by_name
        freed_in |= dict.fromkeys(names, version)
    by_name = {name: ids_of(name) for name in document["classes"]}
    document["class_ids"] = {"by_name": by_name, "renamed_in": max(history, default="")}


STEPS: Steps = {"manifest.json": _give_ids, "model": _give_ids}
