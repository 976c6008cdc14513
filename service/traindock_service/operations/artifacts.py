import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from traindock_core.entities import CONFIG, Job, Model, StoredFile
from traindock_core.errors import NotFound
from traindock_core.migrations import migrated
from traindock_core.store.backend import Backend

from ..model_cards.card import CARD, write_card


@dataclass(frozen=True)
class Download:
    """The stored files of a job or a model, and the model whose card goes with them."""

    files: Sequence[StoredFile]
    model: Model | None


def of_job(backend: Backend, id: str) -> Download:
    """Its own files and its latest checkpoint, and its model's for as long as the model exists."""
    job = backend.records.get(Job, id)
    model = backend.records.find(Model, job.result.model) if job.result and job.result.model else None
    return Download((*(model.files if model else ()), *job.files, *(one.file for one in job.checkpoints[:1])), model)


def of_model(backend: Backend, id: str) -> Download:
    model = backend.records.get(Model, id)
    return Download(model.files, model)


def listed(backend: Backend, download: Download) -> Sequence[StoredFile]:
    if not download.model:
        return download.files
    card = card_of(backend, download.model)
    return (*download.files, StoredFile(name=CARD, key="", size=len(card), sha256=hashlib.sha256(card).hexdigest()))


def card_of(backend: Backend, model: Model) -> bytes:
    configs = model.files_named(CONFIG)
    return write_card(model, read_json(backend, configs[0]) if configs else {}).encode()


def named(files: Sequence[StoredFile], name: str) -> StoredFile:
    for file in files:
        if file.name == name:
            return file
    present = ", ".join(file.name for file in files) or "none yet"
    raise NotFound(f"There is no artifact {name!r}. There are: {present}.")


def read_json(backend: Backend, file: StoredFile) -> dict[str, Any]:
    return migrated(file.name, json.loads(b"".join(backend.storage.read(file.key))), file.key)
