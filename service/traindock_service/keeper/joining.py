"""Store whole each `classifier.onnx` that an older release stored in pieces.

The record lists the pieces until the whole file is stored, so a download is right at every moment, and a crash only
means joining it again. The clean-up removes the piece that is left over.
"""

import logging
from dataclasses import replace

from traindock_core.entities import Model
from traindock_core.errors import Invalid, NotFound
from traindock_core.store.backend import Backend
from traindock_core.store.storage.transfer import copy

log = logging.getLogger(__name__)


def join_files(backend: Backend) -> None:
    """Join every model's files that are in pieces. One whose pieces are missing or damaged is left as it is."""
    for model in backend.records.scan(Model, "all"):
        if any(file.pieces for file in model.files):
            try:
                _join(backend, model)
            except (NotFound, Invalid) as error:
                log.warning("Cannot join the files of %s: %s", model.id, error)


def _join(backend: Backend, model: Model) -> None:
    files = tuple(copy(backend.storage, one, Model.prefix(model.id)) if one.pieces else one for one in model.files)
    backend.records.update(Model, model.id, lambda current: replace(current, files=files))
