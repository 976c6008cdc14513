"""Filling a tree from wherever a dataset comes from."""

from collections.abc import Iterable
from pathlib import Path

from traindock_core.entities import Dataset
from traindock_core.store.storage import Storage
from traindock_core.store.uploads import read_upload

from ..tree import Tree
from .archives import unpack_chunks
from .built_ins import BUILT_INS
from .locations import read_s3


def fill(tree: Tree, dataset: Dataset, storage: Storage, scratch: Path) -> None:
    if dataset.source in BUILT_INS:
        BUILT_INS[dataset.source](tree, scratch)
    elif dataset.source.startswith("s3://"):
        read_s3(dataset.source, tree, scratch)
    else:
        unpack_chunks(_uploaded(dataset, storage), tree, scratch)


def _uploaded(dataset: Dataset, storage: Storage) -> Iterable[bytes]:
    if dataset.upload is None:
        return storage.read(Dataset.upload_key(dataset.id))
    return read_upload(storage, dataset.upload)
