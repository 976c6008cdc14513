"""Turn the entries of a label file, whatever its format, into samples."""

from collections.abc import Sequence
from dataclasses import dataclass

from traindock_core.class_names import normalize_name
from traindock_core.errors import Invalid

from ..labels import tidy
from ..refusal import SuggestedOptions
from ..samples import Sample, classes_of
from ..several_labels import SeveralLabels, conflict
from ..split_names import split_named
from .reading import Reading

# Fewer images with a second row are as likely to be slips.
_FEWEST_REPEATED, _LEAST_SHARE_REPEATED = 3, 0.05


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry is what a label file says of one image."""

    origin: str  # such as "labels.csv line 3"
    reference: str
    labels: Sequence[str] | None  # None if nobody has labelled it yet
    split: str = ""
    is_unambiguous: bool = True  # whether several labels, in it or in its image's other entries, are surely meant


def to_samples(
    path: str, entries: Sequence[Entry], reading: Reading, leads: Sequence[SuggestedOptions] = ()
) -> list[Sample]:
    """Return a sample for each label of each image that is there. `leads` may settle an image that has several."""
    several = [entry for entry in entries if len(set(entry.labels or ())) > 1]
    if several and not reading.is_multi_label:
        first = several[0]
        cause = f"{first.origin} gives {first.reference} more than one label ({', '.join(first.labels or ())})"
        is_unambiguous = any(entry.is_unambiguous for entry in several)
        raise SeveralLabels(f"{cause}; {len(several):,} such in all.", leads, is_unambiguous=is_unambiguous)
    reading.finder.survey(path, (entry.reference for entry in entries))
    own_split = reading.finder.split_of_label_file(path)
    has_negatives = reading.is_multi_label and (reading.parent or any(entry.labels for entry in entries))
    samples = []
    for entry in entries:
        if entry.labels is None or not (entry.labels or (has_negatives and entry.reference)):
            reading.blank_rows += 1
        elif image := reading.find(entry.reference or "an empty cell", path, entry.split or own_split, entry.origin):
            labels = dict.fromkeys(entry.labels or [""])
            samples += [Sample(image, label, entry.split, origin=entry.origin, listed_in=path) for label in labels]
    if samples and own_split in (None, "train") and not (reading.parent or reading.classes):
        listed = {label for entry in entries for label in entry.labels or ()}
        for label in sorted(listed - classes_of(samples)):
            reading.findings.note("empty_class", label)
    if not reading.is_multi_label:
        refuse_repeated_images(samples, may_be_unambiguous=all(entry.is_unambiguous for entry in entries))
    return samples


def refuse_repeated_images(samples: Sequence[Sample], *, may_be_unambiguous: bool) -> None:
    """Raise `SeveralLabels` if one label file's entries give a whole image different labels."""
    first: dict[str, Sample] = {}
    others: dict[str, Sample] = {}
    for sample in (sample for sample in samples if not sample.box and sample.label):
        earlier = first.setdefault(sample.path, sample)
        if earlier is not sample and len({normalize_name(tidy(one.label)) for one in (earlier, sample)} - {""}) > 1:
            others.setdefault(sample.path, sample)
    if later := next(iter(others.values()), None):
        are_many = len(others) >= max(_FEWEST_REPEATED, _LEAST_SHARE_REPEATED * len(first))
        raise conflict(first[later.path], later, is_unambiguous=may_be_unambiguous and are_many)


def describe_boxes(reading: Reading) -> str:
    """Return what becomes of a label file's boxes, for its role."""
    return "with each box's class as a label of its image" if reading.is_multi_label else "with a crop for each box"


def stated_split(value: str, field: str, origin: str, reading: Reading) -> str:
    """Return the split that a field names. One that is empty or `unassigned` means training, with a warning."""
    if value.lower() in ("", "unassigned"):
        reading.findings.note("guessed_split", origin)
        return "train"
    if not (split := split_named(value)):
        message = f"{origin}: {field} is {value!r}. Use train, validation or test, or remove the column."
        raise Invalid("bad_label_file", message)
    return split
