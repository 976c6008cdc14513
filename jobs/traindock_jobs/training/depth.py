"""Measure whether a backbone's last blocks suit a dataset, or are better skipped."""

import numpy as np
import torch

from traindock_core.entities.spec import Choice
from traindock_core.planning.backbones import SkippableBlocks

from ..data.loaders import Loader
from ..evaluation.probe import leave_one_out_score, probe_sample
from ..models.network import Network
from ..reporting.monitor import Monitor
from ..tasks import objective_for

_MOST_IMAGES = 400
_GAIN_TO_KEEP = 0.02  # the blocks double the time of the steps, and a smaller gain is within the probe's own error


@torch.no_grad()
def measure_skipping(
    network: Network, skippable: SkippableBlocks, train: Loader, batch_size: int, monitor: Monitor
) -> Choice:
    """Probe the features before and after the skippable blocks, and return the choice of `skip_last_blocks`.

    The network must be planned for `top`, with all its blocks, and be untrained.
    """
    objective = objective_for(train.split)
    sample = probe_sample(objective.strata(train.split.labels), _MOST_IMAGES)
    if len(sample) < 2:
        return Choice(False, "one image is too few to tell whether the last blocks suit the dataset")
    *blocks, pooling = network.body.children()
    first = len(blocks) - len(skippable.blocks)
    earlier, later = torch.nn.Sequential(*blocks[:first]), torch.nn.Sequential(*blocks[first:])
    network.prepare_evaluation()
    parts, groups = [], np.split(sample, range(batch_size, len(sample), batch_size))
    for batch in monitor.timed(train.unaugmented().batches(groups)):
        with network.autocast():
            maps = earlier(network.embed(batch.inputs))
            parts.append(torch.stack([pooling(maps), pooling(later(maps))]).float().cpu().numpy())
    skipped, whole = (
        leave_one_out_score(one, train.split.labels[sample], objective) for one in np.concatenate(parts, 1)
    )
    return Choice(
        whole - skipped <= _GAIN_TO_KEEP,
        f"a linear probe of {len(sample)} training images scores {skipped:.1%} without "
        f"{' and '.join(skippable.blocks)}, and {whole:.1%} with them",
    )
