"""The ways in which a dataset can say which picture shows what. A new one is a module and a line in `LAYOUTS`."""

from collections import defaultdict
from collections.abc import Callable

from traindock_core.entities import IngestOptions
from traindock_core.errors import Invalid

from ..findings import Findings
from ..samples import Sample
from ..tree import Tree
from . import coco, folders, idx, lists, stanford_cars, tables, voc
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
        tree.findings.add(reading.findings)
        if samples:
            break
    if (options.labels or options.label_column or options.file_column) and name == "folders":
        message = "`labels`, `label_column` or `file_column` is set, but no label file that names the images was found."
        raise Invalid("no_labels", message + tree.findings.summary())
    if options.layout and not samples:
        raise Invalid("no_labels", f"No labelled image was found in the layout {name}.{tree.findings.summary()}")
    if name in ("csv", "list") and not (options.layout or options.labels or options.label_column):
        _refuse_contradiction(name, samples, tree)
    reading.note_the_rest(samples, tree.findings)
    return name, samples, reading.classes


def _refuse_contradiction(layout: str, samples: list[Sample], tree: Tree) -> None:
    """Where the images also lie in folders that could be classes, the two must group them alike."""
    try:
        folder_of = {one.path: one.label for one in folders.read(Reading(tree, IngestOptions(), Findings()))}
    except Invalid:
        return
    seen: defaultdict[str, dict[str, Sample]] = defaultdict(dict)
    for sample in samples:
        if sample.path in folder_of:
            seen[folder_of[sample.path]].setdefault(sample.label, sample)
    mixed = next((list(labels.values()) for labels in seen.values() if len(labels) > 1), None)
    if len(seen) > 1 and mixed:
        first, second = mixed[:2]
        raise Invalid(
            "ambiguous_layout",
            f"The images lie in folders that could be classes, but a label file disagrees with them: {first.path} is "
            f"{first.label!r} ({first.origin}) and {second.path} is {second.label!r}. "
            f"Set `layout` to {layout} or to folders.",
        )
