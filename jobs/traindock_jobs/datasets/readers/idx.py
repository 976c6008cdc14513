"""Read IDX, the format of MNIST: one file of images and one of labels for each split, plain or gzipped."""

import gzip
import math
import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import IO

from PIL import Image

from traindock_core.errors import Invalid

from ..limits import check_size, past_limit
from ..split_names import split_of
from .annotations import Annotation, LabelFile
from .reading import Reading

_IMAGES = re.compile(r"(.*)images[-.]idx3[-.]ubyte(\.gz)?")
_LABELS = re.compile(r"(.*)labels[-.]idx1[-.]ubyte(\.gz)?")


def read(reading: Reading) -> Iterator[LabelFile]:
    """Yield each split's labels, and add its images to the tree."""
    # By file name alone: copies often hold the same file twice, zipped and not, or in a folder of its own name.
    images, labels, roles, how = dict[str, str](), dict[str, str](), {}, "IDX images or labels"
    for path in reading.inventory.others:
        for pattern, by_prefix in ((_IMAGES, images), (_LABELS, labels)):
            if match := pattern.fullmatch(path.rpartition("/")[2]):
                by_prefix.setdefault(match[1] or split_of(path) or "", path)
                roles[path] = "labels", how
    for prefix, path in images.items():
        if prefix not in labels:
            raise Invalid("bad_label_file", f"{path} has no labels-idx1-ubyte file to go with it.")
        try:
            annotations = list(_annotations(path, labels[prefix], reading))
        except (OSError, EOFError, zlib.error, struct.error) as error:
            raise Invalid("bad_label_file", f"{path} or its labels are cut off or damaged ({error}).") from None
        yield LabelFile(labels[prefix], how, annotations, companions=roles, is_complete=True)


def _annotations(images_path: str, labels_path: str, reading: Reading) -> Iterator[Annotation]:
    tree = reading.tree
    images, (count, height, width) = _open(images_path, 3, reading)
    labels, (label_count,) = _open(labels_path, 1, reading)
    if count != label_count:
        raise Invalid(
            "bad_label_file", f"{images_path} has {count} images, but {labels_path} has {label_count} labels."
        )
    check_size(tree.settings, files=count, expanded_bytes=count * height * width)
    if height * width > tree.settings.max_pixels:
        raise past_limit(tree.settings, "max_pixels", f"{images_path} has images of {width}×{height} pixels")
    split = split_of(images_path) or "train"
    for number, label in enumerate(_exactly(labels, count)):
        file, name = BytesIO(), f"{images_path}#{number}"
        Image.frombytes("L", (width, height), _exactly(images, height * width)).save(file, "PNG", compress_level=1)
        if name not in tree.paths:  # as it is when other options are tried
            tree.add(name, [file.getvalue()])
        yield Annotation(labels_path, f"{labels_path} entry {number}", name, [str(label)], split)
    for stream in (images, labels):
        stream.read(1)  # a gzip's checksum is tested at its end


def _open(path: str, dimensions: int, reading: Reading) -> tuple[IO[bytes] | gzip.GzipFile, tuple[int, ...]]:
    data = reading.tree.read(path)
    stream = gzip.GzipFile(fileobj=BytesIO(data)) if data.startswith(b"\x1f\x8b") else BytesIO(data)
    is_idx = stream.read(4) == bytes((0, 0, 8, dimensions))
    shape = struct.unpack(f">{dimensions}I", stream.read(4 * dimensions))
    if not is_idx or not math.prod(shape):
        raise Invalid("bad_label_file", f"{path} is not an IDX file of bytes in {dimensions} dimensions.")
    return stream, shape


def _exactly(stream: IO[bytes] | gzip.GzipFile, size: int) -> bytes:
    if len(data := stream.read(size)) < size:
        raise EOFError("it ends before its last entry")
    return data
