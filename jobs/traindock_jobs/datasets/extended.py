"""See a stored dataset with more training images, which a model has labelled for one job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from traindock_core.entities.datasets import LABELLERS
from traindock_core.store.dataset_files import SPLITS

from .fingerprints import Fingerprints
from .stored import StoredDataset


@dataclass(frozen=True)
class Photos:
    """Images that are in no dataset. `read` takes a position."""

    names: Sequence[str]
    fingerprints: Fingerprints
    read: Callable[[int], bytes]

    @property
    def checksums(self) -> bytes:
        """Return each one's SHA-256, end to end."""
        return self.fingerprints["sha256"].tobytes()

    def only(self, kept: Sequence[int]) -> "Photos":
        """Return those at some positions."""
        return Photos([self.names[at] for at in kept], self.fingerprints[list(kept)], lambda at: self.read(kept[at]))


class ExtendedDataset(StoredDataset):
    """The photos are rows after the dataset's own."""

    def __init__(self, dataset: StoredDataset, photos: Photos, labels: Sequence[list[int]]) -> None:
        """`labels` has the numbers of each photo's classes."""
        vars(self).update({name: value for name, value in vars(dataset).items() if name not in ("checksums", "_marks")})
        self._stored, self._photos, count = dataset, photos, len(labels)
        rows, manifest = np.zeros(count, dataset.index.dtype), dataset.manifest
        rows["split"] = SPLITS.index("train")
        if manifest.multi_label:
            rows["label"], self.label_sets = len(dataset.label_sets) + np.arange(count), [*dataset.label_sets, *labels]
        else:
            rows["label"] = [classes[0] for classes in labels]
        self.index, self._is_used = np.concatenate([dataset.index, rows]), np.r_[dataset._is_used, np.ones(count, bool)]
        self.labellers = np.r_[dataset.labellers, np.full(count, LABELLERS.index("model"), np.uint8)]
        self.manifest = replace(manifest, splits=manifest.splits | {"train": manifest.splits["train"] + count})

    def read(self, row: int) -> bytes:
        return self._stored.read(row) if row < self.stored_rows else self._photos.read(row - self.stored_rows)

    def names(self, rows: Sequence[int]) -> list[str]:
        own = iter(self._stored.names([row for row in rows if row < self.stored_rows]))
        return [next(own) if row < self.stored_rows else self._photos.names[row - self.stored_rows] for row in rows]

    def groups(self) -> list[str]:
        return self._stored.groups() + [""] * len(self._photos.names)

    def fingerprints(self) -> Fingerprints:
        return np.concatenate([self._stored.fingerprints(), self._photos.fingerprints])
