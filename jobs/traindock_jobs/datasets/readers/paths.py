"""Read each image's class from its path: by the folders that are classes, or by `label_pattern`."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from traindock_core.path_patterns import PathPattern

from ..ambiguity import Ambiguity
from ..samples import Sample
from ..split_names import split_within
from .reading import Reading

NEGATIVES = re.compile(r"[\W_]*no[\W_]?labels?", re.IGNORECASE)  # with several labels, this folder has negatives


@dataclass(frozen=True)
class ClassFolder:
    """A folder whose images, at any depth, are of one class."""

    path: str
    label: str  # empty for a folder that is in none of the splits
    split: str
    images: list[str]

    @cached_property
    def subfolders(self) -> set[str]:
        """Return the paths below it that hold images. An empty one stands for the folder itself."""
        return {image.rpartition("/")[0][len(self.path) + 1 :] for image in self.images}


def by_folders(folders: Iterable[ClassFolder], reading: Reading) -> Iterator[Sample]:
    """Yield a sample for each image in a class folder."""
    for folder in folders:
        is_divided = len(folder.subfolders) > 1
        label = "" if reading.options.multi_label and NEGATIVES.fullmatch(folder.label) else folder.label
        for image in folder.images:
            if not folder.label:
                reading.set_aside(image, "outside_splits")
                continue
            if is_divided and posixpath.dirname(image) != folder.path:
                reading.findings.note("nested_folders", image)
            yield Sample(image, label, folder.split)


def by_pattern(text: str, reading: Reading) -> list[Sample]:
    """Return a sample for each image that a pattern matches."""
    pattern, samples = PathPattern(text, with_fields=True), []
    for path in reading.images:
        if not (fields := pattern.fields(path)):
            continue
        if "split" not in fields:
            is_class_folder = posixpath.basename(reading.finder.split_folder(path)) in fields["label"].split("/")
            split = "" if is_class_folder else reading.finder.split_of(path) or ""
        elif not (split := split_within(fields["split"]) or ""):
            reading.set_aside(path, "outside_splits")
            continue
        samples.append(Sample(path, fields["label"], split, group=fields.get("group", "")))
    if reading.images and not samples:
        wanted = " with train, validation or test for {split}" * ("{split}" in text)
        message = f"`label_pattern` {text} matches no image{wanted}. One is {reading.images[0]}."
        raise Ambiguity("no_labels", message, is_open=True)
    return samples
