"""Take pictures' true labels from their folders, and say how many of them a model gets right."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from .contact_sheet import Tile
from .tasks import view_of

_ENOUGH_PICTURES = 10  # as for a job's score
_CLASSES_NAMED = 20


def folder_labels(found: Mapping[Path, Sequence[Path]], classes: Collection[str]) -> dict[Path, str]:
    """Return the label of each picture that has one. `found` has the pictures of each path that was given.

    A folder that is named as a class labels all that is in it. The folders beside it, and those as deep under the same
    given path, are classes too, though the model may lack them.
    """
    exact, loose = set(classes), {normalize_name(name): name for name in classes}

    def class_of(folder: Path) -> str | None:
        return folder.name if folder.name in exact else loose.get(normalize_name(folder.name))

    def places(given: Path, folder: Path) -> set[object]:
        return {folder.parent, (given, len(folder.parts))}

    around = {(given, file): _folders_around(file, given) for given, files in found.items() for file in files}
    class_places: set[object] = set()
    for (given, _), folders in around.items():
        if nearest := next(filter(class_of, folders), None):
            class_places |= places(given, nearest)
    return {
        file: class_of(folder) or folder.name
        for (given, file), folders in around.items()
        if (folder := next((one for one in folders if places(given, one) & class_places), None))
    }


def describe_tally(tiles: Sequence[Tile], classes: Collection[str]) -> Iterator[str]:
    """Yield the score on the labelled pictures that the model did not train on, and then what qualifies it."""
    if not (labelled := [one for one in tiles if one.label]):
        return
    scored = [one for one in labelled if not one.predictions.seen]
    seen = len(labelled) - len(scored)
    if len(scored) < _ENOUGH_PICTURES and seen >= len(scored):
        yield (
            f"No score: the model trained on {seen:,} of the {len(labelled):,} labelled pictures, or on their copies. "
            "Try it on new pictures."
        )
        return
    right = f"{sum(not one.is_wrong for one in scored):,} of {len(scored):,} labelled pictures"
    view = view_of(scored[0].predictions.task)
    yield f"{right} {view.tally}"
    yield from view.describe_errors(
        [str(one.label) for one in scored], [str(one.label) for one in scored if one.is_wrong]
    )
    own = set(classes)
    if lacking := Counter(one.label for one in scored if one.label not in own):
        names = ", ".join(f"{name!r} ({count:,})" for name, count in lacking.most_common(_CLASSES_NAMED))
        more = ", …" * (len(lacking) > _CLASSES_NAMED)
        yield f"{lacking.total():,} of those count as wrong, as the model lacks their class: {names}{more}."
    if seen:
        yield f"{seen:,} more are left out, as the model trained on them or on their copies."
    if any(one.predictions.seen is None for one in scored):
        yield "It is not known what the model trained on. Any of those pictures that are here flatter the score."
    if unlabelled := len(tiles) - len(labelled):
        yield f"{unlabelled:,} more are in no class's folder, and are not counted."


def _folders_around(file: Path, given: Path) -> list[Path]:
    """Return a file's folders from its own up to the given one."""
    depth = max(1, len(file.relative_to(given).parts))
    return list(Path(os.path.abspath(file)).parents[:depth])  # noqa: PTH100, as resolving a link would change its folder


def normalize_name(name: str) -> str:
    """Return what all spellings of a class's name have in common. A test holds this to the service's rule."""
    words = unicodedata.normalize("NFKC", name).replace("_", " ").split()
    text = re.sub(r"(?<=\w)-(?=\w)", " ", "".join(filter(str.isprintable, " ".join(words))).strip()).casefold()
    return re.sub(r"^(-?)0*((?!0)\d+|0)(\.0+)?$", r"\1\2", text)
