"""Recognize the layouts of inspection: MVTec AD's folders, and photos of good parts that have no labels."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from traindock_core.class_names import normalize_name
from traindock_core.entities import IngestOptions
from traindock_core.normal_classes import is_named_faulty, is_named_good
from traindock_core.path_patterns import literal
from traindock_core.tasks import ANOMALY, GOOD

from ..ambiguity import Ambiguity
from ..inventory import Inventory
from ..readers.reading import Reading
from ..samples import Sample, classes_of
from ..split_names import split_named
from .file_names import has_unread_labels
from .label_files import find_label_files

_MOST_PROPOSED = 5


def with_detected_task(inventory: Inventory, options: IngestOptions) -> IngestOptions:
    """Return the options with the task anomaly if the folders are MVTec AD's. Refuse several kinds of part."""
    is_open = not (options.task or options.multi_label) and options.layout in (None, "folders")
    if options.label_pattern or not (is_open or options.has_verdicts):
        return options
    trained = _trained_classes(inventory.images)
    roots = sorted(root for root, classes in trained.items() if len(classes) == 1 and is_named_good(*classes))
    if not roots or len(roots) < len(trained) or find_label_files(Reading(inventory, options)):
        return options
    if len(roots) > 1 and (options.has_verdicts or not options.layout):
        raise Ambiguity(
            "ambiguous_layout",
            f"{len(roots)} folders, such as {roots[0]}/ and {roots[1]}/, each hold the good photos of another kind of "
            "part. Make a dataset of each kind, and leave the others out with `exclude`.",
            [{"exclude": ",".join(literal(one) for one in roots if one != kept)} for kept in roots[:_MOST_PROPOSED]],
        )
    beside = {
        split_named(path.removeprefix(roots[0]).lstrip("/").partition("/")[0])
        for path in inventory.images
        if path.startswith(roots[0])
    }
    return replace(options, task=ANOMALY.name) if len(roots) == 1 and beside & {"validation", "test"} else options


def _trained_classes(images: Sequence[str]) -> dict[str, set[str]]:
    """Return the class folders in each `train/`, by the folder that holds it. A loose image counts as the class ""."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for parts in (folder.split("/") for folder in set(map(posixpath.dirname, images))):
        if splits := [at for at, name in enumerate(parts) if split_named(name) == "train"]:
            found["/".join(parts[: splits[-1]])].add("/".join(parts[splits[-1] + 1 :]).partition("/")[0])
    return found


def with_good_photos(samples: list[Sample], reading: Reading) -> list[Sample]:
    """Return the samples with the training photos as good, if those lie in one folder whose name is no label."""
    photos = {path for path in reading.images if reading.finder.split_of(path) in (None, "train")}
    labels = classes_of(one for one in samples if one.path in photos)
    held_out = [one for one in samples if one.path not in photos]
    if len(set(map(posixpath.dirname, photos))) != 1 or len(labels) > 1 or photos & reading.roles.keys():
        return samples
    stated = normalize_name(reading.options.normal_class or "")
    if any(held_out or is_named_good(one) or is_named_faulty(one) or normalize_name(one) == stated for one in labels):
        return samples
    if not reading.options.layout and has_unread_labels(reading):
        return []  # the table may say that some are faulty
    return [*(Sample(path, GOOD, reading.finder.split_of(path) or "") for path in sorted(photos)), *held_out]
