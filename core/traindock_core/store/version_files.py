"""Give one view of a version's files, whether it has shards of its own or keeps its images in its line's pool."""

from collections.abc import Callable
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from ..entities import Dataset, StoredFile
from .dataset_files import INDEX
from .pool_table import CONTENTS, SPANS, PoolContents, PoolTable


class VersionFiles:
    """A version's files by name, and an index whose rows say where in those files each image lies."""

    def __init__(self, dataset: Dataset, read: Callable[[StoredFile], bytes]) -> None:
        """A pooled dataset must come from `with_pool`."""
        self.by_name = {file.name: file for file in dataset.contents.files}
        self.index: NDArray[np.void] = np.load(BytesIO(read(self.by_name[INDEX])), allow_pickle=False)
        self.pool: PoolTable | None = None
        if dataset.contents.is_pooled:
            self.pool = PoolTable(PoolContents.decode(read(self.by_name.pop(CONTENTS))), read(self.by_name.pop(SPANS)))
            self.index = self.pool.locate(self.index)
            self.by_name |= self.pool.contents.files
