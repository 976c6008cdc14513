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

import numpy as np

MANIFEST = "manifest.json"
INDEX = "index.npy"
NAMES = "names.jsonl"
GROUPS = "groups.jsonl"
LABEL_SETS = "label_sets.json"
GIVEN = "given.json"

SPLITS = ("train", "validation", "test")
INDEX_ROW = np.dtype([("shard", "<u4"), ("offset", "<u8"), ("length", "<u4"), ("label", "<u4"), ("split", "u1")])

THUMBNAIL_SIDE = 16
# The thumbnail is the image's greys at that size, and then its mean red, green and blue.
FINGERPRINT = np.dtype(
    [("sha256", "V32"), ("width", "<u4"), ("height", "<u4"), ("thumbnail", f"V{THUMBNAIL_SIDE**2 + 3}")]
)
SHARD_ROW = np.dtype([("offset", "<u8"), ("fingerprint", FINGERPRINT)])


def shard_name(number: int) -> str:
    """Return the file name of the shard with this number."""
    return f"shard-{number:05}"


def fingerprints_name(number: int) -> str:
    """Return the file name of the fingerprints of the shard with this number."""
    return f"{shard_name(number)}.npy"
