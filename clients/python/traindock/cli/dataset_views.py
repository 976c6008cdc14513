"""A dataset on the terminal, for every command that makes or shows one."""

import math
from collections.abc import Sequence

from ..datasets import Dataset
from ..generated import models
from ..generated.models import Changes, DatasetWarning, FileRole, Grouping, Model
from .output import (
    PROGRAM,
    describe_options,
    megabytes,
    notes,
    print_fields,
    print_inbox_command,
    print_json,
    print_offers,
    print_section,
    printable,
)
from .tasks import view_of

_CLASSES_SHOWN = 12
_WARNING_EXAMPLES = 5  # the service gives no more. Fewer are all, as one may stand for a whole folder


def describe_changes(changes: Changes) -> str:
    """Return in one line how a version differs from its parent."""
    counts = {"added": changes.added, "relabelled": changes.relabelled, "removed": changes.removed}
    counts |= {"boxes added": changes.added_boxes, "boxes removed": changes.removed_boxes}
    names, merged = changes.renamed_classes.items(), changes.merged_classes
    classes = {
        "renamed": [f"{old} to {new}" for old, new in names if old not in merged],
        "merged": [f"{old} into {new}" for old, new in names if old in merged],
        "new classes": changes.new_classes,
        "no image left of": changes.dropped_classes,
    }
    parts = [f"{count:,} {what}" for what, count in counts.items() if count]
    parts += [f"{what} {_some(some)}" for what, some in classes.items() if some]
    return "; ".join(parts) or "no image or label"


def _some(names: Sequence[str]) -> str:
    more = len(names) - _CLASSES_SHOWN
    return ", ".join(names[:_CLASSES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def describe_classes(dataset: Dataset | Model) -> str:
    return _some(dataset.classes)


def describe_task(dataset: Dataset | Model) -> str:
    """Return the task's name, and what it means."""
    return f"{dataset.task} ({view_of(dataset.task).about})"


def describe_thresholds(model: Model) -> str | None:
    """Return each class with the probability that it must reach, if the model gives several labels."""
    return _some([f"{name} {at:g}" for name, at in zip(model.classes, model.thresholds or (), strict=False)]) or None


def describe_splits(dataset: models.Dataset) -> str:
    suggested = f"; a model labelled {dataset.model_labelled:,} of the training images" * bool(dataset.model_labelled)
    return ", ".join(f"{count:,} {split}" for split, count in dataset.splits.items()) + suggested


def describe_boxes(dataset: Dataset) -> str | None:
    """Return how many boxes there are to learn from, and how large they are in the usual image."""
    if not (sizes := dataset.box_sizes):
        return None
    side = math.sqrt(sizes.width * sizes.height)
    small, median, large = (round(share * side) for share in (sizes.small, sizes.median, sizes.large))
    return (
        f"{sizes.boxes:,} to train on, up to {sizes.most:,} an image; "
        f"mostly {small} to {large} px, median {median}, in {sizes.width}×{sizes.height} px"
    )


def print_roles(roles: Sequence[FileRole]) -> None:
    """Print how each folder and label file was read."""
    rows = ((one.role.replace("_", " "), f"{one.files:,}", one.where, one.detail) for one in roles)
    print_section(("READ AS", "FILES", "WHERE", "HOW"), rows)


def print_relatives(relatives: Sequence[Grouping]) -> None:
    """Print what showed that images are related."""
    rows = ((one.by, f"{one.groups:,}", f"{one.images:,}", one.example) for one in relatives)
    print_section(("RELATED BY", "GROUPS", "IMAGES", "SUCH AS"), rows)


def print_warnings(dataset: Dataset) -> None:
    print_file_warnings(dataset.warnings)
    if dataset.status == "ready" and any(one.code == "unlabelled" for one in dataset.warnings):
        print_inbox_command("To label the images that have no label, send them to an inbox", dataset)
    print_offers(dataset)


def print_file_warnings(warnings: Sequence[DatasetWarning]) -> None:
    """Print what was skipped or guessed when some files were read."""
    for warning in warnings:
        notes.print(f"Warning ({warning.count:,}): {warning.message}", style="yellow")
        for example in warning.examples:
            notes.print(f"  {printable(example)}")
        if warning.count > len(warning.examples) >= _WARNING_EXAMPLES:
            notes.print(f"  and more: {warning.count:,} in all")


def show_dataset(dataset: Dataset, as_json: bool, latest: Dataset | None = None) -> None:
    if as_json:
        print_json(dataset)
        return
    changes, kept = dataset.changes, None if dataset.parent else dataset.kept_upload()
    print_fields(
        {
            "id": dataset.id,
            "name": dataset.name,
            "version": f"{dataset.version}, from {dataset.parent}" if dataset.parent else None,
            "newer version": f"{latest.id} (v{latest.version})" if latest and latest.id != dataset.id else None,
            "changes": describe_changes(changes) if changes else None,
            "held already": f"{changes.already_there:,} of the files" if changes and changes.already_there else None,
            "status": dataset.status,
            "task": describe_task(dataset) if dataset.status == "ready" else None,
            "layout": dataset.layout,
            "read with": describe_options(dataset.read_with if dataset.parent else dataset.options | dataset.read_with)
            or None,
            "read again from": dataset.read_from,
            "upload": kept and f"{megabytes(kept.size)}, kept until {kept.expires_at.astimezone():%Y-%m-%d %H:%M}",
            "classes": describe_classes(dataset) or None,
            "normal class": dataset.normal_class,
            "images": describe_splits(dataset) or None,
            "boxes": describe_boxes(dataset),
            "error": dataset.error and dataset.error.message,
        }
    )
    if changes:
        changed = changes.added + changes.relabelled + changes.removed
        print_section(("SUCH AS",), ((example,) for example in changes.examples), changed)
    print_roles(dataset.roles)
    print_relatives(dataset.relatives)
    print_warnings(dataset)
    if dataset.box_sizes:
        notes.print(f"To see the boxes on sample photos: {PROGRAM} datasets report {dataset.id} --sheet boxes.png")
