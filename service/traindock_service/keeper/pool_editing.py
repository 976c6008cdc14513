"""Change a line's pool of images.

An editor puts a new token in the pool's record, writes new files under that token, and then swaps them in, provided
that the token is still there. So of two editors only the later one can save, and it has seen all that the other saved.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Dataset, DatasetContents, ImagePool, StoredFile
from traindock_core.errors import Invalid, NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.dataset_files import INDEX, image_ids, is_shard_file, load_fingerprints
from traindock_core.store.pool_table import CONTENTS, SPANS, PoolContents, PoolTable, Shard
from traindock_core.store.storage.transfer import download, read_whole


class Superseded(Exception):
    """Another editor has taken the pool over, or the line is gone. Nothing is lost by starting again."""


class PoolEditor:
    """One claim on a line's pool. Changes to `table` take effect with `save`."""

    def __init__(self, backend: Backend, line: str, project: str) -> None:
        self.backend, self.line = backend, line
        records, id = backend.records, ImagePool.id_for(line)

        def require_line() -> None:
            if records.was_deleted(ImagePool, id):
                raise Superseded

        if not records.find(ImagePool, id):
            records.create(ImagePool(id=id, project=project), check=require_line)
        self.pool = self._update(id, lambda old: old)
        self._table: PoolTable | None = None

    @property
    def table(self) -> PoolTable:
        """Return the pool's table, which is read on first use."""
        if not self._table:
            files = {file.name: self.read(file) for file in self.pool.files}
            self._table = PoolTable(PoolContents.decode(files[CONTENTS]), files[SPANS]) if files else PoolTable()
        return self._table

    @property
    def prefix(self) -> str:
        """Return where new files of the pool are safe from the clean-up. It changes with each `save`."""
        return f"{Dataset.prefix(self.line)}{self.pool.token}/"

    def add_version(self, dataset: Dataset, contents: DatasetContents) -> DatasetContents:
        """Take in a version that has just been made. Return its contents without its shards, which are the pool's."""
        files = {file.name: file for file in contents.files}
        self.table.add_version(dataset.id, dataset.parent, np.load(BytesIO(self.read(files[INDEX]))))
        for shard in shards_among(files).values():
            self.table.place(shard, *self.images_in(shard))
        return replace(contents, files=tuple(file for file in contents.files if not is_shard_file(file.name)))

    def images_in(self, shard: Shard) -> tuple[NDArray[np.bytes_], NDArray[np.int64], NDArray[np.int64]]:
        """Return the id, offset and length of each image in a shard that has fingerprints."""
        assert shard.fingerprints
        rows = load_fingerprints(BytesIO(self.read(shard.fingerprints)))
        offsets = rows["offset"].astype(np.int64)
        return image_ids(rows["fingerprint"]["sha256"].tobytes()), offsets, np.diff(offsets, append=shard.images.size)

    def save(self, *, is_complete: bool = True) -> None:
        """Make the table the pool's. Raise `Superseded` if the pool has been claimed again."""
        self.table.drop_empty_shards()
        files = tuple(self.write(self.prefix, name, content) for name, content in self.table.encode().items())
        size = sum(file.size for file in (*files, *self.table.contents.files.values()))

        def swap(old: ImagePool) -> ImagePool:
            if old.token != self.pool.token:
                raise Superseded
            return replace(old, files=files, size=size, is_complete=is_complete)

        self.pool = self._update(self.pool.id, swap)

    def require_claim(self) -> None:
        """Raise `Superseded` if the pool has been claimed again."""
        if not (pool := self.backend.records.find(ImagePool, self.pool.id)) or pool.token != self.pool.token:
            raise Superseded

    def read(self, file: StoredFile) -> bytes:
        """Return a file's bytes. Raise `Invalid` if it is missing or damaged."""
        with self._reading():
            return read_whole(self.backend.storage, file)

    def download(self, file: StoredFile, folder: Path) -> Path:
        """Save a large file in a folder. Raise `Invalid` if it is missing or damaged."""
        with self._reading():
            return download(self.backend.storage, replace(file, name=file.sha256), folder)

    def write(self, prefix: str, name: str, content: bytes) -> StoredFile:
        """Store a small file."""
        self.backend.storage.write(prefix + name, content)
        return StoredFile(name=name, key=prefix + name, size=len(content), sha256=hashlib.sha256(content).hexdigest())

    def _update(self, id: str, change: Callable[[ImagePool], ImagePool]) -> ImagePool:
        token = secrets.token_hex(12)
        try:
            return self.backend.records.update(ImagePool, id, lambda old: replace(change(old), token=token))
        except NotFound:
            raise Superseded from None

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except NotFound as error:
            self.require_claim()  # a later editor may have replaced the file
            raise Invalid("corrupt_file", error.message) from None


def shards_among(files: dict[str, StoredFile]) -> dict[str, Shard]:
    """Return the shards among a version's own files, by name."""
    names = (name for name in files if is_shard_file(name) and not name.endswith(".npy"))
    return {name: Shard(files[name], files.get(f"{name}.npy")) for name in names}
