"""Serve the API's predictions, one at a time, in a long-lived child process that never loads torch."""

from collections import OrderedDict
from typing import NoReturn

import numpy as np

from traindock_core.entities import Failure
from traindock_core.errors import Invalid, TraindockError
from traindock_core.host.cpus import usable_cores
from traindock_core.host.scratch import scratch_folder
from traindock_core.images import Undecodable, preprocess_image, to_model_input
from traindock_core.process.inbox import ORDERS
from traindock_core.process.messages import PredictionReply, Send
from traindock_core.process.tasks import PredictionOrder
from traindock_core.settings import GB, Settings
from traindock_core.store.codec import decode_as
from traindock_core.store.storage import open_storage
from traindock_core.store.storage.transfer import download

from ..host import limit_memory
from ..models.runners import Runner, open_runner
from ..objectives.single_label import probabilities

_MOST_MODELS = 16  # each has threads of its own, however small it is


def run(order: PredictionOrder, send: Send) -> NoReturn:
    """Answer this order and then each later one, under a memory limit, until the process is ended."""
    settings = Settings.from_env()
    limit_memory(int(settings.predict_memory_gb * GB))
    server = Server(settings)
    while True:
        send(server.answer(order))
        order = decode_as(PredictionOrder, ORDERS.get())


class Server:
    """Answers prediction orders, and keeps the most recently used models loaded."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._storage = settings, open_storage(settings)
        self._loaded: OrderedDict[str, tuple[Runner, int]] = OrderedDict()  # the least recently used first

    def answer(self, order: PredictionOrder) -> PredictionReply:
        """Return the image's likeliest classes or an error, with the ids of the models that are loaded."""
        try:
            return PredictionReply(best=self._predict(order), loaded=tuple(self._loaded))
        except TraindockError as error:
            return PredictionReply(error=Failure(error.code, error.message), loaded=tuple(self._loaded))

    def _predict(self, order: PredictionOrder) -> tuple[tuple[int, float], ...]:
        try:
            pixels = preprocess_image(order.image, order.preprocessing, max_pixels=self._settings.max_pixels)
        except Undecodable as error:
            raise Invalid("bad_image", f"The file cannot be read as an image: {error}.") from None
        logits = self._runner(order)(to_model_input(pixels[None], order.preprocessing))
        chances = probabilities(logits, order.temperature)[0]
        if not np.isfinite(chances).all():
            raise TraindockError("model_failed", "The model's outputs for this image are not finite.")
        return tuple((int(at), float(chances[at])) for at in np.argsort(-chances, kind="stable")[: order.top])

    def _runner(self, order: PredictionOrder) -> Runner:
        if order.model not in self._loaded:
            size, room = sum(file.size for file in order.files), self._settings.predict_cache_gb * GB
            while self._loaded and (
                len(self._loaded) >= _MOST_MODELS or size + sum(held for _, held in self._loaded.values()) > room
            ):
                self._loaded.popitem(last=False)
            with scratch_folder(self._settings.scratch_dir) as folder:  # a mapped file outlives its name
                for file in order.files:
                    download(self._storage, file, folder)
                threads = self._settings.threads or usable_cores()
                self._loaded[order.model] = (
                    open_runner(folder, order.engine, order.precision, order.outputs, threads),
                    size,
                )
        self._loaded.move_to_end(order.model)
        return self._loaded[order.model][0]
