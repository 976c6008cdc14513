"""Make a new version of a dataset from its parent and a change. It stores only the images that no version holds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from traindock_core.entities import REPORT, Change, Changes, Dataset, IngestOptions, StoredFile
from traindock_core.entities.dataset_report import DatasetReport
from traindock_core.errors import Invalid

from ..findings import Findings
from ..ingest import require_class_limit, stored_order
from ..report import make_report
from ..samples import Picture, classes_of
from ..several_labels import SeveralLabels, check_multi_label
from ..splitting import related_pictures, validation_fraction, with_validation
from ..stored import Manifest
from ..tree import Tree
from ..writing import write_dataset
from .additions import Additions, fill_in_known_images, read_additions
from .draft import Draft
from .holdings import Holdings
from .label_table import labels_in, read_label_table


def make_version(
    dataset: Dataset, change: Change, holdings: Holdings, tree: Tree, folder: Path
) -> tuple[DatasetReport, Manifest, Changes, list[StoredFile]]:
    """Write the version's own files into the folder. Also return the files that it shares with other versions.

    `tree` has the files to add, if there are any.
    """
    findings, parent = tree.findings, holdings.parent.contents
    fill_in_known_images(tree, holdings)
    draft = Draft(holdings.pictures(), holdings.manifest.renames, findings)
    stated = change.options.get("multi_label")
    multi_label, classes = (
        parent.multi_label if stated is None else stated,
        {*parent.classes, *change.rename_classes.values()},
    )
    labels, column = _as_lists(change.labels, classes, multi_label), None
    if change.labels_table is not None:
        from_table, column = read_label_table(
            change.labels_table, [*draft.names, *tree.images], tree, classes, multi_label=multi_label
        )
        labels = from_table | labels
    draft.remove(change.remove)
    added = Additions(pixel_range=parent.pixel_range)
    if dataset.upload or change.files:
        added = read_additions(tree, parent, dataset.options, change.options, labels, multi_label=multi_label)
        draft.add(added.pictures, holdings.split_of, multi_label=multi_label)
    draft.rename_classes(change.rename_classes, dataset.id)
    draft.relabel({name: given for name, given in labels.items() if name not in added.labelled_by_request})

    entries = sorted(draft.entries, key=lambda entry: stored_order(entry.picture))
    pictures = [entry.picture for entry in entries]
    _require_two_classes(pictures, tree)
    if multi_label:
        check_multi_label(pictures, findings)
    elif odd := next((picture for picture in pictures if len(picture.labels) != 1), None):
        cause = f"{odd.name} would have {len(odd.labels)} labels, in a version with one label an image."
        raise SeveralLabels(f"{cause} Relabel or remove each such image.")
    same, groups = related_pictures(pictures)
    movable = {at for at, entry in enumerate(entries) if not entry.has_split}
    _follow_related(pictures, groups.members(), movable)
    options = replace(dataset.options, **change.options)
    fraction = change.options.get("validation_fraction") or _share_to_validate(pictures, parent.splits, options)
    movable = set() if added.gives_validation else movable
    pictures = with_validation(pictures, groups, movable, fraction, options.split_seed, findings)
    _require_validation(pictures, findings)

    changes = draft.changes()
    if column is not None and not (changes.relabelled or changes.added):
        findings.note("no_new_labels", f"its labels were read from the column {column!r}")
    report = make_report(parent.layout or "folders", pictures, same, tree)
    report = replace(report, roles=added.roles, pixel_range=added.pixel_range)
    (folder / REPORT).write_bytes(msgspec.json.encode(report))
    locations, shared = holdings.share({picture.sha256 for picture in pictures}, folder)
    manifest = write_dataset(
        pictures,
        lambda one: tree.read_at(one.place),
        folder,
        pixel_range=added.pixel_range,
        shared=locations,
        renames=draft.renames,
        multi_label=multi_label,
    )
    return report, manifest, changes, shared


def _as_lists(labels: Mapping[str, str | list[str]], classes: set[str], multi_label: bool) -> dict[str, list[str]]:
    return {
        name: labels_in(given, classes, f"`labels` gives {name}", multi_label=multi_label)
        if isinstance(given, str)
        else given
        for name, given in labels.items()
    }


def _follow_related(pictures: list[Picture], groups: Sequence[Sequence[int]], movable: set[int]) -> None:
    """Give a new image the split of an image that it must stay with, such as its copy. It is then not movable."""
    for members in groups:
        if (leader := next((at for at in members if at not in movable), None)) is not None:
            for at in movable.intersection(members):
                pictures[at] = replace(pictures[at], split=pictures[leader].split)
                movable.remove(at)


def _share_to_validate(pictures: Sequence[Picture], before: dict[str, int], options: IngestOptions) -> float:
    """Return no more than the parent's share, or a small given split would take all the new images."""
    return min(validation_fraction(pictures, options), before["validation"] / (before["train"] + before["validation"]))


def _require_two_classes(pictures: Sequence[Picture], tree: Tree) -> None:
    require_class_limit(len(classes_of(pictures)), tree)
    if len(trained := classes_of(picture for picture in pictures if picture.split == "train")) < 2:
        left = f"only {trained.pop()!r}" if trained else "none"
        raise Invalid("too_few_classes", f"Training needs two classes, and this change would leave {left}.")


def _require_validation(pictures: Sequence[Picture], findings: Findings) -> None:
    if not any(picture.split == "validation" for picture in pictures):
        raise Invalid("too_few_images", f"This change would leave no image to validate on.{findings.summary()}")
