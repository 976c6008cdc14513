"""Store a file without the long part that it has in common with another stored file."""

import hashlib
from pathlib import Path

import numpy as np

from ...entities import SharedRange, StoredFile
from .interface import Storage

_PROBE_BYTES = 256


def upload_sharing(storage: Storage, path: Path, prefix: str, other: StoredFile, other_path: Path) -> StoredFile:
    """Store a file as `prefix`, its stem and `.part`, less the run of bytes that it has from the middle of `other`.

    The two must be deleted together. `transfer.read_file` puts the file together again.
    """
    content = path.read_bytes()
    position, start, length = _common_run(content, other_path.read_bytes())
    storage.write(key := f"{prefix}{path.stem}.part", content[:position] + content[position + length :])
    return StoredFile(
        name=path.name,
        key=key,
        size=len(content),
        sha256=hashlib.sha256(content).hexdigest(),
        shared=SharedRange(position=position, key=other.key, start=start, length=length),
    )


def _common_run(own: bytes, other: bytes) -> tuple[int, int, int]:
    """Return where a run that both have starts in each, and its length, which may be 0."""
    middle = len(other) // 2
    if (found := own.find(other[middle : middle + _PROBE_BYTES])) < 0:
        return 0, 0, 0
    ours, theirs = np.frombuffer(own, np.uint8), np.frombuffer(other, np.uint8)
    before, after = min(found, middle), min(len(own) - found, len(other) - middle)
    differs = ours[found - before : found + after] != theirs[middle - before : middle + after]
    back, on = (int(side.argmax()) if side.any() else len(side) for side in (differs[:before][::-1], differs[before:]))
    return found - back, middle - back, back + on
