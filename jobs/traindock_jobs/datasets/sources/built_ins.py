"""Datasets that are known by name."""

import hashlib
import http.client
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from traindock_core.errors import Invalid

from ..tree import Tree
from .locations import read_local, read_s3

_IDX_FILES = [f"{split}-{part}-ubyte.gz" for split in ("train", "t10k") for part in ("images-idx3", "labels-idx1")]
_LARGEST_DOWNLOAD = 100 << 20


def _digits(tree: Tree, scratch: Path) -> None:
    """The test part of Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak (UCI; CC BY 4.0).

    Each row has 8×8 values from 0 to 16, and then the digit.
    """
    for number, row in enumerate(np.loadtxt(Path(__file__).with_name("digits.csv.gz"), int, delimiter=",")):
        file = BytesIO()
        Image.fromarray(np.round(row[:-1].reshape(8, 8) * 255 / 16).astype(np.uint8)).save(file, "PNG")
        tree.add(f"{row[-1]}/{number:04}.png", [file.getvalue()])


@dataclass(frozen=True)
class _Idx:
    name: str
    home: str
    md5s: str  # of `_IDX_FILES`, as their makers publish them
    classes: str = ""

    def __call__(self, tree: Tree, scratch: Path) -> None:
        mirror = tree.settings.dataset_mirror
        for file, md5 in zip(_IDX_FILES, self.md5s.split(), strict=True):
            location = f"{mirror.rstrip('/')}/{self.name}/{file}" if mirror else self.home + file
            data = self._fetch(location)
            # A mirror is the operator's word for what the dataset is, and gzip has a checksum of its own.
            if not mirror and hashlib.md5(data, usedforsecurity=False).hexdigest() != md5:
                raise self._unavailable(location, "it is not the published file")
            tree.add(file, [data])
        if self.classes:
            tree.add("classes.txt", [self.classes.replace(", ", "\n").encode()])

    def _fetch(self, location: str) -> bytes:
        try:
            if not location.startswith(("http://", "https://")):
                return Path(location).expanduser().read_bytes()
            with urllib.request.urlopen(location, timeout=30) as response:
                return bytes(response.read(_LARGEST_DOWNLOAD))
        except (OSError, http.client.HTTPException) as error:
            raise self._unavailable(location, getattr(error, "reason", error)) from None

    def _unavailable(self, location: str, cause: object) -> Invalid:
        scheme, slashes, rest = location.partition("://")
        shown = scheme + slashes + rest.rpartition("@")[2]  # without a password
        return Invalid(
            "source_unavailable",
            f"Could not fetch {shown} ({cause}). With no internet, set TRAINDOCK_DATASET_MIRROR on the keeper to "
            f"a URL or a folder that has {self.name}/{_IDX_FILES[0]} and its three fellows.",
        )


def _stanford_cars(tree: Tree, scratch: Path) -> None:
    copy = tree.settings.stanford_cars
    if copy and copy.startswith("s3://"):
        read_s3(copy, tree, scratch)
    elif copy and Path(copy).expanduser().exists():
        read_local(Path(copy).expanduser(), tree)
    else:
        raise Invalid(
            "source_unavailable",
            "Stanford Cars is no longer published. Set TRAINDOCK_STANFORD_CARS on the keeper to the folder, "
            "archive or s3:// address of a copy." + (" Nothing is at the path that it has now." if copy else ""),
        )


BUILT_INS: dict[str, Callable[[Tree, Path], None]] = {
    "digits": _digits,
    "mnist": _Idx(
        "mnist",
        "https://ossci-datasets.s3.amazonaws.com/mnist/",
        "f68b3c2dcbeaaa9fbdd348bbdeb94873 d53e105ee54ea40749a09fcbcd1e9432 "
        "9fb629c4189551a2d022fa330f9573f3 ec29112dd5afa0611ce80d1b7f02629c",
    ),
    "fashion-mnist": _Idx(
        "fashion-mnist",
        "http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/",
        "8d4fb7e6c68d591d4c3dfef9ec88bf0d 25c81989df183df01b3e8a0aad5dffbe "
        "bef4ecab320f06d8554ea6380940ec79 bb300cfdad3c16e7a12a480ee83cd310",
        "T-shirt/top, Trouser, Pullover, Dress, Coat, Sandal, Shirt, Sneaker, Bag, Ankle boot",
    ),
    "stanford-cars": _stanford_cars,
}
