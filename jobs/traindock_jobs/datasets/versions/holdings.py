"""Know which images the versions of a dataset already hold, and where."""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from traindock_core.entities import Dataset, StoredFile
from traindock_core.entities.datasets import Renames
from traindock_core.preprocessing import PixelRange
from traindock_core.store.dataset_files import GIVEN, SPLITS, fingerprints_name, shard_name

from ..fingerprints import Fingerprint
from ..samples import Picture, photo_of
from ..stored import Manifest, StoredDataset
from ..writing import Location, write_dataset


class Holdings:
    """The images of a parent version, and those that only other versions of its line still have."""

    def __init__(
        self,
        parent: Dataset,
        others: Sequence[Dataset],
        fetch: Callable[[StoredFile], Path],
        advanced: Callable[[], None],
        held: ExitStack,
    ) -> None:
        """Files are fetched when they are first needed, and stay open until `held` is closed."""
        self.parent = parent
        self.shared: list[StoredFile] = []
        within_a_child = {one.parent for one in others if one.contents.changes and not one.contents.changes.removed}
        versions = [parent, *(one for one in others if one.id not in (parent.id, *within_a_child))]
        self._files = [{file.name: file for file in one.contents.files} for one in versions]

        def open_version(files: dict[str, StoredFile]) -> StoredDataset:
            return held.enter_context(StoredDataset(lambda name: fetch(files[name]), advanced))

        self._stored = list(map(open_version, self._files))
        self.manifest = self._stored[0].manifest
        self._rows: dict[bytes, tuple[int, int]] = {}  # checksum -> version and row
        for version, stored in enumerate(self._stored):
            for row, sha256 in enumerate(stored.fingerprints()["sha256"].tolist()):
                self._rows.setdefault(sha256, (version, row))

    def __contains__(self, sha256: bytes) -> bool:
        return sha256 in self._rows

    def pictures(self) -> list[Picture]:
        """Return the parent's images."""
        stored = self._stored[0]
        label_sets = [tuple(self.manifest.classes[at] for at in classes) for classes in stored.label_sets]
        columns = (stored.names(range(len(stored.index))), stored.groups(), stored.index.tolist())
        return [
            Picture(
                name=name,
                photo=photo_of(name),
                group=group,
                labels=label_sets[label],
                split=SPLITS[split],
                **Fingerprint(*fingerprint)._asdict(),
            )
            for name, group, (*_, label, split), fingerprint in zip(
                *columns, stored.fingerprints().tolist(), strict=True
            )
        ]

    def given(self) -> bytes | None:
        """Return the parent's `given.json`, if it has one."""
        return self._stored[0].open(GIVEN).read() if GIVEN in self._files[0] else None

    def write_version(
        self,
        pictures: Sequence[Picture],
        read: Callable[[Picture], bytes],
        folder: Path,
        *,
        pixel_range: PixelRange | None,
        renames: Renames,
        multi_label: bool,
    ) -> Manifest:
        """Write a new version's table, and shards with the images that are not held. `read` gives their bytes."""
        shared, self.shared = self.share({picture.sha256 for picture in pictures}, folder)
        return write_dataset(
            pictures, read, folder, pixel_range=pixel_range, shared=shared, renames=renames, multi_label=multi_label
        )

    def read(self, sha256: bytes) -> bytes:
        """Return the bytes of an image that is held."""
        version, row = self._rows[sha256]
        return self._stored[version].read(row)

    def split_of(self, sha256: bytes) -> str | None:
        """Return an image's split, or None if no version holds it."""
        if sha256 not in self._rows:
            return None
        version, row = self._rows[sha256]
        return SPLITS[int(self._stored[version].index["split"][row])]

    def share(self, wanted: Collection[bytes], folder: Path) -> tuple[dict[bytes, Location], list[StoredFile]]:
        """Return where the wanted images that are held lie, and the files of those shards under their new names.

        A shard of format 1 has no fingerprints, so they are written into the folder.
        """
        numbers: dict[str, int] = {}  # by key
        locations: dict[bytes, Location] = {}
        shared: list[StoredFile] = []
        indexes = [stored.index.tolist() for stored in self._stored]
        for sha256, (version, row) in self._rows.items():
            if sha256 not in wanted:
                continue
            (old, offset, length, *_), files = indexes[version][row], self._files[version]
            if (shard := files[shard_name(old)]).key not in numbers:
                number = numbers[shard.key] = len(numbers)
                shared.append(replace(shard, name=shard_name(number)))
                if fingerprints := files.get(fingerprints_name(old)):
                    shared.append(replace(fingerprints, name=fingerprints_name(number)))
                else:
                    np.save(folder / fingerprints_name(number), self._stored[version].shard_rows(old))
            locations[sha256] = numbers[shard.key], offset, length
        return locations, shared
