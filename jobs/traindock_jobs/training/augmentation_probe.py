"""Measure whether cropping and mirroring keep a dataset's labels, and choose the augmentation from that."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from traindock_core.entities.spec import Choice
from traindock_core.planning.plan import Plan

from ..data.batch_augmentation import BatchAugmentation
from ..data.loaders import Loader
from ..data.pixels import PixelLoader
from ..data.sampler import Indices
from ..datasets.stored import Split
from ..devices import Device
from ..evaluation.invariance import Effect, Floats, Summaries, effect_of_cropping, effect_of_mirroring, summarise
from ..evaluation.probe import probe_sample
from ..models.network import Network
from ..reporting.monitor import Monitor
from ..tasks import objective_for, task_of

_USUAL_IMAGES = 320
_IMAGES_PER_CLASS = (12, 64)  # the fewest and the most
_MOST_IMAGES = 4096  # the probes' time grows with the square of it

# Windows as `BatchAugmentation` takes them. Two small crops in opposite corners cut every edge, shift and enlarge.
_WHOLE = (0, 1, 0, 1)
_CROPS = ((0, 0.75, 0, 0.75), (0.25, 0.75, 0.25, 0.75))
_MIRRORED = (1, -1, 0, 1)


def measure_feature_crop(train: Loader, plan: Plan, batch_size: int, monitor: Monitor) -> Choice:
    """Return the choice of `feature_crop`. The probe reads cached features, and runs no layer."""

    def views(features: Tensor) -> list[Tensor]:
        maps = _as_maps(features)
        kept = round(plan.feature_crop * maps.shape[-1])
        return [maps, maps[..., :kept, :kept], maps[..., -kept:, -kept:]]

    sample = _sample(train.split)
    batches = monitor.timed(train.unaugmented().batches(_in_batches(sample, batch_size)))
    whole, *crops = _summaries(views(batch.inputs) for batch in batches)
    effect = effect_of_cropping(whole, crops, train.split.labels[sample], task_of(train.split))
    return Choice(plan.feature_crop if _is_safe(effect) else 1.0, _reason({"cropped": effect}, train.split, sample))


def measure_augmentation(network: Network, split: Split, plan: Plan, device: Device, monitor: Monitor) -> Choice:
    """Return the choice of `augmentation`, among the parts of the plan's. The network's frozen layers are probed."""
    cut, may_flip = BatchAugmentation("crop", plan.image_size, 0), "flip" in plan.augmentation
    windows = device.copy_in(torch.tensor([_WHOLE, *_CROPS, *[_MIRRORED] * may_flip], dtype=torch.float32))

    def views(images: Tensor) -> list[Tensor]:
        return [_as_maps(network.embed(cut(images, one.expand(len(images), 4)))) for one in windows]

    sample = _sample(split)
    pixels = PixelLoader(split, plan.stored_image_size, plan.decode_threads, convert_to_srgb=plan.convert_to_srgb)
    batches = monitor.timed(pixels.batches(_in_batches(sample, device.inference_batch_size(plan))))
    whole, *changed = _summaries(views(device.copy_in(torch.from_numpy(batch))) for batch in batches)
    labels = split.labels[sample]
    effects = {"cropped": effect_of_cropping(whole, changed[: len(_CROPS)], labels, task_of(split))}
    if may_flip:
        effects["mirrored"] = effect_of_mirroring(whole, changed[-1], labels, task_of(split))
    safe = [name for name, effect in zip(("crop", "flip"), effects.values(), strict=False) if _is_safe(effect)]
    return Choice("_".join(safe) or "none", _reason(effects, split, sample))


def _sample(split: Split) -> Indices:
    strata = objective_for(split).strata(split.labels)
    classes = len(np.unique(strata))
    each = int(np.clip(_USUAL_IMAGES // classes, *_IMAGES_PER_CLASS))
    return probe_sample(strata, min(each * classes, _MOST_IMAGES))


def _in_batches(sample: Indices, batch_size: int) -> list[Indices]:
    return np.split(sample, range(batch_size, len(sample), batch_size))


def _as_maps(features: Tensor) -> Tensor:
    """Return any network's features as square NCHW maps in fp32. A vector becomes a map of one cell."""
    values = features.float()
    if values.ndim == 3:  # a transformer's patches, after its class token and registers
        side = math.isqrt(values.shape[1])
        values = values[:, -side * side :].reshape(len(values), side, side, -1).permute(0, 3, 1, 2)
    elif values.ndim == 4 and values.shape[1] == values.shape[2] != values.shape[3]:
        values = values.permute(0, 3, 1, 2)
    is_square = values.ndim == 4 and values.shape[2] == values.shape[3]
    return values if is_square else values.reshape(len(values), -1, 1, 1)


def _summaries(batches: Iterable[Sequence[Tensor]]) -> list[Summaries]:
    """Return each view's summaries, given the views of each batch. No more than one batch of maps is held."""
    by_view = zip(*([_summary(maps) for maps in views] for views in batches), strict=True)
    return [Summaries(*map(np.concatenate, zip(*parts, strict=True))) for parts in by_view]


def _summary(maps: Tensor) -> Summaries:
    """Summarise maps where they lie. Only each quarter's peak and each map's mean are copied to the host."""

    def on_host(values: Tensor) -> Floats:
        return np.asarray(np.nan_to_num(values.contiguous().cpu().numpy(), posinf=0, neginf=0))

    side = maps.shape[-1]
    quarters = torch.nn.functional.max_pool2d(maps, (side + 1) // 2, max(1, side // 2))
    peaks = summarise(on_host(quarters))
    return peaks._replace(means=on_host(maps.mean((2, 3))))


def _is_safe(effect: Effect | None) -> bool:
    return effect is not None and not effect.harmed


def _reason(effects: dict[str, Effect | None], split: Split, sample: Indices) -> str:
    names, findings = split.dataset.manifest.classes, []
    for change, effect in effects.items():
        if effect is None:
            findings.append(f"cannot show that {change} images keep their labels")
        else:
            which = " and ".join(f'"{names[at]}"' for at in effect.harmed) or "every class"
            findings.append(
                f"finds that {change} images {'lose' if effect.harmed else 'keep'} {which} "
                f"({effect.changed:.0%} right, and {effect.whole:.0%} when unchanged)"
            )
    return f"a linear probe of {len(sample)} training images {', and '.join(findings)}"
