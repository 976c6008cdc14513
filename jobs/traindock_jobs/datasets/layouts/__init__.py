"""Read which picture shows what. Each way for a dataset to say so is a module, and a line in `LAYOUTS`."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from traindock_core.entities import DatasetContents, IngestOptions
from traindock_core.errors import Invalid

from ..findings import Findings
from ..inventory import Inventory
from ..labels import reconcile, require_two_classes
from ..roles import Role, set_aside
from ..samples import Sample
from ..several_labels import SeveralLabels
from ..split_names import split_named
from . import coco, cvat, downloaded, file_names, folders, idx, json_files, lists, stanford_cars, tables, voc
from .beside_folders import refuse_contradiction, refuse_omission, with_folder_names, with_training_folders
from .class_names import with_names
from .given_splits import with_splits
from .groups import with_groups
from .reading import Reading
from .unused_files import describe_mismatch, note_the_rest, refuse_unread

# In the order that they are tried. Each gives no samples for a dataset that is not of its kind.
LAYOUTS: dict[str, Callable[[Reading], list[Sample]]] = {
    "traindock": downloaded.read,
    "stanford_cars": stanford_cars.read,
    "idx": idx.read,
    "coco": coco.read,
    "cvat": cvat.read,
    "voc": voc.read,
    "parquet": tables.read_parquet,
    "csv": tables.read,
    "list": lists.read,
    "json": json_files.read,
    "folders": folders.read,
    "file_names": file_names.read,
}
_BY_PATH = ("folders", "file_names")
_WITH_BOXES = ("coco", "voc")
_SELF_CONTAINED = ("traindock", "stanford_cars", "idx")


@dataclass(frozen=True, kw_only=True)
class Labelled:
    """A dataset as its labels describe it, before any image is decoded."""

    layout: str
    samples: list[Sample]
    declared: list[str]  # the classes that label files name, whether or not they have images
    is_guess: bool  # whether the labels are from a column that is not named as labels
    roles: dict[str, Role]  # of every file but the samples' images
    pixel_range: str | None = None  # as the option has it, where the files state one
    multi_label: bool = False


def read_labels(
    inventory: Inventory, options: IngestOptions, findings: Findings, parent: DatasetContents | None = None
) -> Labelled:
    """Return the dataset's samples, or raise `Invalid` if they are in doubt or too few. Warnings go to `findings`.

    Files that are added to a `parent` may be of one class, or of one split.
    """
    noted = Findings()
    try:
        return _read_labels(inventory, options, noted, parent)
    except SeveralLabels as several:
        if options.multi_label is not None or not several.is_unambiguous:
            raise
        return _read_labels(inventory, replace(options, multi_label=True), noted := Findings(), parent)
    finally:
        findings.add(noted)


def _read_labels(
    inventory: Inventory, options: IngestOptions, findings: Findings, parent: DatasetContents | None
) -> Labelled:
    layout, samples, reading = _first_layout(inventory, options, findings, parent)
    if samples and layout != "traindock":
        samples = _completed(layout, samples, reading)
    if _has_classes(samples) and layout not in _SELF_CONTAINED:
        refuse_unread(layout, samples, reading)
    used = (path for path, (role, _) in reading.roles.items() if role != "set_aside")
    reading.tree.note_guessed_encodings(used, reading.findings)
    note_the_rest(samples, reading)
    findings.add(reading.findings)
    names_files = options.labels or options.label_column or options.file_column
    if names_files and layout in _BY_PATH and not options.label_pattern:
        message = "`labels`, `label_column` or `file_column` is set, but no label file that names the images was found."
        raise Invalid("no_labels", message + describe_mismatch(reading) + findings.summary())
    if options.layout and not samples:
        message = f"No labelled image was found in the layout {layout}."
        raise Invalid("no_labels", message + describe_mismatch(reading) + findings.summary())
    kept = reconcile(samples, findings, parent.classes if parent else (), multi_label=reading.is_multi_label)
    if not (parent and kept):
        require_two_classes(kept, inventory, findings, lambda: describe_mismatch(reading))
    dropped = dict.fromkeys({one.path for one in samples} - {one.path for one in kept}, set_aside("unlabelled"))
    return Labelled(
        layout=layout,
        samples=kept,
        declared=reading.classes,
        is_guess=bool(reading.guessed_column),
        roles=reading.roles | dropped,
        pixel_range=reading.pixel_range,
        multi_label=reading.is_multi_label,
    )


def _first_layout(
    inventory: Inventory, options: IngestOptions, findings: Findings, parent: DatasetContents | None
) -> tuple[str, list[Sample], Reading]:
    """Return the first layout that finds labels, with its samples. Failing any, return the folders' one class."""
    stated = "file_names" if options.label_pattern else options.layout
    if options.label_pattern and options.layout not in (None, "folders", "file_names"):
        raise Invalid("ambiguous_layout", f"`label_pattern` and the layout {options.layout} both say where labels are.")
    fallback = None
    for name in [stated] if stated else LAYOUTS:
        is_like_parent = parent is not None and name == parent.layout
        if parent and name == "file_names" and not (stated or is_like_parent):
            continue  # the names of a few added files may look like classes by chance
        reading = Reading(inventory, options, parent)
        samples = LAYOUTS[name](reading)
        if parent and samples and samples[0].label in parent.classes:
            return name, samples, reading
        if stated or _has_classes(samples) or (samples and name not in _BY_PATH):
            return name, samples, reading
        if name == "folders":
            fallback = name, [one for one in samples if not (parent and split_named(one.label))], reading
        else:
            findings.add(reading.findings)
    assert fallback
    return fallback


def _has_classes(samples: list[Sample]) -> bool:
    return any(sample.label != samples[0].label for sample in samples)


def _completed(layout: str, samples: list[Sample], reading: Reading) -> list[Sample]:
    """Return the samples with what the dataset says outside the layout's own files."""
    near = samples[-1].listed_in or samples[-1].path
    from_files = layout not in (*_BY_PATH, *_SELF_CONTAINED)
    is_embedded = layout == "parquet" and any(one.image_column for one in reading.tree.unpacked.values())
    if not (samples := with_splits(layout, samples, reading)):
        return samples
    # Folders cannot say what a label file with several labels does, so they do not compete with it.
    folders_compete = not (reading.is_stated or reading.is_multi_label)
    if from_files and layout not in _WITH_BOXES and not is_embedded:
        if folders_compete:
            refuse_contradiction(layout, samples, reading)
        samples = with_training_folders(samples, reading)
    if from_files and folders_compete and not is_embedded:
        refuse_omission(layout, samples, reading)
    if layout not in _SELF_CONTAINED and not reading.classes:
        samples = with_names([one for one in samples if one.label], near, reading) + [
            one for one in samples if not one.label
        ]
    if from_files and layout not in _WITH_BOXES and not reading.is_multi_label:
        samples = with_folder_names(samples)
    return with_groups(samples, reading)
