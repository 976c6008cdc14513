"""The stack's long-lived processes."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_LARGEST_LOG_BYTES = 20 << 20
_SECONDS_BETWEEN_STARTS = 3


class Service:
    """A process with a group of its own. Start it from the main thread, to which Linux ties its death signal.

    Once a process has been reaped, the system may give its id to a stranger. So only `_reap` reaps it, after the last
    signal to its group. `poll`, `wait` and `terminate` of `Popen` would each reap it sooner.
    """

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        env: Mapping[str, str],
        logs: Path,
        *,
        fds: Sequence[int] = (),
    ) -> None:
        self.name = name
        self.log_file = logs / f"{name}.log"
        self._command, self._env, self._fds = command, env, fds
        self._process = self._start()

    @property
    def alive(self) -> bool:
        """Return whether it still runs. If it has ended, whatever it left in its group is killed."""
        if self._process.returncode is None and _is_zombie(self._process.pid):
            self._reap()
        return self._process.returncode is None

    def revive(self) -> None:
        if not self.alive and time.monotonic() - self._started_at > _SECONDS_BETWEEN_STARTS:
            status = self._process.returncode
            log.warning("%s ended with status %s; see %s. Restarting it.", self.name, status, self.log_file)
            self._process = self._start()

    def last_words(self) -> str:
        return "\n".join(self.log_file.read_text(errors="replace").splitlines()[-5:])

    def ask_to_stop(self) -> None:
        if self.alive:
            os.kill(self._process.pid, signal.SIGTERM)

    def await_end(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self.alive and time.monotonic() < deadline:
            time.sleep(0.02)
        if self.alive:
            self._reap()

    def _start(self) -> subprocess.Popen[bytes]:
        # If the stack's own parent left this ignored, the system would reap each child unasked.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        self._started_at = time.monotonic()
        if self.log_file.exists() and self.log_file.stat().st_size > _LARGEST_LOG_BYTES:
            self.log_file.replace(self.log_file.with_suffix(".log.1"))
        libc = ctypes.CDLL(None)
        with self.log_file.open("ab") as output:
            return subprocess.Popen(
                self._command,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=self._fds,
                start_new_session=True,  # Ctrl-C reaches only the stack, which stops its parts in order
                preexec_fn=(lambda: libc.prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)) if sys.platform == "linux" else None,
            )

    def _reap(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS, for a group with only a zombie in it
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


def _is_zombie(pid: int) -> bool:
    """Return whether a child has ended, without reaping it. `os.waitid` could tell, but macOS may lack that."""
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.ZombieProcess:
        return True
