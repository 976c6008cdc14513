"""Work out how annotations give their labels: one or several, with what between them, and whose count."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from traindock_core.entities import IngestOptions
from traindock_core.entities.ingest_options import LABEL_SEPARATORS

from ..ambiguity import Ambiguity, Proposal
from ..label_checks import MISSING, NO_NAME, PERHAPS_MISSING, describe_no_name
from ..readers.annotations import Annotation
from ..readers.cells import list_items, pieces
from ..readers.reading import Reading
from ..readers.samples import LabelsOf, Located, disagree, labels_reader, opinions_in
from ..readers.tables import plain
from ..several_labels import SeveralLabels

_DECIMAL = re.compile(r"-?\d+(,\d+)?")  # as many locales write one
# Fewer images with several labels are as likely to be slips.
_FEWEST, _LEAST_SHARE = 3, 0.05


def with_label_options(located: Located, options: IngestOptions, reading: Reading) -> IngestOptions:
    """Return the options with `label_separator` and `multi_label` set, or raise `Ambiguity` if in doubt."""
    if options.annotators == "union":
        if options.multi_label is False:
            raise SeveralLabels("With `annotators` set to union, an image has the labels of all its annotators.")
        options = replace(options, multi_label=True)
    cells: dict[str, Annotation] = {}  # each distinct one, where it first stands
    for one in located:
        if one.cell and one.cell not in reading.known_classes:
            cells.setdefault(one.cell, one)
    texts = sorted(cell for cell in cells if list_items(cell) is None)
    if texts and not options.label_separator:
        separator = _find_separator(texts, len(texts) < len(cells), located, options, reading)
        if _stay_whole(texts, reading.options):
            for text in (text for text in texts if len(pieces(text, LABEL_SEPARATORS[separator])) > 1):
                reading.findings.note("compound_labels", f"{text} ({cells[text].listed_in})")
            separator = "none"
        options = replace(options, label_separator=separator)
    labels_of = labels_reader(options, reading.known_classes)
    _refuse_odd_names(cells.values(), labels_of, options, reading)
    divided = {text: labels_of(cells[text]) for text in texts}
    if not options.multi_label:
        options = replace(options, multi_label=_has_several(located, labels_of, _combine(divided), options))
    # A dataset that has had no negatives has not said what a blank row means either.
    is_new = reading.parent and all(warning.code != "negative_images" for warning in reading.parent.warnings)
    if options.multi_label and not options.blank_rows and (is_new or not reading.options.multi_label):
        _refuse_doubtful_negatives(located, labels_of, is_guess=not reading.options.multi_label)
    if options.multi_label:
        _note_doubtful_division(divided, options.label_separator, reading)
    if not options.annotators:
        _refuse_disagreement(located, labels_of, options)
    return options


def _stay_whole(texts: list[str], stated: IngestOptions) -> bool:
    """Return whether each cell is one class. A column that the user names is taken as it is, but for `a|b`."""
    if stated.multi_label is not None or stated.annotators == "union":
        return stated.multi_label is False
    return bool(stated.label_column or stated.labels) and not any("|" in text for text in texts)


def _find_separator(
    texts: list[str], has_lists: bool, located: Located, options: IngestOptions, reading: Reading
) -> str:
    """Commas and spaces are common in names, so they separate only where the pieces are labels in their own right."""
    if any(len(pieces(text, LABEL_SEPARATORS["semicolon"])) > 1 or text.endswith(";") for text in texts):
        return "semicolon"
    if (before := reading.read_before.get("label_separator")) in ("comma", "space"):
        return str(before)
    has_rows = any(len({one.cell for one in own if not one.annotator}) > 1 for own in located.by_image.values())
    if options.multi_label and (has_lists or has_rows):
        return "none"  # several labels are given in another way
    header, alone = plain(options.label_column or ""), reading.known_classes.union(texts)
    for name in ("comma", "space"):
        every = [pieces(text, LABEL_SEPARATORS[name]) for text in texts]
        several = [own for own in every if len(own) > 1]
        if any(set(own) <= alone or all(map(str.isdecimal, own)) for own in several):
            return name
        is_expected = header == "tags" or (options.multi_label and (name == "comma" or header == "labels"))
        are_few = options.multi_label and len(set[str]().union(*every)) <= len(texts)
        if several and not before and (_recurring(every) if is_expected else are_few):
            return name
    return "none"


def _combine(divided: dict[str, Sequence[str]]) -> bool:
    """Return whether the pieces combine as labels do. One `orange juice` beside `orange` and `juice` does not."""
    recurring, several = _recurring(divided.values()), {text: own for text, own in divided.items() if len(own) > 1}
    if any("|" in text or (";" in text and recurring.intersection(own)) for text, own in several.items()):
        return True
    are_few = len(set[str]().union(*divided.values())) < len(divided)
    return len(several) > 1 and are_few and not all(map(_DECIMAL.fullmatch, divided))


def _recurring(every: Iterable[Sequence[str]]) -> set[str]:
    """Return the pieces that are in more than one distinct cell."""
    return {piece for piece, count in Counter(one for own in every for one in set(own)).items() if count > 1}


def _refuse_odd_names(
    cells: Iterable[Annotation], labels_of: LabelsOf, options: IngestOptions, reading: Reading
) -> None:
    origins = {label: one.origin for one in reversed(list(cells)) for label in labels_of(one)}
    labels = sorted(origins.keys() - reading.known_classes)
    if not options.no_label and (words := list(filter(MISSING.fullmatch, labels))):
        message = f"{origins[words[0]]} has the label {words[0]!r}, which programs write where a label is missing."
        raise Ambiguity("placeholder_label", message, [{"no_label": ",".join(words)}, {"no_label": "blank"}])
    for label in () if options.no_label else filter(PERHAPS_MISSING.fullmatch, labels):
        reading.findings.note("placeholder_label", label)
    keeps_whole = reading.options.label_separator or reading.options.multi_label is False
    for label in filter(NO_NAME.fullmatch, labels):
        if not (keeps_whole and label[-1].isdecimal()):
            message = f"{origins[label]} has {describe_no_name(label)}"
            raise Ambiguity("bad_label_file", message, [{"multi_label": True}], is_open=True)


def _has_several(located: Located, labels_of: LabelsOf, cells_combine: bool, options: IngestOptions) -> bool:
    """Return whether images surely have several labels. Raise `SeveralLabels` if some have, which may be a slip."""
    listed = [one for one in located if not one.box and len(set(labels_of(one))) > 1]
    repeated = {
        image: own
        for image, own in located.by_image.items()
        if len(own) > 1 and any(len(said) > 1 for said in opinions_in(own, labels_of, with_blanks=False).values())
    }
    questions = list(dict.fromkeys(one.question for own in repeated.values() for one in own if one.question))
    if not (listed or repeated):
        return False
    has_lists = any(not one.cell or list_items(one.cell) for one in listed)
    has_many_rows = len(questions) < 2 and len(repeated) >= max(_FEWEST, _LEAST_SHARE * len(located.by_image))
    if options.multi_label is None and (cells_combine or has_lists or has_many_rows):
        return True
    if listed:
        first, labels = listed[0], ", ".join(labels_of(listed[0]))
        cause = f"{first.origin} gives {first.reference} more than one label ({labels}); {len(listed):,} such in all."
        raise SeveralLabels(cause, [{"multi_label": False}])
    proposals = [{"label_column": name} for name in questions[:6] if len(questions) > 1]
    raise SeveralLabels(_describe(*next(iter(repeated.items())), labels_of), proposals)


def _refuse_doubtful_negatives(located: Located, labels_of: LabelsOf, *, is_guess: bool) -> None:
    """A few stray cells must not turn the rows that nobody has labelled yet into examples of no class."""
    labelled_files = {one.listed_in for one in located if labels_of(one)}
    rows = [own for own in located.by_image.values() if own[0].listed_in in labelled_files]
    counts = Counter(min(2, len({label for one in own for label in labels_of(one)})) for own in rows)
    are_few = is_guess and counts[2] < max(_FEWEST, _LEAST_SHARE * (counts[1] + counts[2]))
    if counts[0] and (are_few or (2 * counts[0] > len(rows) and any(one.cell for one in located))):
        raise Ambiguity(
            "ambiguous_blank_rows",
            f"{counts[2]:,} of the images have several labels, and {counts[0]:,} have none. Those may be examples "
            "of no class, or may not be labelled yet. Set `blank_rows`.",
            [{"multi_label": True, "blank_rows": one} for one in ("skip", "negative")] + [{"multi_label": False}],
        )


def _note_doubtful_division(divided: dict[str, Sequence[str]], separator: str | None, reading: Reading) -> None:
    labels = reading.known_classes.union(*divided.values())
    for label in sorted(labels - reading.known_classes):
        if any(len(own := pieces(label, one)) > 1 and set(own) <= labels for one in ", "):
            reading.findings.note("undivided_labels", label)
    is_guessed = separator == "space" and not (reading.options.label_separator or reading.read_before)
    if is_guessed and not _combine(divided):
        for text in (text for text, own in divided.items() if len(own) > 1):
            reading.findings.note("divided_at_spaces", text)


def _refuse_disagreement(located: Located, labels_of: LabelsOf, options: IngestOptions) -> None:
    """Refuse annotators, or label files, that give one image different labels. Files may be of different questions."""
    differing: dict[str, list[Annotation]] = {}
    voices: set[tuple[str, str]] = set()
    for image, own in located.by_image.items():
        if len(own) > 1 and disagree(opinions := opinions_in(own, labels_of, with_blanks=bool(options.multi_label))):
            differing[image] = own
            voices.update(opinions)
    if not differing:
        return
    cause = _describe(*next(iter(differing.items())), labels_of)
    has_annotators = any(annotator for _, annotator in voices)
    if has_annotators or _share_classes({path for path, _ in voices}, located, labels_of):
        proposals: list[Proposal] = [{"annotators": "majority"}, {"annotators": "skip"}]
        message = f"{cause} The annotations of {len(differing):,} images differ. Set `annotators`."
        proposals.append({"annotators": "union", "multi_label": True})
        raise Ambiguity("annotators_disagree", message, proposals, is_open=not has_annotators)
    if not options.multi_label:
        raise SeveralLabels(cause, is_open=True)


def _share_classes(paths: set[str], located: Located, labels_of: LabelsOf) -> bool:
    """Return whether two label files have most of their classes in common, and so answer the same question."""
    classes: defaultdict[str, set[str]] = defaultdict(set)
    for one in located:
        classes[one.listed_in].update(labels_of(one))
    rivals = {frozenset(one.listed_in for one in own) & paths for own in located.by_image.values()}
    sets = [[classes[path] for path in some] for some in rivals if len(some) > 1]
    return any(2 * len(set.intersection(*some)) > min(map(len, some)) for some in sets)


def _describe(image: str, annotations: list[Annotation], labels_of: LabelsOf) -> str:
    said = {";".join(labels_of(one)): one.origin for one in reversed(annotations)}
    said = {labels: origin for labels, origin in said.items() if labels or len(said) < 3}
    both = " and ".join(f"{labels!r} ({origin})" for labels, origin in list(reversed(said.items()))[:2])
    return f"{image} has more than one label: {both}."
