"""From a tree of files to the stored form and its report."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from traindock_core.entities import REPORT, IngestOptions
from traindock_core.errors import Invalid

from .duplicates import same_pictures
from .findings import LOSSES
from .inspecting import inspect_all
from .labels import reconcile, tidy
from .layouts import read_labels
from .limits import past_limit
from .report import make_report
from .samples import Picture
from .splitting import with_validation
from .stored import Manifest, write_dataset
from .tree import Tree


def ingest(tree: Tree, options: IngestOptions, folder: Path) -> tuple[str, Manifest]:
    """The layout that was read, and the manifest."""
    findings = tree.findings
    layout, pictures, classes = _labelled_pictures(tree, options)
    # By content, so that the same images give the same dataset whatever their names, order and layout.
    pictures.sort(key=lambda picture: (picture.label, picture.sha256, picture.split, picture.name))

    groups = same_pictures(pictures)
    same = [group for group in groups.members() if len(group) > 1]
    groups.join_equal(picture.photo for picture in pictures)
    pictures = with_validation(pictures, groups.members(), options, findings)
    if not any(picture.split == "validation" for picture in pictures):
        raise Invalid(
            "too_few_images",
            "No class has two distinct pictures, or crops of two photos, so none is left to validate on. Add images."
            + findings.summary(),
        )
    (folder / REPORT).write_bytes(msgspec.json.encode(make_report(layout, pictures, classes, same, tree)))
    return layout, write_dataset(pictures, classes, lambda picture: tree.read_at(picture.place), folder)


def _labelled_pictures(tree: Tree, options: IngestOptions) -> tuple[str, list[Picture], list[str]]:
    findings = tree.findings
    layout, samples, declared = read_labels(tree, options)
    samples = reconcile(samples, findings)
    named = {sample.label for sample in samples}
    if len(named) > tree.settings.max_classes:
        raise past_limit(tree.settings, "max_classes", f"The dataset has {len(named):,} classes")
    pictures = inspect_all(samples, tree, options.box_frame)
    if options.strict and (losses := findings.summary(LOSSES)):
        raise Invalid("strict_refusal", f"`strict` is set, and without it some data would be lost:{losses}")
    classes = sorted({picture.label for picture in pictures})
    trained = sorted({picture.label for picture in pictures if picture.split == "train"})
    _require_two_classes(tree, pictures, trained)
    for label in sorted({*map(tidy, declared), *named} - {*classes}):
        findings.note("empty_class", label)
    for label in sorted({*classes} - {*trained}):
        findings.note("class_not_in_train", label)
    return layout, pictures, classes


def _require_two_classes(tree: Tree, pictures: Sequence[Picture], trained: Sequence[str]) -> None:
    mend = f"Put each class's images in a folder named after it, or add a label file.{tree.findings.summary()}"
    if not pictures and not tree.images:
        raise Invalid("no_images", f"There is no image in the dataset.{tree.findings.summary()}")
    if not pictures:
        raise Invalid("no_labels", f"No image is both labelled and readable. {mend}")
    if not trained:
        raise Invalid("no_training_split", "There are validation and test images, but none to train on.")
    if len(trained) == 1:
        raise Invalid("too_few_classes", f"Training needs two classes, and the only one is {trained[0]!r}. {mend}")
