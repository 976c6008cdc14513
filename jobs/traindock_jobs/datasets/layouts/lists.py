"""ImageNet-style lists: on each line a file, and then its label unless its folder is the label."""

import posixpath
import re

from traindock_core.images import SUFFIXES

from ..samples import Sample
from ..split_names import split_named
from ..tree import stem, suffix
from .class_names import is_names_file
from .entries import Entry, to_samples
from .listings import divide_line
from .multi_label import divided
from .reading import Reading
from .split_files import are_numbered_splits
from .tables import holds_made_up_labels

_BOX = re.compile(r"-?[\d.]+(\s+-?[\d.]+){3}")


def read(reading: Reading) -> list[Sample]:
    samples: list[Sample] = []
    for path in reading.label_files(".txt", ".lst", ".list"):
        if stem(path) in reading.inventory.image_stems or holds_made_up_labels(path, reading):
            continue
        if found := _read_list(path, reading):
            samples += found
            reading.roles[path] = "labels", "a list with an image on each line"
    return samples


def _read_list(path: str, reading: Reading) -> list[Sample]:
    lines = [(number, line.strip()) for number, line in enumerate(reading.text(path).splitlines(), 1)]
    rows = [(number, *divide_line(line, reading)) for number, line in lines if line and not line.startswith("#")]
    # Titles and a header stand above the first line that names an image.
    named = [suffix(reference) in SUFFIXES or reading.finder.knows(reference) for _, reference, _ in rows]
    if sum(named) <= len(rows) / 2 and not (reading.options.labels and any(named)):
        return []
    start = named.index(True)
    below = {label for _, _, label in rows[start:] if label}
    # One with a label that is used below is a missing image's.
    rows = [row for row in rows[:start] if row[2] in below] + rows[start:]
    labels = [label for _, _, label in rows if label]
    are_unique = len(labels) > 10 and len(set(labels)) == len(labels) and not all(map(str.isdecimal, labels))
    if are_unique and not (reading.options.multi_label and reading.options.labels):
        return []  # captions or credits
    if labels and (all(map(split_named, labels)) or all(map(_BOX.fullmatch, labels))):
        return []
    if labels and are_numbered_splits(path, set(labels)):
        return []
    if not any(reading.finder.knows(reference) for _, reference, _ in rows):
        return []
    if is_names_file(path, [reference for _, reference, _ in rows], reading):
        return []
    if not labels and all(re.match(r"\S+\s", one) and not reading.finder.is_exact(one) for _, one, _ in rows):
        return []  # an index or a checksum comes before each name
    repeats = len({row[1:] for row in rows}) > len({reference for _, reference, _ in rows})
    found = divided([label for _, _, label in rows], path, reading, repeats_images=repeats)
    entries = []
    for (number, reference, _), given in zip(rows, found.labels, strict=True):
        folder = posixpath.basename(posixpath.dirname(reference.replace("\\", "/")))
        marked = given if labels else [folder] if folder else None
        entries.append(Entry(f"{path} line {number}", reference, marked, is_unambiguous=found.is_unambiguous))
    samples = to_samples(path, entries, reading, [{"multi_label": False}])
    if not labels and len({sample.label for sample in samples}) < 2:
        return []  # a list of images to predict, all in one folder
    return samples
