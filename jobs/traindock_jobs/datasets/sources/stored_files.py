"""Read files that lie in Traindock's own bucket."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from traindock_core.entities import StoredFile
from traindock_core.errors import Invalid, NotFound
from traindock_core.store.storage import Storage

from ..tree import Tree

_AT_ONCE = 16


def read_stored_files(files: Sequence[StoredFile], storage: Storage, tree: Tree) -> set[str]:
    """Add the files to the tree, and return the names of those that have been deleted since they were listed."""

    def read(file: StoredFile) -> bytes | None:
        try:
            content = b"".join(storage.read(file.key))
        except NotFound:
            return None
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise Invalid("corrupt_file", f"{file.name} in the storage does not match its checksum.")
        return content

    missing = set()
    with ThreadPoolExecutor(4) as pool:
        for some in (files[start : start + _AT_ONCE] for start in range(0, len(files), _AT_ONCE)):
            for file, content in zip(some, pool.map(read, some), strict=True):
                if content is None:
                    missing.add(file.name)
                else:
                    tree.add(file.name, [content])
    return missing
