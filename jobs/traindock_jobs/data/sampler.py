"""Say which images a step has, and which random draws. Both are functions of the seed and the epoch, with no state."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]


def sequential_batches(count: int, batch_size: int) -> list[Indices]:
    """Split the positions below `count` into batches, in order. The last batch may be smaller."""
    return np.split(np.arange(count), range(batch_size, count, batch_size))


def shuffled_batches(count: int, batch_size: int, seed: int, epoch: int) -> list[Indices]:
    """Return an epoch's shuffled batches of positions, which hold every image once.

    A last batch of one image joins the batch before it, and one under half size is evened out with that batch. A few
    images would otherwise jolt the weights and batch norm's statistics just before validation.
    """
    order = np.random.default_rng([seed, epoch]).permutation(count)
    groups = np.split(order, range(batch_size, count - (batch_size > 1), batch_size))
    if len(groups) > 1 and 2 * len(groups[-1]) < batch_size:
        groups[-2:] = np.array_split(np.concatenate(groups[-2:]), 2)
    return groups


def random_draws(count: int, per_image: int, seed: int, epoch: int) -> NDArray[np.float64]:
    """Return a row of numbers from 0 to 1 for each image. It depends only on the seed, the epoch and its position."""
    return np.random.default_rng([seed, epoch, 1]).random((count, per_image))
