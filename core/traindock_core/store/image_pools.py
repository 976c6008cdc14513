"""Find a dataset's images, which its versions share."""

from collections.abc import Iterator

import numpy as np

from ..entities import Dataset, StoredFile
from .dataset_files import INDEX, INDEX_ROW, shard_name
from .records import Records
from .storage import Storage


def with_pool(records: Records, dataset: Dataset) -> Dataset:
    """Return a dataset with every file that a child needs to read it."""
    return dataset


def dataset_bytes(records: Records) -> int:
    """Return the bytes that all datasets take in the bucket."""
    return sum({file.key: file.size for one in records.scan(Dataset, "all") for file in one.contents.files}.values())


def read_image(records: Records, storage: Storage, dataset: Dataset, row: int) -> Iterator[bytes]:
    """Return the file of the image in a row of a dataset's index, in chunks."""
    files: dict[str, StoredFile] = {file.name: file for file in dataset.contents.files}
    start = files[INDEX].size - (dataset.contents.images - row) * INDEX_ROW.itemsize
    data = b"".join(storage.read(files[INDEX].key, start, start + INDEX_ROW.itemsize))
    ((shard, offset, length, *_),) = np.frombuffer(data, INDEX_ROW).tolist()
    return storage.read(files[shard_name(shard)].key, offset, offset + length)
