"""Running a network over a split."""

from collections.abc import Iterator

import torch

from ..devices import Device
from .feeds import Feed
from .monitor import Monitor
from .network import Network
from .pixels import Indices, in_order
from .scores import Logits, Scores


def score(network: Network, feed: Feed, batch_size: int, device: Device, monitor: Monitor) -> Scores:
    groups = in_order(len(feed.split), batch_size)
    return Scores.of(logits_of(network, feed, groups, device, monitor), feed.split.labels)


@torch.no_grad()
def logits_of(
    network: Network, feed: Feed, groups: list[Indices], device: Device, monitor: Monitor
) -> Iterator[Logits]:
    network.prepare_evaluation()
    for inputs in monitor.timed(feed.batches(groups)):
        yield network(device.copy_in(inputs)).cpu().numpy()
