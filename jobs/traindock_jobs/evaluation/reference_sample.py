"""Choose the training images that a model keeps as references, and compute their features."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from numpy.typing import NDArray

from traindock_core.entities.predictions import NearImage
from traindock_core.planning.forecast import THRESHOLD_IMAGES, reference_count
from traindock_core.planning.plan import Plan
from traindock_core.preprocessing import Preprocessing

from ..data.loaders import Loader
from ..data.sampler import Indices
from ..datasets.stored import Split
from ..devices import Device
from ..models.network import Network
from ..models.references import Floats, References
from ..models.strangers import stranger_pixels
from ..reporting.monitor import Monitor
from ..tasks import objective_for
from .baseline import baseline_of, latest_added, origins_of

Source = tuple[Split, Callable[[Indices], Floats]]  # some images, and what gives the features at some positions


def fit_references(
    network: Network,
    train: Loader,
    validation: Loader,
    dataset_id: str,
    *,
    preprocessing: Preprocessing,
    batch_size: int,
    threads: int,
    is_frozen: bool,
    monitor: Monitor,
) -> References:
    """Return a trained network's references. The loaders must give images as a prediction would.

    If it `is_frozen`, its features have learned from none of the images.
    """

    @torch.no_grad()
    def features(loader: Loader, positions: Indices) -> Floats:
        batches = monitor.timed(loader.batches(np.split(positions, range(batch_size, len(positions), batch_size))))
        return np.concatenate([network.features(batch.inputs).cpu().numpy() for batch in batches])

    network.prepare_evaluation()
    sources = ((one.split.only(one.split.is_stored), partial(features, one)) for one in (train, validation))
    return references_of(
        *sources, dataset_id=dataset_id, preprocessing=preprocessing, threads=threads, is_frozen=is_frozen
    )


def references_of(
    train: Source, validation: Source, *, dataset_id: str, preprocessing: Preprocessing, threads: int, is_frozen: bool
) -> References:
    """Choose the references, and return them with the baseline for drift."""
    (split, features_of_train), (validated, features_of_validation) = train, validation
    objective, classes = objective_for(split), split.dataset.manifest.classes
    chosen = balanced_sample(objective.strata(split.labels), reference_count(len(classes)))
    images = tuple(
        NearImage(
            dataset=dataset_id,
            number=int(split.rows[at]) + 1,
            name=name,
            label=objective.describe(split.labels[at], classes),
            similarity=1,
        )
        for at, name in zip(chosen, split.names(chosen), strict=True)
    )
    origins = origins_of(split.dataset)
    held_out = np.random.default_rng(0).permutation(len(validated))[:THRESHOLD_IMAGES]
    # Added images may be few among the rest, and yet be what all traffic now looks like.
    trained_on = np.r_[chosen, np.setdiff1d(latest_added(split, origins), chosen)]
    all_held_out = np.r_[held_out, np.setdiff1d(latest_added(validated, origins), held_out)]
    ours, theirs = features_of_train(trained_on), features_of_validation(all_held_out)
    parts = split.only(trained_on), validated.only(all_held_out)
    baseline = baseline_of(*parts, np.r_[ours, theirs], origins, preprocessing, threads, is_frozen=is_frozen)
    return replace(References.fit(ours[: len(chosen)], images, theirs[: len(held_out)]), baseline=baseline)


@torch.no_grad()
def try_on_strangers(references: References, network: Network, plan: Plan, device: Device) -> References:
    """Return a network's references, with the measure of whether they can tell unknown images."""
    pixels = device.copy_in(torch.from_numpy(stranger_pixels(Preprocessing(image_size=plan.image_size))))
    features = [network.features(batch) for batch in pixels.split(device.inference_batch_size(plan))]
    return references.tried_on(torch.cat(features).cpu().numpy())


def balanced_sample(labels: NDArray[np.int64], count: int) -> Indices:
    """Return up to `count` positions at random, with the classes taking turns."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    by_class = np.argsort(labels[shuffled], kind="stable")
    ordered, turns = labels[shuffled][by_class], np.empty(len(labels), np.intp)
    turns[by_class] = np.arange(len(labels)) - np.searchsorted(ordered, ordered)
    return shuffled[np.argsort(turns, kind="stable")[:count]]
