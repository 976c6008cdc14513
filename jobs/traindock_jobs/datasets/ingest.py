"""From a tree of files to the stored form and its report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from traindock_core.entities import REPORT, FileRole, IngestOptions
from traindock_core.entities.dataset_report import DatasetReport
from traindock_core.errors import Invalid
from traindock_core.preprocessing import PixelRange

from .duplicates import same_pictures
from .findings import LOSSES, Findings
from .inspecting import inspect_all
from .inventory import Inventory, matching_globs
from .labels import require_two_classes, tidy
from .layouts import Labelled, read_labels
from .limits import past_limit
from .parquet import unpack_parquet
from .report import make_report
from .roles import Role, set_aside, summarise
from .samples import Picture
from .splitting import with_validation
from .stored import Manifest, write_dataset
from .suggestions import with_suggestions
from .tree import Tree


def ingest(tree: Tree, options: IngestOptions, folder: Path) -> tuple[DatasetReport, Manifest]:
    """Write the stored dataset and its report into the folder, and return the report and the manifest."""
    findings = tree.findings
    unpack_parquet(tree, options)
    inventory = Inventory(tree, options.exclude)
    _note_unmatched_globs(tree, options)
    try:
        labelled = read_labels(inventory, options, findings)
    except Invalid as error:
        raise with_suggestions(error, inventory, options) from None
    pictures, pixel_range = _decoded(labelled, inventory, options)
    classes = _classes(labelled, pictures, findings)
    # By content, so that the same images give the same dataset whatever their names, order and layout.
    pictures.sort(key=lambda picture: (picture.label, picture.sha256, picture.split, picture.name))

    groups = same_pictures(pictures)
    same = [group for group in groups.members() if len(group) > 1]
    groups.join_equal(picture.photo for picture in pictures)
    groups.join_equal(picture.group or None for picture in pictures)
    roles = _roles(labelled, pictures)
    pictures = with_validation(pictures, groups.members(), options, findings)
    if not any(picture.split == "validation" for picture in pictures):
        raise Invalid(
            "too_few_images",
            "No class has two distinct pictures, crops of two photos or two groups, so none is left to validate on. "
            f"Add images.{findings.summary()}",
        )
    report = replace(make_report(labelled.layout, pictures, classes, same, tree), roles=roles, pixel_range=pixel_range)
    (folder / REPORT).write_bytes(msgspec.json.encode(report))
    return report, write_dataset(pictures, classes, lambda picture: tree.read_at(picture.place), folder, pixel_range)


def _note_unmatched_globs(tree: Tree, options: IngestOptions) -> None:
    for glob in filter(str.strip, (options.exclude or "").split(",")):
        if not next(matching_globs(tree, glob), None):
            tree.findings.note("unmatched_glob", glob.strip())


def _decoded(
    labelled: Labelled, inventory: Inventory, options: IngestOptions
) -> tuple[list[Picture], PixelRange | None]:
    tree = inventory.tree
    if (count := len({sample.label for sample in labelled.samples})) > tree.settings.max_classes:
        raise past_limit(tree.settings, "max_classes", f"The dataset has {count:,} classes")
    pictures, pixel_range = inspect_all(labelled.samples, tree, options)
    if options.strict and (losses := tree.findings.summary(LOSSES)):
        raise Invalid("strict_refusal", f"`strict` is set, and without it some data would be lost:{losses}")
    require_two_classes(pictures, inventory, tree.findings)
    return pictures, pixel_range


def _classes(labelled: Labelled, pictures: Sequence[Picture], findings: Findings) -> list[str]:
    classes = {picture.label for picture in pictures}
    for label in sorted({*map(tidy, labelled.declared), *(sample.label for sample in labelled.samples)} - classes):
        findings.note("empty_class", label)
    for label in sorted(classes - {picture.label for picture in pictures if picture.split == "train"}):
        findings.note("class_not_in_train", label)
    return sorted(classes)


def _roles(labelled: Labelled, pictures: Sequence[Picture]) -> tuple[FileRole, ...]:
    used = {picture.photo or picture.name for picture in pictures}
    by_path = "their folders" if labelled.layout != "file_names" else "their paths"
    images: dict[str, Role] = {}
    known: dict[Role, Role] = {}
    for sample in labelled.samples:
        source = "the label files" if sample.origin else by_path
        role = ("images", f"{sample.split}, labelled by {source}") if sample.path in used else set_aside("unusable")
        images[sample.path] = known.setdefault(role, role)
    return summarise(labelled.roles | images)
