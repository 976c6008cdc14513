"""Rewrite the shards that hold images which no version of their dataset has any more.

The new files are written under a token that every version holds, and all versions then move to them at once.
"""

import logging
import secrets
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Dataset, StoredFile
from traindock_core.host.scratch import scratch_folder
from traindock_core.store.backend import Backend
from traindock_core.store.dataset_files import INDEX, fingerprints_name, shard_name
from traindock_core.store.storage.transfer import download, upload
from traindock_core.store.versions import versions_of

log = logging.getLogger(__name__)

Files = dict[str, StoredFile]  # by name
Holder = tuple[int, int]  # a version's position, and its number for a shard


def compact(backend: Backend, line: str) -> bool:
    """Compact a line's shards, and return whether that is done. It is not if a version changed meanwhile."""
    if not any(one.parent for one in versions_of(backend.records, line)):
        return True  # a first version has every image of its shards
    lease, holder = f"compaction-{line}", f"compaction:{secrets.token_hex(6)}"
    if not backend.fleet.reserve(lease, holder):
        return False
    try:
        with scratch_folder(backend.settings.scratch_dir) as scratch, ThreadPoolExecutor(1) as thread:
            work = thread.submit(_Compaction(backend, line, scratch).run)
            while not wait([work], backend.settings.lease_seconds / 5).done:
                backend.fleet.renew(lease, holder)
            return work.result()
    finally:
        backend.fleet.release(lease, holder)


class _Compaction:
    """One attempt to compact a line's shards."""

    def __init__(self, backend: Backend, line: str, scratch: Path) -> None:
        self._backend, self._line, self._scratch = backend, line, scratch
        self._versions = versions_of(backend.records, line)
        self._files: list[Files] = [{file.name: file for file in one.contents.files} for one in self._versions]
        self._indexes = [np.load(self._fetch(files[INDEX])) if files else None for files in self._files]

    def run(self) -> bool:
        if any(one.status == "ingesting" for one in self._versions):
            return False
        wasteful = [holders for holders in self._holders() if self._live(holders)[1].sum() < self._shard(holders).size]
        if not wasteful and not any(one.token for one in self._versions):
            return True
        # Each version has its own token, so that their files of one name have distinct keys.
        if not self._replace([replace(one, token=secrets.token_hex(12)) for one in self._versions]):
            return False
        for holders in wasteful:
            self._rewrite(holders)
        for version in {version for holders in wasteful for version, _ in holders}:
            np.save(self._scratch / INDEX, self._index(version))
            self._files[version][INDEX] = self._store(self._scratch / INDEX, version)
        pairs = zip(self._versions, self._files, strict=True)
        return self._replace(
            [replace(one, token=None, contents=replace(one.contents, files=(*files.values(),))) for one, files in pairs]
        )

    def _holders(self) -> list[list[Holder]]:
        """Return, for each shard, the versions that have it."""
        by_key: defaultdict[str, list[Holder]] = defaultdict(list)
        for version, index in enumerate(self._indexes):
            for number in np.unique(index["shard"]).tolist() if index is not None else ():
                by_key[self._files[version][shard_name(number)].key].append((version, number))
        return list(by_key.values())

    def _live(self, holders: Sequence[Holder]) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Return the offsets and lengths of a shard's images that some version has, in order."""
        rows = np.concatenate([(index := self._index(version))[index["shard"] == n] for version, n in holders])
        offsets, first = np.unique(rows["offset"], return_index=True)
        return offsets, rows["length"][first].astype(np.uint64)

    def _rewrite(self, holders: Sequence[Holder]) -> None:
        (first, number), old = holders[0], self._shard(holders)
        offsets, lengths = self._live(holders)
        moved = np.cumsum(lengths) - lengths
        source, shard = self._fetch(old), self._scratch / shard_name(number)
        with source.open("rb") as reading, shard.open("wb") as writing:
            for offset, length in zip(offsets.tolist(), lengths.tolist(), strict=True):
                reading.seek(offset)
                writing.write(reading.read(length))
        source.unlink()
        rows = np.load(self._fetch(self._files[first][fingerprints_name(number)]))
        rows = rows[np.searchsorted(rows["offset"], offsets)]
        rows["offset"] = moved
        np.save(fingerprints := self._scratch / fingerprints_name(number), rows)
        new = self._store(shard, first), self._store(fingerprints, first)
        for version, own in holders:
            for name, file in zip((shard_name(own), fingerprints_name(own)), new, strict=True):
                self._files[version][name] = replace(file, name=name)
            index = self._index(version)
            within = index["shard"] == own
            index["offset"][within] = moved[np.searchsorted(offsets, index["offset"][within])]
        log.info("Rewrote %s without %d bytes of removed images.", old.key, old.size - new[0].size)

    def _index(self, version: int) -> NDArray[np.void]:
        return np.asarray(self._indexes[version])

    def _shard(self, holders: Sequence[Holder]) -> StoredFile:
        version, number = holders[0]
        return self._files[version][shard_name(number)]

    def _fetch(self, file: StoredFile) -> Path:
        return download(self._backend.storage, replace(file, name=file.sha256), self._scratch)

    def _store(self, path: Path, version: int) -> StoredFile:
        stored = upload(self._backend.storage, path, f"{Dataset.prefix(self._line)}{self._versions[version].token}/")
        path.unlink()
        return stored

    def _replace(self, news: Sequence[Dataset]) -> bool:
        pairs = list(zip(self._versions, news, strict=True))
        replaced = self._backend.records.replace_together(Dataset, pairs, Dataset.line_index(self._line))
        self._versions = replaced or self._versions
        return bool(replaced)
