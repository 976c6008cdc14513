"""Fork a child for each order, so that it imports its libraries only once. Only Linux does this.

Torch workers and ingests fork. A kill or a crash ends both processes, and the supervisor spawns a new child. Any other
child runs its one order itself, and an idle worker then spawns its next child early.
"""

import ctypes
import os
import signal
import sys
from pathlib import Path

from .wire import FORK_ENDED_LINE

REPORTED = 75  # the exit status of a process that has sent its ending
_PR_SET_PDEATHSIG = 1


def fork_for_each_order() -> None:
    """Return in one fork after another. The calling process only waits, and ends with a fork that sends no ending.

    It returns in the calling process if an import has opened a device, as no driver survives a fork.
    """
    if sys.platform != "linux":
        return
    files = {os.path.realpath(link) for link in Path("/proc/self/fd").glob("*")} - {os.devnull}
    if any(file.startswith("/dev/") for file in files):
        return
    origin = os.getpid()
    while fork := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
        if status < 0:
            os.kill(origin, -status)
        if status != REPORTED:
            os._exit(status)
        os.write(2, FORK_ENDED_LINE)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != origin:
        os._exit(1)
