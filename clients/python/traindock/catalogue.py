"""What a job's `model` and `device` may be."""

from .generated.api.catalogue import list_backbones, list_workers
from .generated.models import Backbone, Worker
from .listings import Records
from .transport import Transport


class Backbones:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def list(self) -> list[Backbone]:
        return Records(self._transport.paged(list_backbones.sync, cursor="name"))


class Workers:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def list(self) -> list[Worker]:
        return Records(self._transport.paged(list_workers.sync, cursor="name"))
