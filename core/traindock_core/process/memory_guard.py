"""Kill a child just before its cgroup runs out of memory.

From Kubernetes 1.28, the kernel kills all of a container's processes at the limit. No parent would be left to record
the cause, so the job would run again with the same batches.
"""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from subprocess import Popen

from ..host.cpus import usable_cores
from ..host.memory import MemoryLimit, memory_limits

_BYTES_PER_CORE_SECOND = 10 * 10**9  # how fast one core can fill new huge pages
_SECONDS_TO_ACT = 0.008  # to wake on busy cores, look and kill
_LARGEST_MARGIN = 1 / 16  # of the limit
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 1.0  # in seconds


class MemoryGuard:
    """A guard watches each limit for as long as a child lives. The child must lead its own process group.

    Like the kernel, it kills only the cgroup's largest process. So the guards of several workers choose the same one.
    """

    def __init__(self, child: Popen[bytes]) -> None:
        self.reached: MemoryLimit | None = None  # the limit for which the child was killed
        self._child = child
        for limit in memory_limits():
            threading.Thread(target=self._watch, args=(limit,), daemon=True).start()

    def _watch(self, limit: MemoryLimit) -> None:
        if sys.platform != "linux":
            return
        speed = _BYTES_PER_CORE_SECOND * usable_cores()
        margin = min(speed * _SECONDS_TO_ACT, limit.size * _LARGEST_MARGIN)
        while self._child.returncode is None:
            spare = 0.0
            with suppress(OSError):  # a process or a cgroup went away during the look
                spare = limit.room() - margin
                if spare < 0 and (largest := limit.largest_process()) and os.getpgid(largest) == self._child.pid:
                    self.reached = limit
                    # The whole group at once: a fork would go on allocating until its parent had exited.
                    os.killpg(self._child.pid, signal.SIGKILL)
                    return
            time.sleep(min(max(spare / speed, _SHORTEST_PAUSE), _LONGEST_PAUSE))
