"""Small datasets, written in a line."""

import io
import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.ingesting import ingest
from traindock_core.errors import Invalid

PETS = dict(zip("abcdef", ["cat"] * 3 + ["dog"] * 3, strict=True))
FLAT = " ".join(f"img/{name}.jpg" for name in PETS)
IN_CLASSES = " ".join(f"{label}/{name}.jpg" for name, label in PETS.items())
SPLIT_OF = dict(zip(PETS, ["train", "validation", "test"] * 2, strict=True))
UNSPLIT = {name: (label, "train") for name, label in PETS.items()}
SPLIT = {name: (label, SPLIT_OF[name]) for name, label in PETS.items()}


def saved(pixels, format):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, format)
    return file.getvalue()


def colour_png(values):
    """Pillow cannot write 16-bit colour."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", values.shape[1], values.shape[0], 16, 2, 0, 0, 0)
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in values)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def photo(seed):
    return saved(np.random.default_rng(zlib.crc32(seed.encode())).integers(30, 220, (24, 24, 3), np.uint8), "JPEG")


def mask(seed, format="PNG"):
    pixels = np.zeros((48, 48), np.uint8)
    pixels[8:32, : 8 + zlib.crc32(seed.encode()) % 32] = 255
    return saved(pixels, format)


def files(photos="", texts=None, masks=""):
    """In a text, ` / ` starts a line. A value that is not a text or bytes is written as JSON."""
    made = {name: photo(name) for name in photos.split()} | {name: mask(name) for name in masks.split()}
    for name, text in (texts or {}).items():
        text = text.replace(" / ", "\n") if isinstance(text, str) else text
        made[name] = text if isinstance(text, bytes) else (text if isinstance(text, str) else json.dumps(text)).encode()
    return made


def json_lines(items):
    return "\n".join(map(json.dumps, items)).encode()


def read(found):
    """Stem -> (class, split), with a made validation split counted as training."""
    given = any(role.detail.startswith("validation") for role in found.contents.roles)
    return {
        name.rpartition("/")[2].rpartition(".")[0]: (label, "train" if split == "validation" and not given else split)
        for name, (split, label, _) in found.rows().items()
    }


def assert_reads_again(root, archive, found):
    """The options that a dataset stores give the same dataset."""
    again = ingest(root, archive, **found.contents.read_with).contents
    assert (again.content_hash, again.read_with) == (found.contents.content_hash, found.contents.read_with)


def refusal(root, archive, **options):
    """The error, after checking that each of its suggestions gives what it says."""
    with pytest.raises(Invalid) as caught:
        ingest(root, archive, **options)
    for suggestion in getattr(caught.value, "suggestions", ()):
        contents = ingest(root, archive, **suggestion.options).contents
        assert (contents.classes, contents.images) == (suggestion.classes, sum(suggestion.splits.values()))
        assert json.dumps(suggestion.options, ensure_ascii=False) not in caught.value.message
    return caught.value
