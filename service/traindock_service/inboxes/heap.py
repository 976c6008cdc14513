"""Arrange an inbox's features for arithmetic, and find its groups of similar images."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from traindock_core.store.inbox_contents import InboxContents

Matrix = NDArray[np.float32]
Positions = NDArray[np.intp]

_MOST_CLUSTERED = 2000
_MOST_GROUPS = 40


class Heap:
    """An inbox's images in the order of their names, with the features of those that have some."""

    def __init__(self, contents: InboxContents, features: Mapping[str, NDArray[np.float16]]) -> None:
        self.images = sorted(contents.images.values(), key=lambda one: one.name)
        self.positions = {one.sha256: at for at, one in enumerate(self.images)}
        self.has_features = np.array([one.sha256 in features for one in self.images], np.bool_)
        self._stored = features
        blank = np.zeros_like(next(iter(features.values()), np.zeros(1, np.float16)))
        self.features = np.empty((len(self.images), len(blank)), np.float32)
        for row, image in zip(self.features, self.images, strict=True):
            row[:] = features.get(image.sha256, blank)
        examples = self._rows_of([one for one in contents.examples if one in features])
        count = max(1, int(self.has_features.sum()) + len(examples))
        # What all the images share says nothing of their classes, and would outweigh what does.
        self.mean: Matrix = (self.features.sum(0) + examples.sum(0)) / np.float32(count)
        self.lengths = self._centre(self.features)
        self.features[~self.has_features] = 0

    def outside(self, checksums: Sequence[str]) -> tuple[Matrix, Matrix]:
        """Return the features of some of the dataset's images, as `features` has them, and their `lengths`."""
        rows = self._rows_of(checksums)
        return rows, self._centre(rows)

    def knows(self, sha256: str) -> bool:
        """Return whether an image's features have been computed."""
        return sha256 in self._stored

    @cached_property
    def random_order(self) -> Positions:
        """Return the positions in an order that is random, and that new images do not disturb."""
        return np.argsort(np.array([one.sha256[::-1] for one in self.images], "S16"))

    @cached_property
    def groups(self) -> Positions:
        """Return each image's group, from 1 for the largest. It is 0 for an image with no features."""
        sample, clusters = self.clusters(min(_MOST_GROUPS, round(math.sqrt(self.has_features.sum()))))
        nearest = np.zeros(len(self.images), np.intp)
        if not len(sample):
            return nearest
        centres = unit(np.stack([self.features[sample[clusters == one]].mean(0) for one in np.unique(clusters)]))
        nearest = (self.features @ centres.T).argmax(1)
        sizes = np.bincount(nearest[self.has_features], minlength=len(centres))
        return np.where(self.has_features, 1 + np.argsort(np.argsort(-sizes, kind="stable"))[nearest], 0)

    def clusters(self, count: int) -> tuple[Positions, Positions]:
        """Return the positions of a sample of the images, and the cluster of each, out of up to `count`."""
        sample, tree = self._tree
        return sample, np.zeros(len(sample), np.intp) if tree is None else fcluster(tree, max(1, count), "maxclust")

    @cached_property
    def _tree(self) -> tuple[Positions, NDArray[np.float64] | None]:
        sample = self.random_order[self.has_features[self.random_order]][:_MOST_CLUSTERED]
        if len(sample) < 2:
            return sample, None
        rows = self.features[sample]
        distances = np.sqrt(np.maximum(0, 2 - 2 * rows @ rows.T))[np.triu_indices(len(sample), 1)]
        return sample, linkage(distances, "ward")

    def _rows_of(self, checksums: Sequence[str]) -> Matrix:
        return np.array([self._stored[one] for one in checksums], np.float32).reshape(-1, self.features.shape[1])

    def _centre(self, rows: Matrix) -> Matrix:
        """Subtract the mean and scale each row to length 1, in place. Return the lengths that they had between."""
        rows -= self.mean
        lengths: Matrix = np.sqrt(np.einsum("ij,ij->i", rows, rows))
        rows /= np.maximum(lengths, 1e-6)[:, None]
        return lengths


def unit(rows: Matrix) -> Matrix:
    """Return each row with length 1."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6), np.float32)
