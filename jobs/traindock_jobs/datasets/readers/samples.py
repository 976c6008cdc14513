"""Turn the annotations of any label format into samples."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from traindock_core.class_names import normalize_name
from traindock_core.entities import IngestOptions
from traindock_core.entities.ingest_options import LABEL_SEPARATORS

from ..findings import Findings
from ..labels import tidy
from ..roles import set_aside
from ..samples import Sample
from .annotations import UNASSIGNED, Annotation, LabelFile
from .cells import list_items, pieces
from .reading import Reading

LabelsOf = Callable[[Annotation], Sequence[str]]
Opinions = dict[tuple[str, str], set[str]]  # (label file, annotator) -> the labels that it gives an image

_OF_A_BOX = ("crowd_box", "unreadable_annotation")  # these reasons skip one annotation, and others its whole image


@dataclass
class Located:
    """Annotations by the image that they mean."""

    by_image: defaultdict[str, list[Annotation]] = field(default_factory=lambda: defaultdict(list))
    missing: list[Annotation] = field(default_factory=list)

    def __iter__(self) -> Iterator[Annotation]:
        return (one for annotations in (*self.by_image.values(), self.missing) for one in annotations)


def locate(files: Iterable[LabelFile], reading: Reading) -> Located:
    """Match each annotation to its image. Those of excluded images and of masks are dropped."""
    located, finder, inventory = Located(), reading.finder, reading.inventory
    find = lru_cache(finder.find)  # an image may have many boxes
    for file in files:
        finder.survey(file.path, {one.reference for one in file.annotations})
        for one in file.annotations:
            if file.is_complete or file.has_exact_paths:
                image = one.reference if one.reference in reading.tree.paths else None
            else:
                split = one.split.replace(UNASSIGNED, "train") or reading.split_of_file(one.listed_in)
                image = find(one.reference, one.listed_in, split)
            if image is None and not inventory.mask_finder.knows(one.reference):
                located.missing.append(one)
            elif image and inventory.aside.get(image) != "excluded":
                located.by_image[image].append(one)
    return located


def labels_reader(options: IngestOptions, classes: frozenset[str]) -> LabelsOf:
    """Return the function that gives an annotation's labels. A cell that is one of `classes` stays whole."""
    separators = LABEL_SEPARATORS[options.label_separator or "none"]
    placeholders = {word.strip() for word in (options.no_label or "").split(",")} - {"blank"}

    @cache
    def divided(cell: str) -> list[str]:
        items = [cell] if cell in classes else list_items(cell)
        return [label for label in (pieces(cell, separators) if items is None else items) if label not in placeholders]

    return lambda one: divided(one.cell) if one.cell else [label for label in one.labels if label not in placeholders]


@cache
def _spelling(label: str) -> str:
    return normalize_name(tidy(label))


def opinions_in(annotations: Iterable[Annotation], labels_of: LabelsOf, *, with_blanks: bool) -> Opinions:
    """Return what each annotator and each file says of a whole image, in one spelling."""
    opinions: Opinions = defaultdict(set)
    for one in annotations:
        if not one.box and not one.skipped:
            opinions[one.listed_in, one.annotator].update(filter(None, map(_spelling, labels_of(one))))
    return {voice: labels for voice, labels in opinions.items() if labels or (with_blanks and voice[1])}


def disagree(opinions: Opinions) -> bool:
    """Return whether the opinions differ."""
    return len(opinions) > 1 and len(set(map(frozenset, opinions.values()))) > 1


def to_samples(located: Located, options: IngestOptions, reading: Reading) -> list[Sample]:
    """Return a sample for each label of each image, by options that leave nothing unsaid."""
    labels_of, findings = labels_reader(options, reading.known_classes), reading.findings
    # A file in which no image has a label is one to predict, and not one of negatives.
    keeps_blanks = options.multi_label and options.blank_rows != "skip"
    with_negatives = {one.listed_in for one in located if reading.parent or labels_of(one)} if keeps_blanks else set()
    samples = []
    for image, annotations in located.by_image.items():
        skipped = [one for one in annotations if one.skipped and not (options.multi_label and _labels_anyway(one))]
        if whole := next((one for one in skipped if options.multi_label or one.skipped not in _OF_A_BOX), None):
            reading.set_aside(image, whole.skipped, whole.origin if whole.skipped in _OF_A_BOX else image)
            continue
        for one in skipped:
            reading.set_aside(image, one.skipped, one.origin)
        usable = [one for one in annotations if options.multi_label or not one.skipped]
        samples += _of_image(image, usable, labels_of, with_negatives, options, reading)
    note_missing(located, labels_of, with_negatives, findings)
    return samples


def note_missing(located: Located, labels_of: LabelsOf, with_negatives: set[str], findings: Findings) -> None:
    """Warn once of each image that is labelled and is not there."""
    lost = {(one.listed_in, one.reference or one.origin): one for one in reversed(located.missing)}
    for one in reversed(lost.values()):
        if not one.reference and one.skipped:
            findings.note(one.skipped, one.origin)
        elif labels_of(one) or (one.reference and one.listed_in in with_negatives):
            findings.note("missing_file", f"{one.reference or 'an empty cell'} ({one.origin})")


def _labels_anyway(annotation: Annotation) -> bool:
    """Return whether a box that gives no crop still says what its image shows."""
    return annotation.skipped in _OF_A_BOX and bool(annotation.labels)


def _of_image(
    image: str,
    annotations: list[Annotation],
    labels_of: LabelsOf,
    with_negatives: set[str],
    options: IngestOptions,
    reading: Reading,
) -> list[Sample]:
    outvoted: set[str] = set()
    opinions = opinions_in(annotations, labels_of, with_blanks=bool(with_negatives)) if options.annotators else {}
    if disagree(opinions):
        reading.findings.note("annotators_disagree", image)
        if (rejected := _rejected(opinions, options.annotators)) is None:
            reading.roles[image] = set_aside("annotators_disagree")
            return []
        outvoted = rejected
    claims = [(one, label) for one in annotations for label in labels_of(one)]
    claims = [(one, label) for one, label in claims if _spelling(label) not in outvoted] if outvoted else claims
    samples: dict[object, Sample] = {}
    for at, (one, label) in enumerate(claims or [(one, "") for one in annotations if one.listed_in in with_negatives]):
        if one.split == UNASSIGNED and not at:
            reading.findings.note("guessed_split", one.origin)
        split, box = one.split.replace(UNASSIGNED, "train"), None if options.multi_label else one.box
        # Several annotators, or several boxes of a whole image, may give one label. Other repeats get a warning.
        key = (one.listed_in, label, split) if one.annotator or box != one.box else (one.origin, label, split)
        sample = Sample(image, label, split, box, one.origin, one.listed_in, one.group, one.name, one.labelled_by)
        samples.setdefault(key, sample)
    return list(samples.values())


def _rejected(opinions: Opinions, rule: str | None) -> set[str] | None:
    """Return the labels that a rule for annotators rejects, or None if it leaves the image out."""
    votes, half = Counter(label for labels in opinions.values() for label in labels), len(opinions) / 2
    if rule != "majority":
        return set() if rule == "union" else None
    is_split = half in votes.values() or max(votes.values()) < half <= sum(map(bool, opinions.values()))
    return None if is_split else {label for label, count in votes.items() if count < half}
