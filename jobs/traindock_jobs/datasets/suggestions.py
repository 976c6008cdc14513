"""Try other options on a refused dataset's labels, and suggest those that read it."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import asdict, replace

from traindock_core.entities import IngestOptions, Suggestion
from traindock_core.errors import Invalid
from traindock_core.path_patterns import literal
from traindock_core.store.dataset_files import SPLITS

from .findings import Findings
from .inventory import Inventory
from .layouts import Labelled, read_labels
from .layouts.file_names import likely_patterns
from .layouts.reading import TABLES, Reading
from .refusal import Refusal, SuggestedOptions
from .samples import classes_of
from .split_names import split_named, split_within, without_split
from .tree import stem, suffix

_Rank = tuple[bool, int, int, bool, int]

_MOST_TRIALS = 40
_MOST_IMAGES_TRIED = 3_000_000  # over all trials, which bounds the time that a refusal takes
_MOST_SHOWN = 5
_LONGEST_OPTION = 2000
_CLASSES_KEPT = 100
_CLASSES_SHOWN = 6
_NO_OPTION_HELPS = ("wrong_encoding", "no_images")


def with_suggestions(error: Invalid, inventory: Inventory, options: IngestOptions) -> Invalid:
    """Return the error, extended by the options that were tried and gave a dataset to train on."""
    if error.code in _NO_OPTION_HELPS:
        return error
    refusal = error if isinstance(error, Refusal) else Refusal(error.code, error.message)
    leads = refusal.leads if refusal.only else [*refusal.leads, *_usual_leads(Reading(inventory, options))]
    ranked = list(_try_leads(leads, inventory, options))
    found = [one for _, one in ranked]
    if not refusal.only:
        # One that only loses a split is no alternative.
        ranked.sort(key=lambda pair: pair[0])
        found = [one for _, one in ranked if not any(_has_more_splits(other, one) for other in found)]
    if not found:
        return error
    message = f"{error.message} These options were tried, and read it: {' '.join(map(_describe, found[:_MOST_SHOWN]))}"
    refusal = Refusal(error.code, message)
    refusal.suggestions = tuple(found[:_MOST_SHOWN])
    return refusal


def _has_more_splits(first: Suggestion, second: Suggestion) -> bool:
    return first.classes == second.classes and first.splits.keys() > second.splits.keys()


def _try_leads(
    leads: list[SuggestedOptions], inventory: Inventory, options: IngestOptions
) -> Iterator[tuple[_Rank, Suggestion]]:
    """Yield each distinct reading once, with its rank. A lead that meets another refusal is extended by its leads.

    The reading that uses most of what the dataset gives ranks first, unless its labels may be any metadata. One
    that takes a guess at several labels an image ranks last.
    """
    waiting, tried, readings = deque(leads), list[SuggestedOptions](), set[int]()
    stated: SuggestedOptions = {name: value for name, value in asdict(options).items() if isinstance(value, str)}
    if options.multi_label is not None:
        stated["multi_label"] = options.multi_label
    budget = max(4, min(_MOST_TRIALS, _MOST_IMAGES_TRIED // max(1, len(inventory.images))))
    while waiting and len(tried) < budget:
        lead = waiting.popleft()
        if lead in tried or any(len(str(value)) > _LONGEST_OPTION for value in lead.values()):
            continue
        tried.append(lead)
        inventory.tree.advanced()
        changed = _extend({"exclude": options.exclude} if options.exclude and "exclude" in lead else {}, lead)
        files = Inventory(inventory.tree, changed["exclude"]) if "exclude" in lead else inventory
        findings = Findings()
        try:
            labelled = read_labels(files, replace(options, **changed), findings)
        except Refusal as refusal:
            if len(lead) == 1:
                waiting.extend(_extend(lead, more) for more in refusal.leads)
        except Invalid:
            continue
        else:
            if "multi_label" not in lead and any(one.code == "compound_labels" for one in findings.warnings()):
                waiting.appendleft(lead | {"multi_label": True})
            reading = hash(frozenset((one.path, one.box, one.label, one.split) for one in labelled.samples))
            if reading not in readings and _is_sensible(labelled, findings):
                readings.add(reading)
                one = _suggestion(stated | changed, labelled)
                sizes = -len(labelled.samples), -len(one.splits)
                yield (bool(lead.get("multi_label")), *sizes, labelled.is_guess, -one.class_count), one


def _is_sensible(labelled: Labelled, findings: Findings) -> bool:
    """Return whether a reading is worth advising: not of ids, splits or boxes, and not training on a test split."""
    classes = classes_of(labelled.samples)
    untrained = classes - {sample.label for sample in labelled.samples if sample.split == "train"}
    return not (
        2 * len(classes) > len(labelled.samples)
        or len(set(map(split_named, classes)) - {None}) > 1
        or any(re.fullmatch(r"[\d.]+( [\d.]+)+|[{\[].*", label) for label in classes)
        or any(map(split_within, untrained))
        or 2 * len(untrained) > len(classes)
        or any(warning.code == "only_split" for warning in findings.warnings())
    )


def _extend(lead: SuggestedOptions, more: SuggestedOptions) -> SuggestedOptions:
    both = {"exclude": f"{lead['exclude']},{more['exclude']}"} if "exclude" in lead and "exclude" in more else {}
    return lead | more | both


def _usual_leads(reading: Reading) -> Iterator[SuggestedOptions]:
    """Yield the other layouts, each family of label files, and patterns for the images' names."""
    options = reading.options
    if options.label_pattern:
        yield from ({"label_pattern": pattern} for pattern in likely_patterns(reading))
        return
    if not (options.labels or options.label_column or options.file_column):
        yield {"layout": "folders"}
    if "mask" in reading.inventory.aside.values() and len({path.rpartition("/")[0] for path in reading.images}) == 1:
        yield {"exclude": "!*"}  # what was taken for masks may be the second class
    files = [path for path in reading.label_files(*TABLES) if stem(path) not in reading.inventory.image_stems]
    families: defaultdict[str, list[str]] = defaultdict(list)
    for path in files:
        families[without_split(stem(path)) + suffix(path)].append(path)
    if len(families) > 1:
        for family in sorted(families.values(), key=len, reverse=True)[:12]:
            yield {"labels": ",".join(family)}
            if others := [path for path in files if path not in family and _is_same_kind(path, family[0])]:
                yield {"exclude": ",".join(map(literal, others))}
    if not options.layout:
        yield from ({"label_pattern": pattern} for pattern in likely_patterns(reading))
    if len(files) <= 8:
        yield from ({"labels": path} for path in files)


def _is_same_kind(path: str, other: str) -> bool:
    """Return whether two files belong to different folds of a cross-validation, such as train1.txt and test2.txt."""
    first, second = (re.sub(r"\d+", "#", without_split(stem(one))) for one in (path, other))
    return first == second and "#" in first


def _suggestion(options: SuggestedOptions, labelled: Labelled) -> Suggestion:
    classes = sorted(classes_of(labelled.samples))
    counts = Counter(split for *_, split in {(one.path, one.box, one.split) for one in labelled.samples})
    return Suggestion(
        options=options,
        classes=tuple(classes[:_CLASSES_KEPT]),
        class_count=len(classes),
        splits={split: counts[split] for split in SPLITS if counts[split]},
    )


def _describe(suggestion: Suggestion) -> str:
    classes = ", ".join(map(repr, suggestion.classes[:_CLASSES_SHOWN]))
    classes += ", …" * (suggestion.class_count > _CLASSES_SHOWN)
    splits = ", ".join(f"{count:,} {split}" for split, count in suggestion.splits.items())
    options = json.dumps(suggestion.options, ensure_ascii=False)
    return f"`{options}` gives {suggestion.class_count:,} classes ({classes}) and {splits} images."
