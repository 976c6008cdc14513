"""ImageNet-style lists: on each line a file, and then its label unless its folder is the label."""

import posixpath
import re

from traindock_core.errors import Invalid
from traindock_core.images import SUFFIXES

from ..findings import Findings
from ..samples import Sample
from ..tree import stem, suffix
from .class_names import is_names_file
from .multi_label import WHOLE_LABELS, divided
from .reading import Reading

_TO_ITS_EXTENSION = re.compile(rf"\"?(.+?(?:{'|'.join(map(re.escape, SUFFIXES))}))\"?(?:\s+(.*))?", re.IGNORECASE)


def read(reading: Reading) -> list[Sample]:
    samples: list[Sample] = []
    image_stems = {stem(path) for path in reading.tree.images}
    for path in reading.label_files(".txt", ".lst", ".list"):
        if stem(path) not in image_stems and (found := _read_list(path, reading)):
            samples += found
            reading.accounted_for.add(path)
    return samples


def _read_list(path: str, reading: Reading) -> list[Sample]:
    doubts = Findings()
    lines = [(number, line.strip()) for number, line in enumerate(reading.text(path, doubts).splitlines(), 1)]
    rows = [(number, *_divide(line, reading)) for number, line in lines if line and not line.startswith("#")]
    # Titles and a header stand above the first line that names an image.
    named = [suffix(reference) in SUFFIXES or reading.finder.knows(reference) for _, reference, _ in rows]
    if sum(named) <= len(rows) / 2 and not (reading.options.labels and any(named)):
        return []
    start, split = named.index(True), reading.finder.split_of_label_file(path)
    below = {label for _, _, label in rows[start:] if label}
    # One with a label that is used below is a missing image's.
    rows = [row for row in rows[:start] if row[2] in below] + rows[start:]
    labels = [label for _, _, label in rows if label]
    if len(labels) > 10 and len(set(labels)) == len(labels) and not all(map(str.isdecimal, labels)):
        return []  # captions or credits
    if not any(reading.finder.knows(reference) for _, reference, _ in rows):
        return []
    if is_names_file(path, [reference for _, reference, _ in rows], reading):
        return []
    samples = []
    reading.finder.survey(path, (reference for _, reference, _ in rows))
    parts = divided([label for _, _, label in rows], path, reading)
    for (number, reference, label), several in zip(rows, parts, strict=True):
        origin = f"{path} line {number}"
        if len(several) > 1:
            message = f"{origin} gives {reference} more than one label ({label}). Multi-label data is not supported."
            raise Invalid("multi_label", f"{message} {WHOLE_LABELS}")
        if not labels:
            label = posixpath.basename(posixpath.dirname(reference.replace("\\", "/")))
        if label and (image := reading.find(reference, path, split, origin)):
            samples.append(Sample(image, label, origin=origin, listed_in=path))
    if not labels and len({sample.label for sample in samples}) < 2:
        return []  # a list of images to predict, all in one folder
    folders = {sample.label for sample in samples}
    if not labels and len(folders) == len(samples) and not any(map(reading.finder.has_folder, folders)):
        return []  # an index, with each image's number before its folder
    reading.findings.add(doubts)
    return samples


def _divide(line: str, reading: Reading) -> tuple[str, str]:
    """Both a file's name and a label can have spaces in them."""
    if match := _TO_ITS_EXTENSION.fullmatch(line):
        return match[1], (match[2] or "").strip('"')
    if reading.finder.knows(line):
        return line, ""
    gaps = list(re.finditer(r"\s+", line))[:20]
    gap = next((gap for gap in reversed(gaps) if reading.finder.knows(line[: gap.start()])), gaps[-1] if gaps else None)
    return (line[: gap.start()], line[gap.end() :]) if gap else (line, "")
