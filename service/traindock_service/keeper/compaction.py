"""Rewrite a pool's shards: without the images that no version holds, and with small shards merged into few."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from traindock_core.errors import DISK_FULL, Invalid, Unavailable, is_disk_full
from traindock_core.host.scratch import scratch_folder
from traindock_core.store.dataset_files import SHARD_ROW, fingerprints_name, load_fingerprints, shard_name
from traindock_core.store.pool_table import Shard
from traindock_core.store.storage.transfer import upload

from .pool_editing import PoolEditor

log = logging.getLogger(__name__)

_BYTES_AT_ONCE = 256 << 20  # after which other lines, and this line's ingests, get their turn
# Bounds on a merged shard. A worker fetches whole shards, so within them one has at most half a version's images.
_LEAST_MERGED_BYTES = 512 << 10
_MOST_MERGED_BYTES = 64 << 20


@dataclass(frozen=True)
class _Part:
    """A part is the images in a shard that some version holds."""

    shard: Shard
    images: NDArray[np.void]  # their spans, by offset

    @property
    def size(self) -> int:
        return int(self.images["length"].sum()) + len(self.images) * SHARD_ROW.itemsize

    @property
    def is_whole(self) -> bool:
        return int(self.images["length"].sum()) == self.shard.images.size


def compact(editor: PoolEditor, version_images: int = 0, *, is_changed: bool = False) -> bool:
    """Rewrite some shards and save the pool. Return whether none is left to rewrite.

    `version_images` is the size of the line's latest version. `is_changed` says that the table has changes to save.
    """
    pairs = zip(editor.table.contents.shards, editor.table.images_by_shard(), strict=True)
    parts = [_Part(shard, images) for shard, images in pairs if len(images)]
    waiting = [group for group in _groups(parts, version_images) if group[1:] or not group[0].is_whole]
    written = 0
    while waiting and written < _BYTES_AT_ONCE:
        group = waiting.pop()
        try:
            written += _rewrite(editor, group)
        except Invalid as error:  # trying again would not mend a damaged file, and it must not hold up the others
            log.error("A shard of %s cannot be rewritten: %s", editor.line, error)
            waiting += [[part] for part in group if group[1:] and not part.is_whole]
        except (OSError, Unavailable) as error:
            if not is_disk_full(error) and getattr(error, "code", None) != DISK_FULL:
                raise
            log.warning("There is no room to rewrite a shard of %s.", editor.line)
            waiting.append(group)
            break  # saving still frees the shards that no version needs at all
    if written or is_changed:
        editor.save()
    return not waiting


def _groups(parts: list[_Part], version_images: int) -> Iterator[list[_Part]]:
    """Group the shards that are to become one, as a binary counter carries.

    So n small shards become about log n, and each image is rewritten about log n times.
    """
    image_size = sum(part.size for part in parts) / max(1, sum(len(part.images) for part in parts))
    most = np.clip(image_size * version_images / 2, _LEAST_MERGED_BYTES, _MOST_MERGED_BYTES)
    stack: list[tuple[int, list[_Part]]] = []
    for part in parts:
        if not part.shard.fingerprints or part.size > most / 2:
            yield [part]
            continue
        size, group = part.size, [part]
        while stack and stack[-1][0] < 2 * size <= most:
            earlier_size, earlier = stack.pop()
            size, group = earlier_size + size, earlier + group
        if size > most / 2:
            yield group
        else:
            stack.append((size, group))
    yield from (group for _, group in stack)


def _rewrite(editor: PoolEditor, parts: list[_Part]) -> int:
    """Put some parts in one new shard, and return its size."""
    storage, number = editor.backend.storage, len(editor.table.contents.shards)
    images = np.concatenate([part.images for part in parts])
    offsets = np.cumsum(images["length"], dtype=np.int64) - images["length"]
    rows = [_fingerprints(editor, part) for part in parts if part.shard.fingerprints]
    with scratch_folder(editor.backend.settings.scratch_dir) as scratch:
        _copy_images(editor, parts, scratch / shard_name(number))
        stored, fingerprints = upload(storage, scratch / shard_name(number), editor.prefix), None
    if rows:
        merged = np.concatenate(rows)
        merged["offset"] = offsets
        np.save(content := BytesIO(), merged)
        fingerprints = editor.write(editor.prefix, fingerprints_name(number), content.getvalue())
    editor.table.place(Shard(stored, fingerprints), images["image"], offsets, images["length"])
    if removed := sum(part.shard.images.size for part in parts) - stored.size:
        log.info("Rewrote %s without %d bytes of removed images.", parts[0].shard.images.key, removed)
    return stored.size


def _copy_images(editor: PoolEditor, parts: list[_Part], target: Path) -> None:
    with target.open("wb") as writing:
        for part in parts:
            source = editor.download(part.shard.images, target.parent)
            with source.open("rb") as reading:
                for offset, length in part.images[["offset", "length"]].tolist():
                    reading.seek(offset)
                    writing.write(reading.read(length))
            source.unlink()


def _fingerprints(editor: PoolEditor, part: _Part) -> NDArray[np.void]:
    assert part.shard.fingerprints
    rows = load_fingerprints(BytesIO(editor.read(part.shard.fingerprints)))
    return rows[np.searchsorted(rows["offset"], part.images["offset"])]
