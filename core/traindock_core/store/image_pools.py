"""Find a dataset's images, which lie in its line's pool once the line has a second version."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..entities import Dataset, ImagePool
from ..errors import NotFound
from .dataset_files import INDEX, INDEX_ROW, POOLED_ROW, shard_name
from .pool_table import CONTENTS, SPANS, PoolContents, find_in_file
from .records import Records
from .storage import Storage
from .storage.transfer import read_whole

T = TypeVar("T")


def with_pool(records: Records, dataset: Dataset) -> Dataset:
    """Return a dataset with its pool's table among its files. A child needs that to find the images."""
    if not dataset.contents.is_pooled:
        return dataset
    pool = records.get(ImagePool, ImagePool.id_for(dataset.files_owner))
    return replace(dataset, contents=replace(dataset.contents, files=(*dataset.contents.files, *pool.files)))


def read_settled(records: Records, dataset: Dataset, read: Callable[[Dataset], T]) -> T:
    """Call `read` on the dataset with its pool, and again if the keeper has replaced one of their files meanwhile."""
    current = with_pool(records, dataset)
    while True:
        try:
            return read(current)
        except NotFound:
            if current == (current := with_pool(records, records.get(Dataset, dataset.id))):
                raise


def read_image(records: Records, storage: Storage, dataset: Dataset, row: int) -> Iterator[bytes]:
    """Return the file of the image in a row of a dataset's index, in chunks."""
    return read_settled(records, dataset, lambda current: _read_image(storage, current, row))


def dataset_bytes(records: Records) -> int:
    """Return the bytes that all datasets take in the bucket."""
    files = {file.key: file.size for one in records.scan(Dataset, "all") for file in one.contents.files}
    return sum(files.values()) + sum(pool.size for pool in records.scan(ImagePool, "all"))


def _read_image(storage: Storage, dataset: Dataset, row: int) -> Iterator[bytes]:
    files = {file.name: file for file in dataset.contents.files}

    def read(name: str, start: int, stop: int) -> bytes:
        return b"".join(storage.read(files[name].key, start, stop))

    dtype = POOLED_ROW if dataset.contents.is_pooled else INDEX_ROW
    start = files[INDEX].size - (dataset.contents.images - row) * dtype.itemsize
    place = np.frombuffer(read(INDEX, start, start + dtype.itemsize), dtype)[0]
    if dataset.contents.is_pooled:
        place = find_in_file(lambda *ends: read(SPANS, *ends), files[SPANS].size, place["image"])
        files |= PoolContents.decode(read_whole(storage, files[CONTENTS])).files
    offset = int(place["offset"])
    return storage.read(files[shard_name(int(place["shard"]))].key, offset, offset + int(place["length"]))
