"""The SDK on the real API, Redis and a folder bucket, with the keeper's ingest run in this process."""

import tempfile
import threading
from pathlib import Path
from unittest import mock

import httpx

from harness.cluster import KEY
from harness.pictures import write_files
from tests.serving import app_for
from traindock import Client
from traindock_core.entities import Dataset, Failure
from traindock_core.errors import Invalid
from traindock_core.process.messages import Failed, Finished
from traindock_core.settings import Settings
from traindock_jobs.handlers import ingest
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.keeper.ingester import Ingester
from traindock_service.keeper.purge import purge_deleted, purge_versions


class _InThisProcess:
    def __init__(self, handler, settings, **_):
        self._settings = settings

    def watch(self, order, *_):
        with mock.patch.object(Settings, "from_env", return_value=self._settings):
            sent = []
            try:
                return [Finished(ingest.run(order, sent.append))]
            except Invalid as error:
                return [*sent, Failed(Failure(error.code, error.message))]

    def start(self):
        pass

    kill = start


class Library:
    def __init__(self, backend, folder):
        self.backend, self.folder, self.bucket = backend, folder, Path(backend.settings.storage_url)
        self.client = Client("http://127.0.0.1", KEY)
        self.client._transport._transport = httpx.WSGITransport(app_for(backend))
        with mock.patch("traindock_service.keeper.ingester.ChildSupervisor", _InThisProcess):
            self._ingester = Ingester(backend, threading.Event())

    def write(self, files):
        return write_files(Path(tempfile.mkdtemp(dir=self.folder)), files)

    def upload(self, files, *, keep=False, **options):
        """Unless it is to `keep` the upload, the bucket then has each image once."""
        dataset = self.ingested(self.client.datasets.upload(self.write(files), **options))
        if not keep:
            dataset.delete_upload()
            purge_deleted(self.backend)
        return dataset

    def update(self, parent, add=None, table=None, **change):
        change.setdefault("branch", not change.get("latest"))  # so that a test can try several changes on one version
        if table is not None:
            change["labels"] = self.write({"t.csv": table if isinstance(table, bytes) else table.encode()}) / "t.csv"
        return self.ingested(self.client.datasets.update(parent.id, add=add and self.write(add), **change))

    def ingested(self, dataset):
        while self.backend.records.count(Dataset, "ingesting"):
            self._ingester.ingest_next()
        return dataset.wait(0)

    def delete(self, *datasets):
        for dataset in datasets:
            self.client.datasets.delete(dataset.id)
        self.tidy()

    def tidy(self):
        for duty in (purge_deleted, purge_versions, collect_garbage):
            duty(self.backend)

    def rows(self, dataset):
        """Name -> (class, split, bytes)."""
        url = f"/v1/datasets/{dataset.id}/images"
        return {
            one.name: (one.label, one.split, self.client._transport.get(f"{url}/{one.number}/file").content)
            for one in dataset.images()
        }

    def copies(self, content):
        """How many times the bucket holds these bytes."""
        return sum(path.read_bytes().count(content) for path in self.bucket.rglob("*") if path.is_file())

    def content_hash(self, dataset):
        return self.backend.records.get(Dataset, dataset.id).contents.content_hash
