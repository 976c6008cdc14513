"""Jobs on models, run in this process as a worker's child would run them, on real Redis and a folder bucket."""

import functools
import io
import itertools
import tarfile

import httpx
import pytest

from harness.cluster import KEY
from harness.pictures import part
from harness.servers import RedisServer
from tests import records
from tests.ingesting import ingest
from traindock import Client
from traindock_core.entities import Dataset, DatasetContents, Job, Model
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.orders import order_for
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_core.store.storage.transfer import upload
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.handlers import work
from traindock_service.api.app import create_app
from traindock_service.api.context import SERVICE
from traindock_service.keeper.restore import restore_if_untrusted


class Shop:
    def __init__(self, backend):
        self.backend, self.app = backend, create_app(backend)
        self.api = self.app.test_client()
        self.api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
        self.client = Client("http://127.0.0.1", KEY)
        self.client._transport._transport = httpx.WSGITransport(self.app)
        self.events = []
        self.timings = itertools.repeat([1.0, 2.0])  # so that no test depends on the speed of its machine

    def dataset(self, folder):
        id = new_id("ds")
        files = tuple(upload(self.backend.storage, path, Dataset.prefix(id)) for path in sorted(folder.iterdir()))
        with StoredDataset(folder) as stored:
            contents = DatasetContents(
                classes=stored.manifest.classes,
                splits=stored.manifest.splits,
                files=files,
                task=stored.manifest.task,
                box_sizes=stored.manifest.box_sizes,
            )
        return self.backend.records.create(
            Dataset(id=id, name="shapes", source="upload", status="ready", contents=contents)
        ).id

    def run(self, url, **body):
        """The finished job's document. A job that fails raises its error."""
        response = self.api.post(url, json=body)
        assert response.status_code == 202, response.json
        return self.work(response.json["id"]) if response.json["status"] == "queued" else response.json

    def work(self, job_id):
        """Run a queued job, and return its document."""
        backend, self.events = self.backend, []
        job = lifecycle.start(backend, job_id, records.worker(), records.TOKEN)
        order = order_for(backend, job, records.worker())
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Settings, "from_env", lambda: backend.settings)
            patch.setattr("traindock_jobs.deploy.profiling.wait_for_idle_cpu", lambda *_: None)
            patch.setattr("traindock_jobs.deploy.optimization.time_in_turns", lambda *_: next(self.timings))
            # Batches of features are filled up, and these datasets are tiny.
            patch.setattr("traindock_jobs.devices.cpu.Cpu.usual_batch_size", lambda *_: 16)
            try:
                lifecycle.succeed(backend, job.id, records.TOKEN, work.run(order, self.events.append))
            finally:
                if backend.records.get(Job, job.id).status == "running":
                    lifecycle.cancel(backend, job.id)
        return self.api.get(f"/v1/jobs/{job.id}").json

    def import_model(self, files, **options):
        return self.model(self.run("/v1/models", source=self.upload(files), **options))

    def upload(self, files):
        """The id of an upload of one file's bytes, or of a tar of several by name."""
        if isinstance(files, dict):
            with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as tar:
                for name, content in files.items():
                    entry = tarfile.TarInfo(name)
                    entry.size = len(content)
                    tar.addfile(entry, io.BytesIO(content))
            files = buffer.getvalue()
        upload = self.api.post("/v1/uploads", json={"size": len(files)}).json
        for number, start in enumerate(range(0, len(files), upload["part_size"]), 1):
            self.api.put(f"/v1/uploads/{upload['id']}/parts/{number}", data=files[start : start + upload["part_size"]])
        return upload["id"]

    def model(self, job):
        return self.api.get(f"/v1/models/{job['result']['model']}").json

    def artifact_names(self, model):
        return {one["name"] for one in self.api.get(f"/v1/models/{model['id']}/artifacts").json["data"]}

    def files(self, model, *names):
        return {name: self.api.get(f"/v1/models/{model['id']}/artifacts/{name}").data for name in names}

    def predict(self, model, image, query=""):
        return self.api.post(f"/v1/models/{model['id']}/predictions{query}", data=image)

    def probabilities(self, model, image):
        return {one["label"]: one["probability"] for one in self.predict(model, image).json["predictions"]}

    def count_models(self):
        return self.backend.records.count(Model, "all")


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    with RedisServer(folder) as redis:
        own = Settings.from_env()
        backend = Backend(
            Settings(
                api_key=KEY,
                redis_url=redis.url,
                storage_url=str(folder / "bucket"),
                data_dir=folder,
                lock_dir=folder,
                weights_dir=own.weights_dir,
                threads=own.threads,
            )
        )
        restore_if_untrusted(backend)
        shop = Shop(backend)
        yield shop
        shop.app.extensions[SERVICE].close()


@pytest.fixture(scope="session")
def dataset(shop, stored_shapes):
    return shop.dataset(stored_shapes)


@pytest.fixture(scope="session")
def trained(shop, dataset):
    options = {"model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32"}
    return shop.model(shop.run("/v1/jobs", dataset=dataset, epochs=6, batch_size=8, **options))


@pytest.fixture(scope="session")
def quantized(shop, trained):
    return shop.run(f"/v1/models/{trained['id']}/optimize", max_accuracy_drop=0.2)


@pytest.fixture(scope="session")
def portable(shop, trained):
    """The job that made an int8 model for ONNX Runtime."""
    return shop.run(f"/v1/models/{trained['id']}/optimize", engine="onnxruntime", max_accuracy_drop=0.2)


@pytest.fixture(scope="session")
def job_of_task(shop, stored_spots, stored_boxes, tmp_path_factory):
    """A function that gives a short, finished job of a task other than classification."""

    @functools.cache
    def job_of(task):
        if task == "multi_label":
            options = {"model": "cnn6", "image_size": 32, "epochs": 2, "augmentation": "none"}
            return shop.run("/v1/jobs", dataset=shop.dataset(stored_spots), **options)
        if task == "detection":
            options = {"model": "resnet18", "image_size": 96, "epochs": 50, "augmentation": "flip"}
            return shop.run("/v1/jobs", dataset=shop.dataset(stored_boxes), **options)
        good = {f"good/{n}.png": part(n) for n in range(20)}
        parts = ingest(tmp_path_factory.mktemp("parts"), good, task=task).folder
        return shop.run("/v1/jobs", dataset=shop.dataset(parts), model="resnet18", image_size=64)

    return job_of
