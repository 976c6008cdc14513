"""Running the real ingest handler on files given as a dict."""

import io
import json
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from traindock_core.entities import Dataset, DatasetContents, IngestOptions
from traindock_core.process.handlers import IngestOrder
from traindock_core.store.dataset_files import NAMES
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.handlers import ingest as handler


def as_zip(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_tar(files, compression="", **options):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}", **options) as archive:
        for name, content in files.items():
            entry = content if isinstance(content, tarfile.TarInfo) else tarfile.TarInfo(name)
            entry.size = 0 if entry is content else len(content)
            archive.addfile(entry, None if entry is content else io.BytesIO(content))
    return buffer.getvalue()


@dataclass
class Ingested:
    contents: DatasetContents
    folder: Path

    @property
    def warnings(self):
        return {warning.code: warning.count for warning in self.contents.warnings}

    @property
    def report(self):
        return json.loads((self.folder / "report.json").read_bytes())

    def examples(self, code):
        return next(warning.examples for warning in self.contents.warnings if warning.code == code)

    def rows(self):
        """Name -> (split, class, stored bytes)."""
        names, labels = [json.loads(line) for line in (self.folder / NAMES).read_text().splitlines()], self.labels()
        with StoredDataset(self.folder) as stored:
            return {
                names[row]: (split.name, ";".join(labels[names[row]]), stored.read(row))
                for split in map(stored.split, stored.manifest.splits)
                for row in split.rows
            }

    def labels(self):
        """Name -> its classes, as a list."""
        with StoredDataset(self.folder) as stored:
            sets, classes = [stored.label_sets[one] for one in stored.index["label"]], stored.manifest.classes
            return {
                name: [classes[at] for at in own]
                for name, own in zip(stored.names(range(len(sets))), sets, strict=True)
            }

    def names(self, split):
        return sorted(name for name, row in self.rows().items() if row[0] == split)


def ingest(root, archive, *, source="upload", env=None, send=lambda *_: None, **options):
    """`archive` is its bytes, or a dict of files to zip."""
    folder = Path(tempfile.mkdtemp(dir=root))
    dataset = Dataset(id="ds_test", name="test", source=source, options=IngestOptions(**options))
    upload = folder / Dataset.upload_key(dataset.id)
    upload.parent.mkdir(parents=True)
    upload.write_bytes(as_zip(archive) if isinstance(archive, dict) else archive)
    settings = {"TRAINDOCK_STORAGE_URL": str(folder), "TRAINDOCK_DATA_DIR": str(folder / "data")}
    with mock.patch.dict("os.environ", settings | (env or {})):
        contents = handler.run(IngestOrder(dataset=dataset, prefix="out/"), send)
    return Ingested(contents, folder / "out")
