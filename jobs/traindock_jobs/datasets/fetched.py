"""Give a `StoredDataset` the files of a version that lies in the bucket."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from traindock_core.entities import Dataset, StoredFile
from traindock_core.store.version_files import VersionFiles


class FetchedFiles:
    """A version's files, each fetched when it is first opened."""

    def __init__(self, dataset: Dataset, fetch: Callable[[StoredFile], Path]) -> None:
        """The dataset must come from `with_pool`. `fetch` gives the path of a local copy of a file."""
        files = VersionFiles(dataset, lambda file: fetch(file).read_bytes())
        self.index, self.pool, self.names = files.index, files.pool, set(files.by_name)
        self._files, self._fetch = files.by_name, fetch
        self._paths: dict[str, Path] = {}

    def open(self, name: str) -> BinaryIO:
        """Open a file, and fetch it again if its copy has been evicted."""
        with suppress(KeyError, FileNotFoundError):
            return self._paths[name].open("rb")
        self._paths[name] = self._fetch(self._files[name])
        return self._paths[name].open("rb")
