from dataclasses import dataclass

from traindock_core.entities import Model
from traindock_core.errors import TooLarge
from traindock_core.process.tasks import PredictionOrder
from traindock_core.store.backend import Backend
from traindock_core.store.records import Page
from traindock_core.store.storage import Readable

from ..predictors import PredictorPool
from .usage import delete_record, refuse_if_used


def get(backend: Backend, id: str) -> Model:
    return backend.records.get(Model, id)


def page(backend: Backend, parent: str | None, after: str | None, limit: int) -> Page[Model]:
    return backend.records.page(Model, f"parent:{parent}" if parent else "all", after=after, limit=limit)


@dataclass(frozen=True)
class Prediction:
    label: str
    probability: float


def predict(backend: Backend, predictors: PredictorPool, id: str, body: Readable, top: int) -> list[Prediction]:
    model, image = get(backend, id), bytearray()
    while chunk := body.read(1 << 20):
        image += chunk
        if len(image) > (limit := backend.settings.max_image_mb) * 1e6:
            raise TooLarge("limit_exceeded", f"The image is over {limit:g} MB, which is TRAINDOCK_MAX_IMAGE_MB.")
    order = PredictionOrder(
        model=id,
        files=tuple(model.engine_files),
        engine=model.engine,
        precision=model.precision,
        outputs=model.outputs,
        preprocessing=model.preprocessing,
        temperature=model.temperature,
        image=bytes(image),
        top=top,
    )
    return [Prediction(model.classes[at], probability) for at, probability in predictors.predict(order)]


def delete(backend: Backend, id: str) -> None:
    delete_record(backend, Model, id, lambda model: refuse_if_used(backend, model))
