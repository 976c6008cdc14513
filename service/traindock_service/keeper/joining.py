"""Store whole each `classifier.onnx` that an older release stored in pieces.

The record lists the pieces until the whole file is stored, so a download is right at every moment, and a crash only
means joining it again. The clean-up removes the piece that is left over.
"""

import hashlib
import logging
from contextlib import suppress
from dataclasses import replace

from traindock_core.entities import Model, StoredFile
from traindock_core.errors import NotFound
from traindock_core.host.scratch import scratch_folder
from traindock_core.store.backend import Backend
from traindock_core.store.storage.transfer import read_pieces

log = logging.getLogger(__name__)


def join_files(backend: Backend) -> None:
    """Join every model's files that are in pieces. One whose pieces are missing or damaged is left as it is."""
    for model in backend.records.scan(Model, "all"):
        for file in (one for one in model.files if one.pieces):
            with suppress(NotFound):  # as when the model is deleted meanwhile
                _join(backend, model.id, file)


def _join(backend: Backend, id: str, file: StoredFile) -> None:
    with scratch_folder(backend.settings.scratch_dir) as folder, (folder / file.name).open("w+b") as whole:
        whole.writelines(read_pieces(backend.storage, file))
        whole.seek(0)
        if hashlib.file_digest(whole, "sha256").hexdigest() != file.sha256:
            log.error("The pieces of %s do not match its checksum.", file.key)
            return
        whole.seek(0)
        backend.storage.write(file.key, whole)

    def note(model: Model) -> Model:
        return replace(model, files=tuple(replace(one, pieces=()) if one == file else one for one in model.files))

    backend.records.update(Model, id, note)
