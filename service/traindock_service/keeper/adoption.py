"""Move the versions that list shards of their own into their line's pool. No image is copied.

A first version is such a version, and so is every version of format 2. Adoption can be cut short and begun again at any
point: the pool is saved before any version relies on it, and nothing of the line is cleaned up until it is complete.
"""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Dataset, StoredFile
from traindock_core.errors import Invalid, NotFound
from traindock_core.host.scratch import scratch_folder
from traindock_core.store.dataset_files import INDEX, POOLED_ROW, image_ids, is_shard_file, shard_name
from traindock_core.store.pool_table import Shard
from traindock_core.store.versions import versions_of

from .pool_editing import PoolEditor, shards_among

Images = tuple[NDArray[np.bytes_], NDArray[Any], NDArray[Any]]  # a shard's ids, offsets and lengths, by offset


def adopt_versions(editor: PoolEditor) -> None:
    """Pool every ready version of the line, unless that has been done. The editor's next `save` completes it."""
    if editor.pool.is_complete:
        return
    records, shards = editor.backend.records, dict[str, tuple[Shard, Images]]()
    ready = [one for one in versions_of(records, editor.line) if one.status == "ready"]
    waiting = [one for one in ready if not one.contents.is_pooled]
    if lost := {one.id for one in ready if one.contents.is_pooled}.difference(editor.table.contents.versions):
        editor.require_claim()
        raise Invalid("corrupt_file", f"The record {editor.pool.id}, which finds the images of {min(lost)}, is lost.")
    tables = {version.id: _adopt(editor, version, shards) for version in waiting}
    # Where two shards have an image, the later place holds.
    for shard, images in sorted(shards.values(), key=lambda one: bool(one[0].fingerprints)):
        editor.table.place(shard, *images)
    editor.save(is_complete=False)
    for id, files in tables.items():
        with suppress(NotFound):
            records.update(Dataset, id, partial(_pooled, files=files))


def _adopt(editor: PoolEditor, version: Dataset, shards: dict[str, tuple[Shard, Images]]) -> tuple[StoredFile, ...]:
    """Add a version to the table, and its shards to `shards` by key. Return the files that it is to have."""
    files = {file.name: file for file in version.contents.files}
    index, own = np.load(BytesIO(editor.read(files.pop(INDEX)))), shards_among(files)
    pooled = np.empty(len(index), POOLED_ROW)
    pooled["label"], pooled["split"] = index["label"], index["split"]
    for number in np.unique(index["shard"]).tolist():
        shard, rows = own[shard_name(number)], index["shard"] == number
        known = shards.get(key := shard.images.key)
        if not known or (shard.fingerprints and not known[0].fingerprints):
            shards[key] = shard, editor.images_in(shard) if shard.fingerprints else _hash(editor, shard, index[rows])
        images, offsets, _ = shards[key][1]
        pooled["image"][rows] = images[np.searchsorted(offsets, index["offset"][rows])]
    editor.table.add_version(version.id, version.parent, pooled)
    np.save(content := BytesIO(), pooled)
    # Its tables move under its own id. Then the line's prefix stays short to list, however many versions there are.
    prefix = Dataset.prefix(version.id)
    write = partial(editor.write, f"{prefix}{editor.pool.token}/")
    tables = (file for name, file in files.items() if not is_shard_file(name))
    moved = (file if file.key.startswith(prefix) else write(file.name, editor.read(file)) for file in tables)
    return write(INDEX, content.getvalue()), *moved


def _hash(editor: PoolEditor, shard: Shard, rows: NDArray[np.void]) -> Images:
    """Return the images of a shard of format 1, which stores no checksums, and whose index is in order of offset."""
    checksums = []
    with (
        scratch_folder(editor.backend.settings.scratch_dir) as scratch,
        editor.download(shard.images, scratch).open("rb") as file,
    ):
        for _, offset, length, *_ in rows.tolist():
            file.seek(offset)
            checksums.append(hashlib.sha256(file.read(length)).digest())
    return image_ids(b"".join(checksums)), rows["offset"], rows["length"]


def _pooled(version: Dataset, files: tuple[StoredFile, ...]) -> Dataset:
    if version.contents.is_pooled:
        return version
    return replace(version, token=None, contents=replace(version.contents, files=files, is_pooled=True))
