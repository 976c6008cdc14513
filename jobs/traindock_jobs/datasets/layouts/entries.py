"""Turn the entries of a label file, whatever its format, into samples."""

from collections.abc import Sequence
from dataclasses import dataclass

from traindock_core.errors import Invalid

from ..refusal import Lead, Refusal
from ..samples import Sample
from ..split_names import split_named
from .reading import Reading


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry is what a label file says of one image."""

    origin: str  # such as "labels.csv line 3"
    reference: str
    labels: Sequence[str]
    split: str = ""


def to_samples(path: str, entries: Sequence[Entry], reading: Reading, leads: Sequence[Lead] = ()) -> list[Sample]:
    """Return a sample for each labelled image that is there. `leads` may settle an image that has several labels."""
    if several := [entry for entry in entries if len(set(entry.labels)) > 1]:
        first = several[0]
        raise Refusal(
            "multi_label",
            f"{first.origin} gives {first.reference} more than one label ({', '.join(first.labels)}); "
            f"{len(several):,} such in all. Multi-label data is not supported: leave each image one label.",
            leads,
            only=True,
        )
    reading.finder.survey(path, (entry.reference for entry in entries))
    own_split = reading.finder.split_of_label_file(path)
    samples = []
    for entry in entries:
        if not entry.labels:
            reading.blank_rows += 1
        elif image := reading.find(entry.reference or "an empty cell", path, entry.split or own_split, entry.origin):
            samples.append(Sample(image, entry.labels[0], entry.split, origin=entry.origin, listed_in=path))
    return samples


def stated_split(value: str, field: str, origin: str, reading: Reading) -> str:
    """Return the split that a field names. One that is empty or `unassigned` means training, with a warning."""
    if value.lower() in ("", "unassigned"):
        reading.findings.note("guessed_split", origin)
        return "train"
    if not (split := split_named(value)):
        message = f"{origin}: {field} is {value!r}. Use train, validation or test, or remove the column."
        raise Invalid("bad_label_file", message)
    return split
