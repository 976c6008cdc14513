"""Store a job's checkpoints in the bucket, and fetch them to resume."""

import hashlib
import logging
import secrets
import threading
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

from traindock_core.entities import CHECKPOINT, Checkpoint, Job, StoredFile
from traindock_core.errors import TraindockError, Unavailable
from traindock_core.process.messages import JobWarning, Send
from traindock_core.store.storage import Storage
from traindock_core.store.storage.retries import retry_during_outage
from traindock_core.store.storage.transfer import ReportingStream, download

from ..models.state import CheckpointState

log = logging.getLogger(__name__)


class CheckpointStore:
    """Uploads checkpoints while training goes on. One counts only once the worker has put it in the job's record."""

    def __init__(self, storage: Storage, job: Job, send: Send, waiting: Callable[[], None]) -> None:
        """`waiting` is called while a transfer advances or waits out an outage. Silence is taken for a hang."""
        self._waiting = waiting
        self._storage, self._job, self._send = storage, job, send
        self._stored = list(job.checkpoints)  # the newest first
        self._upload: threading.Thread | None = None
        self._advanced = threading.Event()

    @property
    def busy(self) -> bool:
        """Whether an upload is in progress."""
        return self._upload is not None and self._upload.is_alive()

    def store(self, step: int, content: bytes, *, wait: bool) -> None:
        """Start to upload a checkpoint, once the last upload has ended. With `wait`, wait for this one too."""
        self.finish()
        self._upload = threading.Thread(target=self._write, args=(step, content), daemon=True)
        self._upload.start()
        if wait:
            self.finish()

    def finish(self) -> None:
        """Wait for the upload in progress, if there is one."""
        while self._upload and self._upload.is_alive():
            self._upload.join(1)
            if self._advanced.is_set():
                self._advanced.clear()
                self._waiting()

    def latest(self, folder: Path, step: int | None = None) -> CheckpointState | None:
        """Return the newest undamaged checkpoint, of one step or of any. Starting over also gives the right weights."""
        waiting = self._waiting
        for checkpoint in (one for one in self._stored if step in (None, one.step)):
            try:
                path = retry_during_outage(partial(download, self._storage, checkpoint.file, folder, waiting), waiting)
            except TraindockError as error:
                if error.code not in ("corrupt_file", "not_found"):
                    raise
                self._warn("checkpoint_damaged", f"The checkpoint of step {checkpoint.step} is lost. {error.message}")
            else:
                state = CheckpointState.load(path)
                path.unlink()
                return state
        return None

    def _write(self, step: int, content: bytes) -> None:
        # Two can be of one step: before an epoch's validation, and after.
        key = f"{Job.prefix(self._job.id)}{self._job.token}/checkpoint-{step}-{secrets.token_hex(3)}.safetensors"
        advanced = self._advanced.set
        try:
            retry_during_outage(lambda: self._storage.write(key, ReportingStream(BytesIO(content), advanced)), advanced)
        except Unavailable as error:
            self._warn("checkpoint_skipped", f"The checkpoint of step {step} was not stored. {error.message}")
        else:
            file = StoredFile(name=CHECKPOINT, key=key, size=len(content), sha256=hashlib.sha256(content).hexdigest())
            self._stored.insert(0, Checkpoint(step=step, file=file))
            self._send(self._stored[0])

    def _warn(self, code: str, message: str) -> None:
        log.warning("%s", message)
        self._send(JobWarning(code, message))
