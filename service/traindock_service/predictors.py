"""Answer predictions in child processes of the API. No job can delay them, and no model can crash the API."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from traindock_core.errors import Invalid, NotFound, TraindockError, Unavailable
from traindock_core.process import tasks
from traindock_core.process.messages import Died, Failed, Outage, PredictionReply
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.process.tasks import PredictionOrder
from traindock_core.settings import Settings


@dataclass
class _Slot:
    supervisor: ChildSupervisor[None]
    loaded: tuple[str, ...] = ()
    busy: bool = False


class PredictorPool:
    """This pool starts each prediction process when it is first needed, and again after it dies."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._slots = [_Slot(ChildSupervisor(tasks.SERVE, settings)) for _ in range(settings.predict_processes)]
        self._freed = threading.Condition()

    def predict(self, order: PredictionOrder) -> tuple[tuple[int, float], ...]:
        """Classify one image, and return the most likely classes as (index, probability) pairs."""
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
        """Kill every prediction process."""
        for slot in self._slots:
            slot.supervisor.kill()

    @contextmanager
    def _slot_for(self, model: str) -> Iterator[_Slot]:
        """Wait for an idle process and hold it, preferring one that has this model loaded."""
        with self._freed:
            if not self._freed.wait_for(
                lambda: any(not one.busy for one in self._slots), self._settings.predict_seconds
            ):
                raise Unavailable(
                    "predictors_busy", "Every prediction process is busy. See TRAINDOCK_PREDICT_PROCESSES."
                )
            idle = (one for one in self._slots if not one.busy)
            slot = max(idle, key=lambda one: (model in one.loaded, one.supervisor.alive))
            slot.busy = True
        try:
            yield slot
        finally:
            with self._freed:
                slot.busy = False
                self._freed.notify()

    def _ask(self, slot: _Slot, order: PredictionOrder) -> PredictionReply:
        too_slow = "It took over TRAINDOCK_PREDICT_SECONDS, {seconds}."
        for message in slot.supervisor.watch(order, self._settings.predict_seconds, too_slow):
            if isinstance(message, PredictionReply):
                return message
        assert isinstance(message, Failed | Outage | Died), message
        slot.loaded = ()
        raise TraindockError("model_failed", f"{order.model} gave no answer. {message.failure.message}")
