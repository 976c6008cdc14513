"""Load a model in every API process that answers predictions, before an endpoint moves to it."""

import secrets
import threading
from contextlib import suppress

from traindock_core.entities import Model
from traindock_core.errors import Conflict, TraindockError, Unavailable
from traindock_core.process.handlers import ServedModel
from traindock_core.store.backend import OUTAGE, Backend
from traindock_core.store.endpoints import require_sound_export

from .predictors import PredictorPool


class Preloader:
    """Asks the other API processes to load a model, and answers the same request from them and from workers."""

    def __init__(self, backend: Backend, predictors: PredictorPool) -> None:
        self._backend, self._predictors = backend, predictors
        self._started = threading.Lock()  # which is never released
        self._closed = threading.Event()
        self._listener: threading.Thread | None = None

    def listen(self) -> None:
        """Begin to answer requests. It is called on first use, since a thread would not survive gunicorn's fork."""
        if self._started.acquire(blocking=False):
            self._listener = threading.Thread(target=self._listen, daemon=True)
            self._listener.start()

    def load_everywhere(self, model: Model) -> None:
        """Return once every API process has loaded the model. Raise `Conflict` if it must not go live."""
        require_sound_export(model)
        self.listen()
        backend = self._backend
        if cause := self._load(model) or backend.preloads.ask(model.id, backend.settings.predict_seconds):
            raise Conflict("model_failed", f"The endpoint stays as it is. {cause}")

    def close(self) -> None:
        """Stop answering requests."""
        self._closed.set()
        if self._listener:
            self._listener.join()

    def _load(self, model: Model) -> str | None:
        """Return why the model cannot run here, or None. An outage is raised, as it says nothing of the model."""
        try:
            self._predictors.load(ServedModel.of(model))
        except Unavailable:
            raise
        except TraindockError as error:
            return error.message
        return None

    def _listen(self) -> None:
        preloads, name, position = self._backend.preloads, secrets.token_hex(8), None
        while not self._closed.is_set():
            try:
                position = position or preloads.latest()
                for at, model_id, answers_key in preloads.listen(name, position):
                    if self._closed.is_set():  # while it waited
                        return
                    position = at
                    threading.Thread(target=self._answer, args=(name, model_id, answers_key), daemon=True).start()
            except OUTAGE:
                self._closed.wait(1)

    def _answer(self, name: str, model_id: str, answers_key: str) -> None:
        try:
            cause = self._load(self._backend.records.get(Model, model_id))
        except (TraindockError, *OUTAGE) as error:
            cause = error.message if isinstance(error, TraindockError) else "Redis cannot be used at the moment."
        with suppress(*OUTAGE):
            self._backend.preloads.answer(answers_key, name, cause)
