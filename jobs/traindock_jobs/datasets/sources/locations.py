"""Archives and folders that the service reads in place: in S3, or on the keeper's disk."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path

from traindock_core.errors import Invalid, NotFound, Unavailable
from traindock_core.store.storage import Entry, Storage

from ..limits import check_size
from ..tree import Tree
from .archives import unpack, unpack_chunks
from .zips import CHUNK

_DOWNLOADS = 16
_SMALL_OBJECT = 8 << 20


def read_s3(url: str, tree: Tree, scratch: Path) -> None:
    from traindock_core.store.storage.s3 import S3Storage

    bucket, _, key = url.removeprefix("s3://").partition("/")
    storage = S3Storage(f"s3://{bucket}", tree.settings.s3_endpoint)
    try:
        prefix = key.rstrip("/") + "/" if key else ""
        if key == prefix or not _read_archive(storage, key, tree, scratch):
            _read_prefix(storage, prefix, tree, url)
    except (NotFound, Unavailable) as error:  # unlike our own bucket, this one is not waited for
        raise Invalid("source_unavailable", f"{url} cannot be read. {error.message}") from None


def read_local(path: Path, tree: Tree) -> None:
    if not path.is_dir():
        unpack(path, tree)
        return
    for folder, _, names in os.walk(path):
        for file in (Path(folder, name) for name in sorted(names)):
            if file.is_file():
                with file.open("rb") as stream:
                    tree.add(file.relative_to(path).as_posix(), iter(lambda: stream.read(CHUNK), b""))
            else:
                tree.name(file.relative_to(path).as_posix(), None)


def _read_archive(storage: Storage, key: str, tree: Tree, scratch: Path) -> bool:
    try:
        chunks = storage.read(key)
    except NotFound:
        return False
    if not (first := next(chunks, b"")):  # some servers answer for a folder with an empty object
        return False
    unpack_chunks(chain([first], chunks), tree, scratch)
    return True


def _read_prefix(storage: Storage, prefix: str, tree: Tree, url: str) -> None:
    entries = []
    for entry in islice(storage.list(prefix), tree.settings.max_files + 1):
        tree.advanced()
        entries.append(entry)
    if not entries:
        raise Invalid("source_unavailable", f"There is no object at {url}, and none under it.")
    check_size(tree.settings, files=len(entries), expanded_bytes=sum(entry.size for entry in entries))

    def fetch_if_small(entry: Entry) -> list[bytes] | None:
        return list(storage.read(entry.key)) if entry.size <= _SMALL_OBJECT else None

    with ThreadPoolExecutor(_DOWNLOADS) as pool:
        for start in range(0, len(entries), 2 * _DOWNLOADS):
            batch = entries[start : start + 2 * _DOWNLOADS]
            for entry, chunks in zip(batch, pool.map(fetch_if_small, batch), strict=True):
                tree.add(entry.key.removeprefix(prefix), storage.read(entry.key) if chunks is None else chunks)
