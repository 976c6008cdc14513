"""Lines of versions as release 0.2.0 stored them, and reading a version as a job does."""

import json
import secrets
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.lib.recfunctions import require_fields

from tests.ingesting import ingest
from traindock_core.entities import Dataset
from traindock_core.store.dataset_files import INDEX, MANIFEST, NAMES, SPLITS, fingerprints_name, shard_name
from traindock_core.store.ids import new_id
from traindock_core.store.storage.transfer import upload
from traindock_jobs.datasets.fetched import FetchedFiles
from traindock_jobs.datasets.stored import StoredDataset

_FINGERPRINT = [("sha256", "V32"), ("width", "<u4"), ("height", "<u4"), ("thumbnail", "V259")]
_SHARD_ROW = np.dtype([("offset", "<u8"), ("fingerprint", _FINGERPRINT)])


def store_line(library, files, versions):
    """Each version is a list of names among the files. Each image has a shard of its own. Return the records."""
    source, line, made, shards = ingest(library.folder, files), new_id("ds"), [], {}
    with StoredDataset(source.folder) as stored:
        index, fingerprints = stored.index, stored.fingerprints()
        rows = {name: row for row, name in enumerate(stored.names(range(len(index))))}
    manifest = json.loads((source.folder / MANIFEST).read_bytes()) | {"format": 2}
    for number, names in enumerate(versions, 1):
        folder, prefix = Path(tempfile.mkdtemp(dir=library.folder)), f"datasets/{line}/{secrets.token_hex(12)}/"
        own, stored_files = index[[rows[name] for name in names]], []
        own["shard"], own["offset"] = range(len(names)), 0
        for at, name in enumerate(names):
            pair = shard_name(at), fingerprints_name(at)
            if name not in shards:
                (folder / pair[0]).write_bytes(files[name])
                row = np.array(
                    [(0, fingerprints[rows[name]])], [("offset", "<u8"), ("fingerprint", fingerprints.dtype)]
                )
                np.save(folder / pair[1], require_fields(row, _SHARD_ROW))
                shards[name] = [upload(library.backend.storage, folder / one, prefix) for one in pair]
            stored_files += [replace(file, name=one) for file, one in zip(shards[name], pair, strict=True)]
        splits = {split: count for at, split in enumerate(SPLITS) if (count := int((own["split"] == at).sum()))}
        np.save(folder / INDEX, own)
        (folder / NAMES).write_text("".join(json.dumps(name) + "\n" for name in names))
        listed = list(map(shard_name, range(len(names))))
        (folder / MANIFEST).write_text(json.dumps(manifest | {"splits": splits, "shards": listed}))
        stored_files += [upload(library.backend.storage, folder / one, prefix) for one in (INDEX, NAMES, MANIFEST)]
        dataset = Dataset(
            format=2,
            id=new_id("ds") if made else line,
            name="old",
            source="version" if made else "upload",
            status="ready",
            contents=replace(source.contents, splits=splits, files=tuple(stored_files)),
            parent=made[-1].id if made else None,
            version=number,
            first_version=line if made else None,
        )
        made.append(library.backend.records.create(dataset))
    return made


def opened(library, dataset):
    return StoredDataset(FetchedFiles(dataset, lambda file: library.bucket / file.key))


def images_of(library, dataset):
    with opened(library, dataset) as stored:
        return set(map(stored.read, range(len(stored.index))))
