"""Answer predictions in child processes of the API. No job can delay them, and no model can crash the API."""

import random
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from traindock_core.entities import EXPORT_FORMATS
from traindock_core.errors import Conflict, Invalid, NotFound, TraindockError, Unavailable
from traindock_core.process import handlers
from traindock_core.process.handlers import Handler, PredictionOrder, ServedModel
from traindock_core.process.messages import Died, Failed, Outage, PredictionReply
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.settings import Settings

_RECENT_ORDERS = 32  # by which a model is judged to need more than one process
_STUCK_SECONDS = 3.0  # on one order, after which other processes take over a process's models
_MOST_WAITING_BYTES = 500_000_000


@dataclass(eq=False)
class _Slot:
    supervisor: ChildSupervisor[None]
    models: tuple[str, ...] = ()  # that it has loaded, or is loading
    busy_since: float | None = None


@dataclass(eq=False)
class _Waiter:
    model: str
    size: int
    slot: _Slot | None = None
    served: threading.Event = field(default_factory=threading.Event)


class PredictorPool:
    """This pool sends each order to a process that has its model, in the order that they came.

    A model is loaded in a second process only if it has more than one process's share of the orders, or its own
    process is stuck. Each process starts when it is first needed, and again after it dies.
    """

    def __init__(self, settings: Settings, handler: Handler[None] = handlers.SERVE) -> None:
        self._settings = settings
        self._slots = [_Slot(ChildSupervisor(handler, settings)) for _ in range(settings.predict_processes)]
        self._places = threading.BoundedSemaphore(settings.predict_queue + settings.predict_processes)
        self._waiting: deque[_Waiter] = deque()
        self._recent: deque[str] = deque(maxlen=max(_RECENT_ORDERS, 2 * len(self._slots)))
        self._lock = threading.Lock()

    @property
    def has_waiters(self) -> bool:
        """Return whether any order is waiting for a process."""
        return bool(self._waiting)

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """Hold a place in the queue, or raise `Unavailable`. Each place has a thread of the API set aside for it."""
        if not self._places.acquire(blocking=False):
            raise _busy(f"{self._settings.predict_queue:,} predictions are waiting, which is TRAINDOCK_PREDICT_QUEUE.")
        try:
            yield
        finally:
            self._places.release()

    def predict(self, order: PredictionOrder) -> PredictionReply:
        """Classify one image."""
        if not (format := EXPORT_FORMATS[order.model.engine]).is_servable:
            raise Conflict("not_servable", f"The server cannot run the {format.files[0]} of {order.model.id}.")
        with self._slot_for(order) as slot:
            answer = self._ask(slot, order)
        if not (error := answer.error):
            return answer
        if error.code == "not_found":
            raise NotFound(f"The files of {order.model.id} are gone.")
        if error.code == "bad_image":
            raise Invalid(error.code, error.message)
        raise (Unavailable if error.code.startswith("storage") else TraindockError)(error.code, error.message)

    def load(self, model: ServedModel) -> None:
        """Load a model and run it once, ahead of all waiting predictions."""
        self.predict(PredictionOrder(model=model))

    def close(self) -> None:
        """Kill every prediction process."""
        for slot in self._slots:
            slot.supervisor.kill()

    @contextmanager
    def _slot_for(self, order: PredictionOrder) -> Iterator[_Slot]:
        waiter, settings = _Waiter(order.model.id, len(order.image or b"")), self._settings
        # At random, or the requests of one burst would all be refused at once, and come back at once.
        patience = settings.predict_wait_seconds * random.uniform(0.6, 1)
        seconds = settings.predict_seconds if order.image is None else patience
        deadline = time.monotonic() + seconds
        with self._lock:
            if order.image is None:
                self._waiting.appendleft(waiter)
            elif sum(one.size for one in self._waiting) > _MOST_WAITING_BYTES:
                raise _busy(f"The waiting images take over {_MOST_WAITING_BYTES // 10**6} MB.")
            else:
                self._waiting.append(waiter)
                self._recent.append(waiter.model)
            self._assign()
        while not waiter.served.wait(min(_STUCK_SECONDS, deadline - time.monotonic())):
            with self._lock:
                self._assign()
                if not waiter.slot and time.monotonic() >= deadline:
                    self._waiting.remove(waiter)
                    raise _busy(f"No prediction process came free in {seconds:.1f} seconds.")
        assert waiter.slot
        try:
            yield waiter.slot
        finally:
            with self._lock:
                waiter.slot.busy_since = None
                self._assign()

    def _assign(self) -> None:
        """Give each idle process to the first waiter that may take it."""
        for waiter in list(self._waiting):
            if all(one.busy_since for one in self._slots):
                return
            if slot := self._choose(waiter.model):
                self._waiting.remove(waiter)
                waiter.slot, slot.busy_since = slot, time.monotonic()
                slot.models += (waiter.model,) * (waiter.model not in slot.models)
                waiter.served.set()

    def _choose(self, model: str) -> _Slot | None:
        """Return the idle process that should run a model now, or None if it is better to wait."""
        holders = [one for one in self._slots if model in one.models]
        if ready := next((one for one in holders if not one.busy_since), None):
            return ready
        stuck_before = time.monotonic() - _STUCK_SECONDS
        others = [one for one in self._slots if one not in holders and (one.busy_since or stuck_before) >= stuck_before]
        working = sum((one.busy_since or 0) >= stuck_before for one in holders)
        if self._recent.count(model) * len(self._slots) < working * (self._recent.maxlen or 0):
            return None
        emptiest = min(others, key=lambda one: (len(one.models), bool(one.busy_since)), default=None)
        return emptiest if emptiest and not emptiest.busy_since else None

    def _ask(self, slot: _Slot, order: PredictionOrder) -> PredictionReply:
        too_slow = "It took over TRAINDOCK_PREDICT_SECONDS, {seconds}."
        for message in slot.supervisor.watch(order, self._settings.predict_seconds, too_slow):
            if isinstance(message, PredictionReply):
                slot.models = message.loaded
                return message
        assert isinstance(message, Failed | Outage | Died), message
        slot.models = ()
        raise TraindockError("model_failed", f"{order.model.id} gave no answer. {message.failure.message}")


def _busy(cause: str) -> Unavailable:
    return Unavailable("predictors_busy", f"{cause} Try again shortly, or raise TRAINDOCK_PREDICT_PROCESSES.")
