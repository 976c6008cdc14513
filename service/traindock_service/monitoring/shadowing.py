"""Give an endpoint's photos to its shadow model too, after the app has its answer.

Shadows have one process of their own, with one thread at the lowest priority, so they take no live model's place.
"""

import logging
import threading
import time
from collections import deque
from dataclasses import dataclass, replace

from traindock_core.entities import Endpoint, Model
from traindock_core.entities.predictions import Classification
from traindock_core.errors import TraindockError
from traindock_core.process import handlers
from traindock_core.store.backend import OUTAGE, Backend

from ..operations.predictions import classify
from ..predictors import PredictorPool
from .box_matching import boxes_differ
from .capturing import Capturer
from .prediction_ids import PredictionId
from .traffic import Traffic, amounts_of, shadow_source

log = logging.getLogger(__name__)

_MOST_WAITING, _MOST_WAITING_BYTES = 256, 100_000_000


@dataclass(frozen=True)
class _Waiting:
    endpoint: Endpoint
    content: bytes
    answer: Classification


class Shadower:
    """A shadow is spared a photo while any live prediction waits for a process, and when it has fallen far behind."""

    def __init__(self, backend: Backend, live: PredictorPool, capturer: Capturer) -> None:
        self._backend, self._live, self._capturer = backend, live, capturer
        self._pool = PredictorPool(replace(backend.settings, predict_processes=1, threads=1), handlers.SERVE_WHEN_IDLE)
        self._waiting: deque[_Waiting] = deque()
        self._bytes, self._is_closed = 0, False
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def offer(self, endpoint: Endpoint, content: bytes, answer: Classification) -> None:
        """Queue a photo with the live model's answer, or count it as shed."""
        # Read with no lock, so that none is held while Redis is asked. Each request's thread may add one too many.
        if len(self._waiting) >= _MOST_WAITING or self._bytes >= _MOST_WAITING_BYTES or self._live.has_waiters:
            self._count(endpoint, {"shed": 1})
            return
        self._note(one := _Waiting(endpoint, content, answer), is_waiting=True)
        with self._changed:
            self._waiting.append(one)
            self._bytes += len(content)
            if not self._thread:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()
            self._changed.notify()

    def close(self) -> None:
        """End the thread and the process."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join()
        self._pool.close()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._is_closed)
                if self._is_closed:
                    return
                one = self._waiting.popleft()
                self._bytes -= len(one.content)
            try:
                self._count(one.endpoint, {"shed": 1} if self._live.has_waiters else self._compare(one))
            except TraindockError as error:
                self._count(one.endpoint, {f"error {error.code}": 1})
            except OUTAGE:
                pass
            except Exception:  # no fault in one photo may end the thread
                log.exception("A shadow could not answer.")
            self._note(one, is_waiting=False)

    def _compare(self, one: _Waiting) -> dict[str, int]:
        model, started = self._backend.records.get(Model, str(one.endpoint.shadow)), time.perf_counter()
        answer = classify(self._backend, self._pool, model, lambda _: one.content, may_see_datasets=False, top=1)
        differs = answer.chosen != one.answer.chosen or boxes_differ(answer.boxes or (), one.answer.boxes or ())
        if differs and (photo := PredictionId(str(one.answer.id)).photo):
            boxes = None if answer.boxes is None else tuple(answer.boxes)
            facts = {"shadow_model": model.id, "shadow_labels": answer.chosen, "shadow_boxes": boxes}
            self._capturer.add_reason(one.endpoint.id, photo, "disagreement", **facts)
        return amounts_of(answer, time.perf_counter() - started) | {"disagreed": int(differs)}

    def _note(self, one: _Waiting, *, is_waiting: bool) -> None:
        source = shadow_source(str(one.endpoint.shadow), one.endpoint.model)
        Traffic(self._backend.redis, one.endpoint.id).note_waiting(source, str(one.answer.id), is_waiting=is_waiting)

    def _count(self, endpoint: Endpoint, amounts: dict[str, int]) -> None:
        Traffic(self._backend.redis, endpoint.id).count(shadow_source(str(endpoint.shadow), endpoint.model), amounts)
