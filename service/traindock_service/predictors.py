"""The processes that answer predictions. Beside the API, no job delays them and no model can harm it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from traindock_core import children, orders
from traindock_core.children import Child
from traindock_core.entities import Failure
from traindock_core.errors import Invalid, NotFound, TraindockError, Unavailable
from traindock_core.orders import Answer, PredictionOrder
from traindock_core.settings import Settings


@dataclass
class _Slot:
    child: Child | None = None
    loaded: tuple[str, ...] = ()
    busy: bool = False


class Predictors:
    """Each is started when it is first needed, and again after it dies."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._slots = [_Slot() for _ in range(settings.predict_processes)]
        self._freed = threading.Condition()

    def predict(self, order: PredictionOrder) -> tuple[tuple[int, float], ...]:
        with self._slot_for(order.model) as slot:
            answer = self._ask(slot, order)
            slot.loaded = answer.loaded
        if not (error := answer.error):
            return answer.best
        if error.code == "not_found":
            raise NotFound(f"The files of {order.model} are gone.")
        if error.code == "bad_image":
            raise Invalid(error.code, error.message)
        raise (Unavailable if error.code.startswith("storage") else TraindockError)(error.code, error.message)

    def close(self) -> None:
        for slot in self._slots:
            self._end(slot)

    @contextmanager
    def _slot_for(self, model: str) -> Iterator[_Slot]:
        with self._freed:
            if not self._freed.wait_for(
                lambda: any(not one.busy for one in self._slots), self._settings.predict_seconds
            ):
                raise Unavailable(
                    "predictors_busy", "Every prediction process is busy. See TRAINDOCK_PREDICT_PROCESSES."
                )
            idle = (one for one in self._slots if not one.busy)
            slot = max(idle, key=lambda one: (model in one.loaded, one.child is not None))
            slot.busy = True
        try:
            yield slot
        finally:
            with self._freed:
                slot.busy = False
                self._freed.notify()

    def _ask(self, slot: _Slot, order: PredictionOrder) -> Answer:
        if not (slot.child and slot.child.alive):
            self._end(slot)
            slot.child = Child(orders.SERVE, self._settings, children.ONE_BLAS_THREAD)
        assert slot.child
        limit = self._settings.predict_seconds
        deadline = time.monotonic() + limit
        slot.child.send(order)
        while message := slot.child.receive(max(0, deadline - time.monotonic())):
            if message.type == "answer":
                return message.read(Answer)
            if message.type in children.ENDINGS:
                break
        self._end(slot)
        cause = message.read(Failure).message if message else f"It took over TRAINDOCK_PREDICT_SECONDS, {limit:g}."
        raise TraindockError("model_failed", f"{order.model} gave no answer. {cause}")

    def _end(self, slot: _Slot) -> None:
        if slot.child:
            slot.child.kill()
        slot.child, slot.loaded = None, ()
