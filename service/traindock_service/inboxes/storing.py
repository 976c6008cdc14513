"""Put images in an inbox with no job. They have no suggestions until a job has computed their features."""

import hashlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from traindock_core.entities import Inbox, StoredFile
from traindock_core.entities.inboxes import MOST_IMAGES, Edit, Pack
from traindock_core.errors import TooLarge
from traindock_core.store.backend import Backend
from traindock_core.store.inbox_contents import new_folder, write_pack

from .opening import OpenInbox, change

_WRITES_AT_ONCE = 4


def store_images(backend: Backend, id: str, files: Mapping[str, bytes]) -> None:
    """Add some files by their names. The caller has checked that they decode. Bytes that are there are not stored."""
    by_checksum = {hashlib.sha256(content).hexdigest(): (name, content) for name, content in reversed([*files.items()])}

    def add(current: OpenInbox) -> tuple[Inbox, Pack | None]:
        if not (new := [sha256 for sha256 in by_checksum if sha256 not in current.contents.images]):
            return current.inbox, None
        if len(new) + len(current.contents.images) > MOST_IMAGES:
            raise TooLarge("limit_exceeded", f"An inbox can hold {MOST_IMAGES:,} images, and {id} is full.")
        folder = new_folder(id)

        def write(sha256: str) -> StoredFile:
            name, content = by_checksum[sha256]
            backend.storage.write(folder + sha256, content)
            return StoredFile(name=name, key=folder + sha256, size=len(content), sha256=sha256)

        with ThreadPoolExecutor(_WRITES_AT_ONCE) as pool:
            return current.inbox, write_pack(backend.storage, folder, Edit(added=tuple(pool.map(write, new))))

    change(backend, id, add)
