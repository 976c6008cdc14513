"""Making one class map of what a layout read, whichever layout it was."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from traindock_core.class_names import ClassNames, normalize_name
from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from .ambiguity import Ambiguity
from .findings import Findings
from .inventory import Inventory
from .samples import Picture, Sample, classes_of
from .split_names import split_within

# Colour codes, control characters, zero-width spaces, and the halves of surrogate pairs that JSON can spell.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f\u200b\ufeff\ud800-\udfff]")
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ]+")
_WORKING_LAYOUT = (
    "Put each class's images in a folder named after it, as in cat/1.jpg and dog/2.jpg, or add a labels.csv with the "
    "header file,label and a row such as 1.jpg,cat for each image. If the photos have no labels yet, put them in an "
    "inbox."
)
_WORKING_BOXES = (
    "Give the boxes as COCO, Pascal VOC, YOLO, CVAT or Label Studio does, or add a table with the header "
    "file,label,xmin,ymin,xmax,ymax. To draw boxes, put the photos in an inbox with the task detection."
)
_OTHER_TASK = "If they all show good parts, and a model is to find faulty ones, set `task=anomaly`."
_ALL_GOOD = "If they all show good parts, put them in one folder, and leave any table out with `exclude`."
_NO_FAULT = re.compile(r"-1|\?|all|data|files|images?|imgs?|photos?|unknown|unsorted|unlabell?ed( \w+)?|no ?labels?")


def reconcile(samples: list[Sample], findings: Findings, known: Sequence[str], options: IngestOptions) -> list[Sample]:
    """Return the samples with one spelling for each class. `known` has the classes of a dataset that they join."""
    multi_label = bool(options.multi_label)
    samples = _relabelled(samples, {label: tidy(label) for label in {sample.label for sample in samples}})
    # A held-out split in which no image has a label is one to predict, and not one of negatives.
    with_negatives = {"train", *(one.split for one in samples if one.label)} if multi_label else set()
    for sample in samples:
        if not sample.label and sample.split not in with_negatives:
            findings.note("unlabelled", sample.path)
    samples = [sample for sample in samples if sample.label or sample.split in with_negatives]
    splits = {sample.split for sample in samples}
    if len(splits) == 1 and "train" not in splits and not known:
        findings.note("only_split", splits.pop())
        samples = [replace(sample, split="train") for sample in samples]
    samples = _one_spelling(samples, findings)
    samples = _without_placeholders(samples, findings, known, has_verdicts=options.has_verdicts)
    return _once_each(samples, findings, multi_label)


def require_classes(
    samples: Sequence[Sample | Picture],
    inventory: Inventory,
    findings: Findings,
    options: IngestOptions,
    mismatch: Callable[[], str] = str,
) -> None:
    """Raise `Invalid` unless the task has enough classes to train on. `mismatch` may say why a table was of no use."""
    trained = classes_of(sample for sample in samples if sample.split == "train")
    if len(trained) >= (1 if options.has_verdicts or options.has_boxes else 2):
        return
    if not samples and not inventory.images:
        raise Invalid("no_images", f"There is no image in the dataset.{_why_no_images(inventory)}{findings.summary()}")
    inspection = _ALL_GOOD if options.has_verdicts else _OTHER_TASK
    mend = f"{mismatch()} {_WORKING_LAYOUT} {inspection}{findings.summary()}"
    if not classes_of(samples) and options.has_boxes:
        raise Invalid(
            "no_boxes", f"No readable image has a usable box.{mismatch()} {_WORKING_BOXES}{findings.summary()}"
        )
    if not classes_of(samples):
        raise Invalid("no_labels", f"No image is both labelled and readable.{mend}")
    if not trained:
        raise Invalid("no_training_split", "There are validation and test images, but none to train on.")
    if any(isinstance(sample, Sample) and sample.box for sample in samples):
        mend = " Its boxes were read as crops. To find and count objects, of one class or more, set `task=detection`."
    raise Invalid("too_few_classes", f"Training needs two classes, and the only one is {trained.pop()!r}.{mend}")


def _why_no_images(inventory: Inventory) -> str:
    if inventory.tree.images:
        return " `exclude` matches them all."
    for path in inventory.with_suffix(".csv", ".tsv"):
        if re.search(rb"pixel|(\d+[, ]){64}", inventory.tree.start_of(path), re.IGNORECASE):
            return f" {path} seems to hold pixels as numbers, which are not read. Save each row as an image file."
    return ""


def _relabelled(samples: list[Sample], names: dict[str, str]) -> list[Sample]:
    return [
        one if names.get(one.label, one.label) == one.label else replace(one, label=names[one.label]) for one in samples
    ]


def tidy(label: str) -> str:
    """Return a name as it is stored: without the characters that nobody can see."""
    label = _INVISIBLE.sub("", " ".join(label.split()))
    return unicodedata.normalize(
        "NFC", _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), label)
    ).strip()


def _one_spelling(samples: list[Sample], findings: Findings) -> list[Sample]:
    """`A` and `a` can be two classes, but not if only one of them is ever trained on."""
    trained, spelled = ClassNames({sample.label for sample in samples if sample.split == "train"}), {}
    for label in sorted(classes_of(samples)):
        if len(spellings := trained.like(label)) > 1 and label == spellings[0]:
            findings.note("similar_classes", " and ".join(map(repr, spellings)))
        elif (name := trained.find(label)) and name != label:
            findings.note("merged_classes", f"{label!r} into {name!r}")
            spelled[label] = name
    return _relabelled(samples, spelled)


def _without_placeholders(
    samples: list[Sample], findings: Findings, known: Sequence[str], *, has_verdicts: bool
) -> list[Sample]:
    """A held-out split in which all have one label that is no class, such as `images` or -1, has no labels.

    With verdicts, a fault needs no training image, so only its name tells a placeholder.
    """
    labels: defaultdict[str, set[str]] = defaultdict(set)
    for sample in samples:
        labels[sample.split].add(sample.label)
    if not (known or "train" in labels):
        return samples  # which are refused for that
    classes = ClassNames({*labels.pop("train", ()), *known})
    unlabelled = {split for split, own in labels.items() if len(own) == 1 and not classes.like(*own)}
    if has_verdicts:
        names = {split: normalize_name(*labels[split]) for split in unlabelled}
        unlabelled = {split for split, name in names.items() if _NO_FAULT.fullmatch(name) or split_within(name)}
    for sample in samples:
        if sample.split in unlabelled:
            findings.note("unlabelled", sample.path)
    return [sample for sample in samples if sample.split not in unlabelled]


def _once_each(samples: list[Sample], findings: Findings, multi_label: bool) -> list[Sample]:
    """Return each sample once. Raise `Ambiguity` if an image is given two spellings that are both classes."""
    first: dict[object, Sample] = {}
    spelling = cache(normalize_name)
    kept: dict[object, Sample] = {}
    for sample in samples:
        earlier = first.setdefault((sample.path, multi_label and spelling(sample.label)), sample)
        if earlier.label != sample.label and earlier.origin != sample.origin and not (earlier.box or sample.box):
            both = f"{earlier.label!r} ({earlier.origin}) and {sample.label!r} ({sample.origin})"
            raise Ambiguity("bad_label_file", f"{sample.path} is labelled {both}. Spell them alike.", is_open=True)
        is_repeat = kept.setdefault((sample.path, sample.box, sample.label, sample.split), sample) is not sample
        if is_repeat and sample.label:
            findings.note("listed_twice", f"{sample.path} ({sample.origin})")
    return list(kept.values())
