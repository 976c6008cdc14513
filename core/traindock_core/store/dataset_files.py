"""Name the files that a version of a dataset is stored as.

manifest.json    classes, split sizes, and a hash of all that training reads
index.npy        one row for each image: where its bytes lie, its class, its split
names.jsonl      each image's original name, in the index's order
groups.jsonl     each image's group, if any has one
label_sets.json  with several labels an image: the distinct lists of classes. A row's `label` then numbers its list
given.json       what each folder said of its files when it was last given. A first version has none
report.json      what ingest found; training does not read it
shard-00000 …    the images' bytes, end to end
shard-00000.npy  a fingerprint of each image in that shard, by offset. Format 1 has none

Versions share shards and their fingerprints. A version numbers its shards from 0, so the name that it gives a shard
may differ from the end of the shard's key.
"""

from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.lib.recfunctions import require_fields
from numpy.typing import NDArray

MANIFEST = "manifest.json"
INDEX = "index.npy"
NAMES = "names.jsonl"
GROUPS = "groups.jsonl"
LABEL_SETS = "label_sets.json"
GIVEN = "given.json"

SPLITS = ("train", "validation", "test")
INDEX_ROW = np.dtype([("shard", "<u4"), ("offset", "<u8"), ("length", "<u4"), ("label", "<u4"), ("split", "u1")])

THUMBNAIL_SIDE = 16
FINGERPRINT = np.dtype(
    [
        ("sha256", "V32"),
        ("width", "<u4"),
        ("height", "<u4"),
        ("thumbnail", f"V{THUMBNAIL_SIDE**2 + 3}"),  # the greys at that size, and then the mean red, green and blue
        ("pixel_crc", "<u4"),  # of the decoded pixels, which editing a file's metadata leaves as they were
        ("encoding_crc", "<u4"),  # of the file's format and JPEG tables, which the shots of one camera share
    ]
)
SHARD_ROW = np.dtype([("offset", "<u8"), ("fingerprint", FINGERPRINT)])


def load_fingerprints(file: Path | BinaryIO, row: np.dtype[np.void] = SHARD_ROW) -> NDArray[np.void]:
    """Return a shard's rows or, given `FINGERPRINT`, a model's. The CRCs are 0 in a file of format 2."""
    rows: NDArray[np.void] = np.load(file, allow_pickle=False)
    return rows if rows.dtype == row else require_fields(rows, row)


def shard_name(number: int) -> str:
    """Return the file name of the shard with this number."""
    return f"shard-{number:05}"


def fingerprints_name(number: int) -> str:
    """Return the file name of the fingerprints of the shard with this number."""
    return f"{shard_name(number)}.npy"
