import shutil
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from harness.cluster import KEY
from tests import records
from tests.serving import app_for
from traindock_core.entities import Model
from traindock_core.settings import Settings
from traindock_core.store.ids import new_id
from traindock_service.api.context import SERVICE
from traindock_service.keeper.endpoints import tend_captures, watch_endpoints
from traindock_service.keeper.inbox_files import settle_inboxes
from traindock_service.operations import keys
from traindock_service.predictors import PredictorPool

BINS = "/v1/endpoints/bins"


def photo(kind, seed, *, dirty=False):
    """The tiny model calls a red photo a cat and a green one a dog. It is in doubt about a grey one."""
    random = Random(f"{kind}/{seed}")
    tint = {"cat": (90, 0, 0), "dog": (0, 90, 0), "grey": (0, 0, 0)}[kind]
    image = Image.new("RGB", (64, 64), tuple(random.randrange(90, 96) + one for one in tint))
    for _ in range(random.randrange(15, 40)):
        shade = random.randrange(20, 160)
        line = [random.randrange(64) for _ in range(4)]
        ImageDraw.Draw(image).line(line, tuple(shade + one for one in tint), random.randrange(1, 4))
    image = ImageEnhance.Brightness(image).enhance(random.uniform(0.7, 1.1))
    if dirty:
        image = ImageEnhance.Brightness(image.filter(ImageFilter.GaussianBlur(2))).enhance(0.4)
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


class App:
    """The endpoint `bins` through one API process, with the keeper's duties run on request."""

    def __init__(self, api, backend):
        self.api, self.backend, self.monitor = api, backend, api.application.extensions[SERVICE].monitor
        self.monitor.capturer._closed.set()  # so that its thread stores nothing until `settle`
        self.inbox = None

    def put(self, status=200, **settings):
        answer = self.api.put(BINS, json=settings)
        assert answer.status_code == status, answer.json
        return answer.json

    def capture(self, inbox=None, **caps):
        self.inbox = self.api.post("/v1/inboxes", json={"name": "seen"} | (inbox or {})).json["id"]
        self.put(inbox=self.inbox, **{"capture_share": 0} | caps)
        return self

    def predict(self, content, **query):
        answer = self.api.post(f"{BINS}/predictions", data=content, query_string=query)
        assert answer.status_code == 200, answer.json
        return answer.json["id"]

    def send(self, count, seed="", kinds=("cat", "dog"), **options):
        return [self.predict(photo(kinds[n % len(kinds)], f"{seed}{n}", **options)) for n in range(count)]

    def feedback(self, prediction, label, status=200, headers=None, **more):
        body = {"prediction": prediction, "label": label, **more}
        answer = self.api.post(f"{BINS}/feedback", json=body, headers=headers)
        assert answer.status_code == status, answer.json
        return answer.json

    def health(self):
        answer = self.api.get(f"{BINS}/health")
        assert answer.status_code == 200, answer.json
        return answer.json

    def settle(self):
        watch_endpoints(self.backend)
        self.monitor.capturer.store_due()
        tend_captures(self.backend)
        settle_inboxes(self.backend)

    def images(self, **query):
        """By the ids of their predictions."""
        self.settle()
        listed = self.api.get(f"/v1/inboxes/{self.inbox}/images", query_string={"limit": 1000} | query).json["data"]
        return {one["captured"]["prediction"] if one["captured"] else one["name"]: one for one in listed}

    def label(self, labels):
        images = self.images()
        body = {"labels": {images[id]["name"]: label for id, label in labels.items()}}
        assert self.api.post(f"/v1/inboxes/{self.inbox}/labels", json=body).status_code == 200

    def stored_photos(self):
        return [one for one in self.backend.storage.list("inboxes/") if "." not in one.key]

    def key(self, name, project="default", **options):
        token = keys.create(self.backend, name, project, **{"read_only": False} | options)[1]
        return {"Authorization": f"Bearer {token}"}


@pytest.fixture(scope="module")
def predictors(redis_server, tmp_path_factory):
    """Starting their processes would take most of each test. So they last, and each bucket is in the same place."""
    folder = tmp_path_factory.mktemp("monitoring")
    settings = Settings(
        api_key=KEY,
        redis_url=redis_server.url,
        storage_url=str(folder / "bucket"),
        data_dir=folder,
        requests_per_second=1e6,
    )
    with closing(PredictorPool(settings)) as predictors:
        yield predictors


@pytest.fixture
def settings(predictors):
    for folder in (predictors._settings.storage_url, predictors._settings.data_dir / "captures"):
        shutil.rmtree(folder, ignore_errors=True)
    return predictors._settings


@pytest.fixture
def new_app(backend, predictors):
    made = []

    def make():
        client = app_for(backend, predictors).test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
        made.append(App(client, backend))
        return made[-1]

    yield make
    for app in made:
        app.monitor.close()


@pytest.fixture
def model(backend, tmp_path):
    records.write_tiny_model(tmp_path)
    trained = backend.records.get(Model, records.succeeded_job(backend, tmp_path).result.model)
    return backend.records.create(replace(trained, id=new_id("model"), dataset=None, origin="uploaded"))


@pytest.fixture
def app(new_app, model):
    app = new_app()
    app.put(model=model.id)
    return app
