"""Name the files that an ingested dataset is stored as.

manifest.json    classes, split sizes, and a hash of all that training reads
index.npy        one row for each image: where its bytes lie, its class, its split
report.json      what ingest found; training does not read it
names.jsonl      each image's original name, in the index's order
shard-00000 …    the images' bytes, end to end
"""

import numpy as np

MANIFEST = "manifest.json"
INDEX = "index.npy"
NAMES = "names.jsonl"

SPLITS = ("train", "validation", "test")
INDEX_ROW = np.dtype([("shard", "<u4"), ("offset", "<u8"), ("length", "<u4"), ("label", "<u4"), ("split", "u1")])


def shard_name(number: int) -> str:
    """Return the file name of the shard with this number."""
    return f"shard-{number:05}"
