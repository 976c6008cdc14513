"""A stand-in for NCCL. A collective on a card's tensors is only queued, and its caller goes on at once.

A card reaches the collective as late as it can: when its host reads from it, or when its host is idle and another
card is waiting. So a process that exits too soon always leaves the others without their answer.
"""

import time

import torch
import torch.distributed as dist
from torch._C._distributed_c10d import _create_work_from_future

from tests.devices.simulated_backend import NAME, card, on_host


class QueuedGroup(dist.ProcessGroup):
    """Gloo carries the values. The cards have connections of their own, as the two kinds of call keep no one order."""

    def __init__(self, store, rank, size, timeout):
        super().__init__(rank, size)
        self._store, self._finished = store, 0
        self._hosts, self._cards = (
            dist.ProcessGroupGloo(dist.PrefixStore(name, store), rank, size, timeout) for name in ("hosts", "cards")
        )

    def allreduce(self, tensors, options):
        return self._start("allreduce", options, tensors)

    def broadcast(self, tensors, options):
        return self._start("broadcast", options, tensors)

    def allgather(self, outputs, tensors, options):
        return self._start("allgather", options, outputs, tensors)

    def getBackendName(self):
        return NAME

    def idle(self, seconds):
        """Let the host sleep, while its card catches up with any other that waits for it."""
        while card.queue and self._store.check([f"started/{self._finished}"]):
            card.queue.popleft()()
        time.sleep(seconds)

    def _start(self, name, options, *lists):
        def on_cards():
            self._store.set(f"started/{self._finished}", "")
            getattr(self._cards, name)(*on_host(lists), options).wait()
            self._finished += 1

        if lists[-1][0].is_cpu:
            work = getattr(self._hosts, name)(*lists, options)
            while not work.is_completed():
                self.idle(0.001)
            work.wait()
        else:
            card.queue.append(on_cards)
        future = torch.futures.Future()
        future.set_result(lists[0])
        return _create_work_from_future(future)


dist.Backend.register_backend(NAME, QueuedGroup, devices=["cpu", NAME])
