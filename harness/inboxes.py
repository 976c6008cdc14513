"""Fill an inbox in a moment, for tests and benchmarks of what comes after the worker's part."""

from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from traindock_core.entities import StoredFile
from traindock_core.entities.inboxes import Edit, phrase_for
from traindock_core.store.backend import Backend
from traindock_core.store.dataset_files import FINGERPRINT
from traindock_core.store.inbox_contents import feature_row, new_folder, write_pack
from traindock_jobs.datasets.fingerprints import fingerprint_of_file
from traindock_service.inboxes.opening import change, opened


def store_images(backend: Backend, id: str, files: Mapping[str, bytes]) -> None:
    """Add images that have no features yet."""
    folder, added = new_folder(id), []
    for name, content in files.items():
        checksum = sha256(content).hexdigest()
        backend.storage.write(folder + checksum, content)
        added.append(StoredFile(name=name, key=folder + checksum, size=len(content), sha256=checksum))
    pack = write_pack(backend.storage, folder, Edit(added=tuple(added)))
    change(backend, id, lambda current: (current.inbox, pack))


def fill(backend: Backend, id: str, files: Mapping[str, bytes], words: Mapping[str, bytes] | None = None) -> None:
    """Add images whose features are their colours' histograms. Each of the `words` gets those of a picture."""
    with opened(backend, id) as current:
        held = set(current.contents.images)
    if new := {name: content for name, content in files.items() if sha256(content).hexdigest() not in held}:
        store_images(backend, id, new)
    features = np.stack([colour_features(content) for content in files.values()])
    rows = np.empty(len(files), feature_row(features.shape[1]))
    rows["sha256"], rows["features"] = [sha256(content).digest() for content in files.values()], features
    fingerprints = np.fromiter((fingerprint_of_file(content, None) for content in files.values()), FINGERPRINT)
    edit = Edit(words={phrase_for(text): colour_features(one).tobytes() for text, one in (words or {}).items()})
    pack = write_pack(backend.storage, new_folder(id), edit, rows, fingerprints)
    change(backend, id, lambda current: (current.inbox, pack))


def colour_features(content: bytes) -> NDArray[np.float16]:
    """Return the roots of a picture's shares of 27 colours, which have length 1."""
    levels = np.asarray(Image.open(BytesIO(content)).convert("RGB").resize((32, 32))) // 86
    counts = np.bincount((levels @ [9, 3, 1]).ravel(), minlength=27)
    return np.asarray(np.sqrt(counts / counts.sum()), np.float16)
