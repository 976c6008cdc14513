"""Datasets that are known by name."""

import hashlib
import http.client
import ssl
import urllib.request
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import unquote_to_bytes, urlsplit

import numpy as np
from PIL import Image

from traindock_core.errors import Invalid
from traindock_core.host.loopback import is_loopback

from ..tree import Tree
from .locations import read_local, read_s3

_IDX_FILES = [f"{split}-{part}-ubyte.gz" for split in ("train", "t10k") for part in ("images-idx3", "labels-idx1")]
_LARGEST_DOWNLOAD = 100 << 20


def _sample_photos(tree: Tree, scratch: Path) -> None:
    """Photos of fish, monuments and tools, in the public domain. CREDITS.txt beside them names their authors."""
    for file in sorted(Path(__file__).with_name("sample_photos").glob("*/*.jpg")):
        tree.add(f"{file.parent.name}/{file.name}", [file.read_bytes()])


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
                raise self._unavailable(location, "It is not the published file. Check for a firewall or sign-in page.")
            tree.add(file, [data])
        if self.classes:
            tree.add("classes.txt", [self.classes.replace(", ", "\n").encode()])

    def _fetch(self, location: str) -> bytes:
        if not location.startswith(("http://", "https://")):
            try:
                return Path(location).expanduser().read_bytes()
            except OSError as error:
                raise self._unavailable(location, f"{error.strerror}. Put the file there, readable by all.") from None
        try:
            return _download(location)
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise self._unavailable(location, _explain(error, location)) from None

    def _unavailable(self, location: str, explanation: str) -> Invalid:
        return Invalid(
            "source_unavailable",
            f"Could not fetch {_without_password(location)}. {explanation} Or set TRAINDOCK_DATASET_MIRROR on the "
            f"keeper to a URL or a folder that has {self.name}/{_IDX_FILES[0]} and the three other files.",
        )


class _ProxyUnlessLoopback(urllib.request.ProxyHandler):
    """Chooses anew for each redirect, so a mirror on this machine can send us to one that is not."""

    def proxy_open(self, req: urllib.request.Request, proxy: str, type: str) -> object:
        if not _proxy_variable(req.full_url):
            return None
        if proxy.startswith("socks"):
            raise URLError("the keeper cannot use a SOCKS proxy, only an HTTP one")
        return super().proxy_open(req, proxy, type)


def _proxy_variable(url: str) -> str | None:
    """Return the name of the variable that sends the URL to a proxy. Its value may hold a password."""
    parts = urlsplit(_without_password(url))
    is_direct = is_loopback(url) or urllib.request.proxy_bypass(parts.netloc)
    return f"{parts.scheme}_proxy" if parts.scheme in urllib.request.getproxies() and not is_direct else None


def _without_password(location: str) -> str:
    scheme, slashes, rest = location.partition("://")
    return scheme + slashes + rest.rpartition("@")[2]


def _download(url: str) -> bytes:
    parts = urlsplit(url)
    request = urllib.request.Request(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl())
    if parts.username:  # which urllib would take for a part of the host's name
        credentials = b64encode(unquote_to_bytes(f"{parts.username}:{parts.password or ''}")).decode()
        request.add_unredirected_header("Authorization", f"Basic {credentials}")
    with urllib.request.build_opener(_ProxyUnlessLoopback).open(request, timeout=30) as response:
        data = bytes(response.read(_LARGEST_DOWNLOAD))
        if response.length:  # a read with a limit raises nothing when the connection ends early
            raise ConnectionError(f"only {len(data)} of {len(data) + response.length} bytes were read")
        return data


def _explain(error: Exception, url: str) -> str:
    """Return the cause of a failed download, and its mend."""
    if isinstance(error, HTTPError):
        if error.code == 407:
            return "The proxy answered 407: it needs a password. Write its URL as http://USER:PASSWORD@HOST:PORT."
        proxy = _proxy_variable(url)
        answered = f"The server{f', or the proxy in {proxy},' if proxy else ''} answered {error.code}"
        if error.code in (401, 403):
            return f"{answered}: access is refused. Check the mirror's password, or have the firewall allow it."
        if error.code in (408, 429) or error.code >= 500:
            return f"{answered}: it is busy or failing. Import the dataset again later."
        return f"{answered}: it does not serve that file. If it is a mirror, add the file to it."
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"The server's certificate is not trusted ({cause.verify_message}). "
            "Set SSL_CERT_FILE on the keeper to a file with its authority's certificate."
        )
    if isinstance(cause, ValueError | http.client.InvalidURL):  # whose text may quote a password
        return "That address, or the proxy's, is not a valid URL. Correct it."
    if proxy := _proxy_variable(url):
        return (
            f"The proxy in {proxy} did not reach the server ({cause}). "
            "Check the proxy's address and password, or add the server to no_proxy."
        )
    return f"The connection failed ({cause}). Check the keeper's network, and http_proxy and https_proxy if needed."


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
    "sample-photos": _sample_photos,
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
