"""The ways in which a dataset can say which picture shows what. A new one is a module and a line in `LAYOUTS`."""

from collections.abc import Callable

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from ..samples import Sample
from ..tree import Tree, suffix
from . import coco, folders, idx, lists, stanford_cars, tables, voc
from .beside_folders import refuse_contradiction, with_training_folders
from .class_names import with_names
from .given_splits import with_splits
from .reading import Reading

# In the order that they are tried. Each gives no samples for a dataset that is not of its kind.
LAYOUTS: dict[str, Callable[[Reading], list[Sample]]] = {
    "stanford_cars": stanford_cars.read,
    "idx": idx.read,
    "coco": coco.read,
    "voc": voc.read,
    "csv": tables.read,
    "list": lists.read,
    "folders": folders.read,
}


def read_labels(tree: Tree, options: IngestOptions) -> tuple[str, list[Sample], list[str]]:
    """The layout's name, its samples, and the classes that it declares."""
    for name in [options.layout] if options.layout else LAYOUTS:
        reading = Reading(tree, options)
        samples = LAYOUTS[name](reading)
        if samples:
            samples = _completed(name, samples, reading)
        tree.findings.add(reading.findings)
        if samples:
            break
    if (options.labels or options.label_column or options.file_column) and name == "folders":
        message = "`labels`, `label_column` or `file_column` is set, but no label file that names the images was found."
        raise Invalid("no_labels", message + tree.findings.summary())
    if options.layout and not samples:
        raise Invalid("no_labels", f"No labelled image was found in the layout {name}.{tree.findings.summary()}")
    reading.note_the_rest(samples, tree.findings)
    return name, samples, reading.classes


def _completed(layout: str, samples: list[Sample], reading: Reading) -> list[Sample]:
    """With what the dataset says outside the layout's own files."""
    options, label_file = reading.options, samples[-1].listed_in
    samples = with_splits(samples, reading)
    if layout not in ("csv", "list") or not samples:
        return samples
    if not (options.layout or options.labels or options.label_column):
        refuse_contradiction(layout, samples, reading)
    samples = with_training_folders(samples, reading)
    is_coded = layout == "list" or suffix(label_file) == ".txt" or all(one.label.isdecimal() for one in samples)
    return with_names(samples, label_file, reading) if is_coded and not reading.classes else samples
