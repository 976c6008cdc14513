"""Read the files that are added to a dataset."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import msgspec

from traindock_core.class_names import ClassNames
from traindock_core.entities import DatasetContents, FileRole, IngestOptions
from traindock_core.entities.datasets import KNOWN_IMAGES
from traindock_core.entities.ingest_options import format_pixel_range
from traindock_core.errors import Invalid
from traindock_core.normal_classes import is_named_faulty
from traindock_core.preprocessing import PixelRange
from traindock_core.tasks import GOOD, TASKS

from ..box_placing import no_box
from ..detection.unused_files import note_the_rest
from ..fault_masks import Masks, read_masks
from ..findings import Findings
from ..ingest import decode_samples, roles_of
from ..inventory import Inventory
from ..labelling import Labelled, read_labels
from ..parquet import unpack_parquet
from ..readers.box_samples import BY_THE_REQUEST, Drawn, as_box
from ..readers.reading import Reading
from ..samples import Picture, Sample, classes_of
from ..several_labels import SeveralLabels, merge_folder_copies
from ..tree import Tree
from .names import required_name
from .stored_images import StoredImages

BY_REQUEST = "request"  # in place of a layout, where the request gives the upload its labels
_DAMAGE = "spreadsheet_damage"  # a refusal that no other reading mends
_NO_LABELS = {  # the refusals of an upload with no labels of its own, and their mends
    "no_labels": " To add them all to one class, set `add_to`.",
    "no_boxes": " If they show no object, set `add_to` to an empty list.",
}
_Checksum = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]
_OF_ONE_LAYOUT: dict[str, Any] = dict.fromkeys(
    ("layout", "labels", "file_column", "label_column", "label_pattern", "group_column", "class_names")
)


@dataclass(frozen=True, kw_only=True)
class Additions:
    """The decoded images of an upload."""

    pictures: Sequence[Picture] = ()
    layout: str = ""  # how they were labelled
    roles: tuple[FileRole, ...] = ()
    pixel_range: PixelRange | None  # of the new version
    labelled_by_request: frozenset[str] = frozenset()
    masks: Masks = field(default_factory=dict)


def fill_in_known_images(tree: Tree, held: StoredImages) -> None:
    """Add the images that the upload only lists, so that it reads as the whole folder would."""
    if KNOWN_IMAGES not in tree.paths:
        return
    try:
        known = msgspec.json.decode(tree.take(KNOWN_IMAGES), type=dict[str, _Checksum])
    except msgspec.DecodeError as error:
        raise Invalid("bad_label_file", f"{KNOWN_IMAGES} must map paths to SHA-256 checksums: {error}.") from None
    for path, checksum in known.items():
        if (sha256 := bytes.fromhex(checksum)) not in held:
            raise Invalid("unknown_image", f"{KNOWN_IMAGES} lists {path}, whose bytes the dataset does not hold.")
        tree.add(path, [held.read(sha256)])


def read_additions(
    tree: Tree,
    parent: DatasetContents,
    inherited: IngestOptions,
    stated: Mapping[str, Any],
    labels: Mapping[str, Sequence[str]],
    *,
    add_to: Sequence[str] | None,
    boxes: Drawn,
    classes: Collection[str],
    task: str,
) -> Additions:
    """Read an upload with the options that are stated for it, or else as the first version was, or else plainly.

    An image that `labels`, `boxes` or `add_to` labels needs no label of its own. `classes` has every name that a folder
    of one of the dataset's classes may have.
    """
    multi_label = TASKS[task].multi_label
    inherited = replace(inherited, task=task, normal_class=None, box_format=None)
    if multi_label or inherited.multi_label:
        inherited = replace(inherited, multi_label=multi_label)
    stated = {name: value for name, value in stated.items() if value is not None and name != "normal_class"}
    plain = replace(inherited, **_OF_ONE_LAYOUT | dict(stated))
    states_layout = bool(stated.keys() & _OF_ONE_LAYOUT.keys())
    options = plain if states_layout else replace(inherited, **stated)
    unpack_parquet(tree, options)
    inventory = Inventory(tree, options.exclude)
    inventory = inventory.with_fault_masks() if options.has_verdicts else inventory
    named = {path: given for path in inventory.images if (given := labels.get(path, add_to)) is not None}
    drawn = {path: boxes[path] for path in inventory.images if path in boxes}
    named |= dict.fromkeys(drawn, ())
    own, findings, is_partial = None, Findings(), len(named) < len(inventory.images)
    try:
        own = _own_labels(inventory, [options, plain], parent, findings, drawn)
    except Invalid as error:
        # A label file that cannot be read may have boxes, which must not be lost.
        is_needed = options.has_boxes and error.code not in _NO_LABELS and len(drawn) < len(inventory.images)
        if not named or is_needed or (is_partial and (states_layout or error.code == _DAMAGE)):
            raise Invalid(error.code, error.message + _NO_LABELS.get(error.code, "")) from None
        if error.code not in _NO_LABELS and is_partial:
            tree.findings.note("unused_own_labels", error.message)
    found, known = own.samples if own else [], ClassNames({*classes, *itertools.chain(*named.values())})
    trusts_paths = bool(stated.keys() & {"layout", "label_pattern"})
    if options.has_verdicts and not (named or trusts_paths):
        _refuse_lone_folder(found, known, parent)
    kept = found if trusts_paths else _without_doubtful_folders(found, named, known, tree.findings)
    # Where an image has a label of its own, the request corrects it, unless the request labels the whole upload.
    corrected = {one.path for one in kept if is_partial or (options.has_boxes and one.box)} - drawn.keys()
    if options.has_boxes and add_to is not None and (boxed := {one.path for one in kept if one.box} & corrected):
        cause = f"`add_to` says that the added images show no object, but the upload gives {min(boxed)} a box."
        raise Invalid("invalid_request", f"{cause} Leave `add_to` out.")
    by_request = {path: given for path, given in named.items() if path not in corrected}
    samples = [*(one for one in kept if one.path not in by_request), *_samples_with(by_request, found)]
    samples = _with_drawn(samples, drawn) if options.has_boxes else samples
    if own and {one.path for one in samples} == {one.path for one in found}:
        tree.findings.add(findings)
        labelled = replace(own, samples=samples)
    else:
        labelled = _with_the_rest_set_aside(samples, inventory, options)
    if labelled.multi_label and not multi_label:
        raise SeveralLabels("The added files give images several labels, and the dataset has one an image.")
    if parent.pixel_range:
        options = replace(options, pixel_range=format_pixel_range(parent.pixel_range))
    pictures, pixel_range = decode_samples(labelled, tree, options)
    if not pictures:
        raise Invalid("no_images", f"No image of the upload could be added.{tree.findings.summary()}")
    return Additions(
        pictures=merge_folder_copies(pictures) if multi_label else pictures,
        layout=BY_REQUEST if by_request else labelled.layout,
        roles=roles_of(labelled, pictures),
        pixel_range=parent.pixel_range or pixel_range,
        labelled_by_request=frozenset(by_request),
        masks=read_masks(inventory.fault_masks, pictures, tree),
    )


def _own_labels(
    inventory: Inventory, choices: Sequence[IngestOptions], parent: DatasetContents, findings: Findings, drawn: Drawn
) -> Labelled:
    """Read the labels with the first of some options that fits. A reading that fails leaves no warning behind."""
    options, *others = dict.fromkeys(choices)
    try:
        labelled = read_labels(inventory, options, noted := Findings(), parent, drawn)
    except Invalid as error:
        if not others or error.code == _DAMAGE:
            raise
        return _own_labels(inventory, others, parent, findings, drawn)
    findings.add(noted)
    return labelled


def _refuse_lone_folder(samples: Sequence[Sample], classes: ClassNames, parent: DatasetContents) -> None:
    """Refuse an upload whose only label is a folder such as `monday`. As a new class, it would be a fault."""
    label, *others = classes_of(samples)
    is_sorted = others or any(one.origin or one.split != "train" for one in samples)
    if not (is_sorted or classes.like(label) or is_named_faulty(label)):
        mend = f"Set `add_to`: to {parent.normal_class or GOOD!r} for good parts, or to the name of their fault."
        raise Invalid("no_labels", f"The added photos lie in the folder {label!r}, which is no class. {mend}")


def _without_doubtful_folders(
    samples: list[Sample], named: Collection[str], classes: ClassNames, findings: Findings
) -> list[Sample]:
    """Return the samples whose labels are believed.

    If the request labels a file that is in no class's folder, the upload is not sorted by class. So a folder such as
    `monday` makes no new class.
    """
    if all(any(map(classes.like, path.split("/")[:-1])) for path in named):
        return samples
    by_path = {one.label for one in samples if one.label and not one.origin}
    doubtful = {label for label in by_path if not classes.like(label)}
    for label in sorted(doubtful.intersection(one.label for one in samples if one.path not in named)):
        findings.note("unused_own_labels", f"{label!r} is not a class")
    return [one for one in samples if one.origin or one.label not in doubtful]


def _samples_with(labels: Mapping[str, Sequence[str]], found: Sequence[Sample]) -> list[Sample]:
    """Return samples that have these labels, with the splits and groups that the upload gives their files."""
    own = dict.fromkeys(replace(one, label="", origin="") for one in found if one.path in labels)
    others = [Sample(path, "", "train") for path in sorted(labels.keys() - {one.path for one in own})]
    return [
        replace(one, label=label, origin=BY_THE_REQUEST)
        for one in (*own, *others)
        for label in labels[one.path] or [""]
    ]


def _with_drawn(samples: Sequence[Sample], drawn: Drawn) -> list[Sample]:
    """Return the samples with a request's boxes in place of the upload's. Refuse a label that has no box."""
    kept = [one for one in samples if one.path not in drawn]
    if whole := next((one for one in kept if one.label and not one.box), None):
        raise no_box(whole.path, whole.label)
    for path, one in {one.path: replace(one, box=None) for one in samples if one.path in drawn}.items():
        kept += [
            replace(one, label=required_name(box.label, f"`boxes` gives {path}"), box=as_box(box))
            for box in drawn[path]
        ] or [one]
    return kept


def _with_the_rest_set_aside(samples: list[Sample], inventory: Inventory, options: IngestOptions) -> Labelled:
    note_the_rest(samples, reading := Reading(inventory, options, findings=inventory.tree.findings))
    return Labelled(options=IngestOptions(layout="list"), samples=samples, roles=reading.roles)
