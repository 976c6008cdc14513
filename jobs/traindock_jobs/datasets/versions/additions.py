"""Read the files that are added to a dataset."""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec

from traindock_core.entities import DatasetContents, FileRole, IngestOptions
from traindock_core.entities.datasets import KNOWN_IMAGES
from traindock_core.errors import Invalid
from traindock_core.preprocessing import PixelRange

from ..findings import Findings
from ..ingest import decode_samples, roles_of
from ..inventory import Inventory
from ..layouts import Labelled, read_labels
from ..layouts.reading import Reading
from ..layouts.unused_files import note_the_rest
from ..parquet import unpack_parquet
from ..samples import Picture, Sample
from ..several_labels import SeveralLabels, merge_folder_copies
from ..tree import Tree
from .stored_images import StoredImages

BY_REQUEST = "request"  # in place of a layout, where the request labels most of the upload
_Checksum = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]
_OF_ONE_LAYOUT: dict[str, Any] = dict.fromkeys(
    ("layout", "labels", "file_column", "label_column", "label_pattern", "group_column")
)


@dataclass(frozen=True, kw_only=True)
class Additions:
    """The decoded images of an upload."""

    pictures: Sequence[Picture] = ()
    layout: str = ""  # how they were labelled
    roles: tuple[FileRole, ...] = ()
    pixel_range: PixelRange | None  # of the new version
    labelled_by_request: frozenset[str] = frozenset()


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
    multi_label: bool,
) -> Additions:
    """Read an upload with the options that are stated for it, or else as the first version was, or else plainly.

    If `labels` names at least half of the images, the upload needs none of its own.
    """
    if multi_label or inherited.multi_label:
        inherited = replace(inherited, multi_label=multi_label)
    stated = {name: value for name, value in stated.items() if value is not None}
    plain = replace(inherited, **_OF_ONE_LAYOUT | dict(stated))
    options = plain if stated.keys() & _OF_ONE_LAYOUT.keys() else replace(inherited, **stated)
    unpack_parquet(tree, options)
    inventory = Inventory(tree, options.exclude)
    named = frozenset(labels.keys() & set(inventory.images))
    if by_request := named if 2 * len(named) >= len(inventory.images) else frozenset():
        labelled = _labelled_by_request(inventory, options, parent, {path: labels[path] for path in sorted(named)})
    else:
        try:
            labelled = _labelled(inventory, options, parent)
        except Invalid:
            if options == plain:
                raise
            labelled = _labelled(inventory, plain, parent)
    if labelled.multi_label and not multi_label:
        raise SeveralLabels("The added files give images several labels, and the dataset has one an image.")
    if parent.pixel_range:
        options = replace(options, pixel_range=",".join(f"{end:.17f}" for end in parent.pixel_range))
    pictures, pixel_range = decode_samples(labelled, tree, options)
    if not pictures:
        raise Invalid("no_images", f"No image of the upload could be added.{tree.findings.summary()}")
    return Additions(
        pictures=merge_folder_copies(pictures) if multi_label else pictures,
        layout=BY_REQUEST if by_request else labelled.layout,
        roles=roles_of(labelled, pictures),
        pixel_range=parent.pixel_range or pixel_range,
        labelled_by_request=by_request,
    )


def _labelled(inventory: Inventory, options: IngestOptions, parent: DatasetContents) -> Labelled:
    """Read the labels. A reading that fails leaves no warning behind."""
    labelled = read_labels(inventory, options, findings := Findings(), parent)
    inventory.tree.findings.add(findings)
    return labelled


def _labelled_by_request(
    inventory: Inventory, options: IngestOptions, parent: DatasetContents, labels: Mapping[str, Sequence[str]]
) -> Labelled:
    """Give the named images their labels, and the others those of the upload's own layout, if it has one.

    A folder such as `monday` is not a class, if the request gives most of its images other labels.
    """
    findings = Findings()
    try:
        own = read_labels(inventory, options, findings, parent)
    except Invalid:
        own = None
    found = own.samples if own else []
    sizes, changed = (
        Counter(one.label for one in some)
        for some in (found, (one for one in found if one.label not in labels.get(one.path, [one.label])))
    )
    classes = {*parent.classes, *itertools.chain(*labels.values())}
    kept = [
        one for one in found if one.path in labels or one.label in classes or 2 * changed[one.label] < sizes[one.label]
    ]
    missed = [Sample(path, "", "train") for path in sorted(labels.keys() - {one.path for one in found})]
    samples = [one for one in kept if one.path not in labels]
    for one in (one for one in (*kept, *missed) if one.path in labels):
        samples += [replace(one, label=label, origin="the request") for label in labels[one.path] or [""]]
    if own and len(kept) == len(found) and not missed:
        inventory.tree.findings.add(findings)
        return replace(own, samples=samples)
    note_the_rest(samples, reading := Reading(inventory, options, findings=inventory.tree.findings))
    return Labelled(layout="list", samples=samples, declared=[], is_guess=False, roles=reading.roles)
