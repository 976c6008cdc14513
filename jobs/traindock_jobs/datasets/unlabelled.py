"""Read images that have no labels, with a dataset's decoder, limits and rules for copies."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from traindock_core.entities import IngestOptions
from traindock_core.entities.ingest_options import format_pixel_range
from traindock_core.errors import Invalid, TooLarge
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import FINGERPRINT

from .detection.unused_files import ARCHIVES
from .duplicates import same_pictures
from .fingerprints import Fingerprints
from .inspecting import inspect_all
from .inventory import Inventory
from .parquet import unpack_parquet
from .samples import Picture, Sample
from .tree import Tree, suffix


def read_unlabelled(
    tree: Tree, exclude: str | None, pixel_range: PixelRange | None, most: int
) -> tuple[list[Picture], PixelRange | None]:
    """Return the pictures that decode, and the range that scales those of over 8 bits. Folders give no labels."""
    options, findings = IngestOptions(exclude=exclude), tree.findings
    if pixel_range:
        options = replace(options, pixel_range=format_pixel_range(pixel_range))
    unpack_parquet(tree, options)
    inventory = Inventory(tree, exclude)
    if len(inventory.images) > most:
        raise TooLarge(
            "limit_exceeded", f"The source has {len(inventory.images):,} images. Add up to {most:,} at a time."
        )
    for path, code in inventory.aside.items():
        if code != "excluded":
            findings.note(code, path)
    for path in inventory.others:
        findings.note("nested_archive" if suffix(path) in ARCHIVES else "not_an_image", path)
    pictures, found = inspect_all([Sample(path, "", "train") for path in inventory.images], tree, options)
    if not pictures:
        raise Invalid("no_images", f"Nothing in the source can be read as an image.{findings.summary()}")
    return pictures, pixel_range or found


def find_copies(known: Fingerprints, new: Sequence[Picture]) -> dict[str, str]:
    """Return, for each new picture that shows an earlier one again, the checksum of that one by its own."""
    every = np.concatenate([known, np.fromiter((one.fingerprint for one in new), FINGERPRINT)])
    checksums = [one.hex() for one in every["sha256"].tolist()]
    return {
        checksums[at]: checksums[min(members)]
        for members in same_pictures(every).members()
        for at in members
        if at >= len(known) and checksums[at] != checksums[min(members)]
    }
