import json
from collections.abc import Sequence
from typing import Any

from traindock_core.entities import Job, Model, StoredFile
from traindock_core.errors import NotFound
from traindock_core.migrations import migrated
from traindock_core.store.backend import Backend


def of_job(backend: Backend, id: str) -> Sequence[StoredFile]:
    """Its own files and its latest checkpoint, and its model's for as long as the model exists."""
    job = backend.records.get(Job, id)
    model = backend.records.find(Model, job.result.model) if job.result and job.result.model else None
    return (*(model.files if model else ()), *job.files, *(one.file for one in job.checkpoints[:1]))


def named(files: Sequence[StoredFile], name: str) -> StoredFile:
    for file in files:
        if file.name == name:
            return file
    present = ", ".join(file.name for file in files) or "none yet"
    raise NotFound(f"There is no artifact {name!r}. There are: {present}.")


def read_json(backend: Backend, file: StoredFile) -> dict[str, Any]:
    return migrated(file.name, json.loads(b"".join(backend.storage.read(file.key))), file.key)
