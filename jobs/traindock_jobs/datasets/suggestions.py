"""Read a refused dataset's labels with the options that were proposed, and suggest those that work."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from traindock_core.entities import IngestOptions, Suggestion
from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal
from traindock_core.store.dataset_files import SPLITS
from traindock_core.tasks import DETECTION

from .ambiguity import Ambiguity, Proposal
from .detection.file_names import likely_patterns
from .detection.tables import holds_made_up_labels, listing
from .findings import Findings
from .inventory import Inventory
from .label_checks import NO_NAME
from .labelling import Labelled, read_labels, reading_options
from .readers.reading import TABLES, Reading
from .samples import classes_of
from .split_names import split_named, split_within, without_split
from .tree import stem, suffix

_MOST_READINGS = 16
_MOST_IMAGES_READ = 3_000_000  # over all readings, which bounds the time that a refusal takes
_MOST_SHOWN = 5
_LONGEST_OPTION = 2000
_CLASSES_KEPT = 100
_LABELS_MAY_BE_ELSEWHERE = ("no_labels", "too_few_classes", "no_training_split", "ambiguous_file", "bad_label_file")
_MAY_HAVE_BOXES = (
    *_LABELS_MAY_BE_ELSEWHERE,
    "ambiguous_label_column",
    "ambiguous_layout",
    "unread_label_file",
    "multi_label",
)


class _Rank(NamedTuple):
    """The least comes first: the reading that guesses least, and uses most of what the dataset gives."""

    guesses_meaning: bool  # at several labels an image, or at a column that may be any metadata
    minus_images: int
    minus_splits: int
    guesses_column: bool
    minus_classes: int
    order: int


def with_suggestions(error: Invalid, inventory: Inventory, options: IngestOptions) -> Invalid:
    """Return the error, extended by the options that were tried and gave a dataset to train on."""
    proposals = error.proposals if isinstance(error, Ambiguity) else []
    is_open = error.is_open if isinstance(error, Ambiguity) else error.code in _LABELS_MAY_BE_ELSEWHERE
    causes = [error.message]
    proposals = [*proposals, *(_other_sources(Reading(inventory, options)) if is_open else ())]
    if not options.states_task and error.code in _MAY_HAVE_BOXES and {"task": DETECTION.name} not in proposals:
        proposals.insert(1 if is_open else len(proposals), {"task": DETECTION.name})
    found = dict(_try(proposals, inventory, options, causes))
    suggestions = list(found.values())
    if is_open:
        # Otherwise the question's own order stands. A reading that only loses a split is left out.
        suggestions = [found[rank] for rank in sorted(found)]
        suggestions = [one for one in suggestions if not any(_has_more_splits(other, one) for other in suggestions)]
    if not (shown := tuple(suggestions[:_MOST_SHOWN])):
        return error
    refusal = Ambiguity(error.code, " ".join(causes))
    refusal.suggestions = shown
    return refusal


def _has_more_splits(first: Suggestion, second: Suggestion) -> bool:
    return first.classes == second.classes and first.splits.keys() > second.splits.keys()


def _try(
    proposals: list[Proposal], inventory: Inventory, options: IngestOptions, causes: list[str]
) -> Iterator[tuple[_Rank, Suggestion]]:
    """Yield each distinct reading once, with its rank. A proposal that meets a further question is extended."""
    waiting, tried, readings = deque((one, True) for one in proposals), list[Proposal](), set[int]()
    most = max(4, min(_MOST_READINGS, _MOST_IMAGES_READ // max(1, len(inventory.images))))
    while waiting and len(tried) < most:
        proposal, may_extend = waiting.popleft()
        if proposal in tried or any(len(str(value)) > _LONGEST_OPTION for value in proposal.values()):
            continue
        tried.append(proposal)
        changed, files = _joined(reading_options(options), proposal), inventory
        if "exclude" in proposal:
            files = Inventory(inventory.tree, changed["exclude"])
            files.tables = inventory.tables
        try:
            labelled = read_labels(files, replace(options, **changed), findings := Findings())
        except Ambiguity as further:
            answers = [(_joined(proposal, more), False) for more in further.proposals if may_extend]
            if len(tried) == 1 and not further.is_open:
                causes.append(f"With the likeliest option: {further.message}")
                waiting.extendleft(reversed(answers))
            else:
                waiting.extend(answers)
        except Invalid:
            continue
        else:
            if "multi_label" not in changed and findings.count(["compound_labels"]):
                waiting.appendleft((proposal | {"multi_label": True}, may_extend))
            reading = hash(frozenset((one.path, one.box, one.label, one.split) for one in labelled.samples))
            reading += labelled.options.has_boxes  # crops of the same boxes are another dataset
            if reading not in readings and _is_sensible(labelled, findings):
                readings.add(reading)
                one = _suggestion(changed, labelled)
                guesses = proposal.get("multi_label") or ("label_column" in proposal and labelled.is_guess)
                images = sum(one.splits.values())
                yield (
                    _Rank(bool(guesses), -images, -len(one.splits), labelled.is_guess, -one.class_count, len(tried)),
                    one,
                )


def _is_sensible(labelled: Labelled, findings: Findings) -> bool:
    """Return whether a reading is worth advising: not of ids, numbers or splits, and not training on a test split."""
    classes = classes_of(labelled.samples)
    untrained = classes - {sample.label for sample in labelled.samples if sample.split == "train"}
    return not (
        2 * len(classes) > len(labelled.samples)
        or len(set(map(split_named, classes)) - {None}) > 1
        or any(map(NO_NAME.fullmatch, classes))
        or any(map(split_within, untrained))
        or (2 * len(untrained) > len(classes) and not labelled.options.has_verdicts)
        or findings.count(["only_split"])
    )


def _joined(first: Proposal, second: Proposal) -> Proposal:
    """Return the options of both. The second's win, except that what either excludes stays excluded."""
    globs = [one["exclude"] for one in (first, second) if "exclude" in one]
    return first | second | ({"exclude": ",".join(globs)} if globs else {})


def _other_sources(reading: Reading) -> Iterator[Proposal]:
    """Yield the folders, each family of label files, patterns for the images' names, and each label file."""
    options = reading.options
    patterns = [
        {"label_pattern": one} for one in likely_patterns(reading) if options.label_pattern or not options.layout
    ]
    if options.label_pattern:
        yield from patterns
        return
    if not (options.labels or options.label_column or options.file_column):
        yield {"layout": "folders"}
    if "mask" in reading.inventory.aside.values() and len({path.rpartition("/")[0] for path in reading.images}) == 1:
        yield {"exclude": "!*"}  # what was taken for masks may be the second class
    paths = [path for path in reading.label_files(*TABLES) if stem(path) not in reading.inventory.image_stems]
    paths = [path for path in paths if not holds_made_up_labels(path, reading) and listing(path, reading)]
    families: defaultdict[str, list[str]] = defaultdict(list)
    for path in paths:
        families[without_split(stem(path)) + suffix(path)].append(path)
    for name, family in sorted(families.items(), key=lambda pair: -len(pair[1]))[: 6 * (len(families) > 1)]:
        # The folds of a cross-validation, such as train1.txt and train2.txt, may give only splits.
        folds = [
            other for other in families if other != name and re.sub(r"\d+", "#", other) == re.sub(r"\d+", "#", name)
        ]
        others = ",".join(literal(path) for other in folds for path in families[other])
        yield {"exclude": others} if others else {"labels": ",".join(family)}
    yield from patterns
    yield from ({"labels": path} for path in paths if len(paths) <= 8)


def _suggestion(options: Proposal, labelled: Labelled) -> Suggestion:
    classes = sorted(classes_of(labelled.samples))
    pictures = {(one.path, None if labelled.options.has_boxes else one.box, one.split) for one in labelled.samples}
    counts = Counter(split for *_, split in pictures)
    return Suggestion(
        options=options,
        classes=tuple(classes[:_CLASSES_KEPT]),
        class_count=len(classes),
        splits={split: counts[split] for split in SPLITS if counts[split]},
    )
