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

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_LARGEST_LOG_BYTES = 20 << 20
_SECONDS_BETWEEN_STARTS = 3


class Service:
    """Start these from the main thread: Linux ties a child's death signal to the thread that made it."""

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
        return self._process.poll() is None

    def revive(self) -> None:
        if not self.alive and time.monotonic() - self._started_at > _SECONDS_BETWEEN_STARTS:
            log.warning(
                "%s ended with status %s; see %s. Restarting it.",
                self.name,
                self._process.poll(),
                self.log_file,
            )
            self._kill_group()
            self._process = self._start()

    def last_words(self) -> str:
        return "\n".join(self.log_file.read_text(errors="replace").splitlines()[-5:])

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def await_end(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        self._kill_group()
        self._process.wait()

    def _start(self) -> subprocess.Popen[bytes]:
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

    def _kill_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
