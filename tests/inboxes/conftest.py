import pytest

from harness.inboxes import fill
from harness.pictures import COLOURS, spots
from tests.library import Library
from traindock_service.keeper.inbox_files import settle_inboxes


class Desk:
    """One inbox through the real API, with the keeper's duties run on request."""

    def __init__(self, api, library, **options):
        self.api, self.library, self.backend = api, library, library.backend
        answer = api.post("/v1/inboxes", json={"name": "spots"} | options)
        assert answer.status_code == 201, answer.json
        self.id = answer.json["id"]
        self.url = f"/v1/inboxes/{self.id}"

    def fill(self, files, words=None):
        fill(self.backend, self.id, files, words)
        return self

    def get(self, path="", **query):
        answer = self.api.get(self.url + path, query_string=query)
        assert answer.status_code == 200, answer.json
        return answer.json.get("data", answer.json)

    def images(self, **query):
        return {one["name"]: one for one in self.get("/images", limit=1000, **query)}

    def label(self, labels, status=200, **more):
        answer = self.api.post(f"{self.url}/labels", json={"labels": labels, **more})
        assert answer.status_code == status, answer.json
        return answer.json

    def commit(self, **options):
        answer = self.api.post(f"{self.url}/commit", json=options)
        assert answer.status_code == 202, answer.json
        dataset = self.library.ingested(self.library.client.datasets.get(answer.json["id"]))
        self.tidy()
        return dataset

    def tidy(self):
        settle_inboxes(self.backend)
        self.library.tidy()


@pytest.fixture
def library(backend, tmp_path):
    return Library(backend, tmp_path)


@pytest.fixture
def new_desk(api, library):
    return lambda **options: Desk(api, library, **options)


@pytest.fixture(scope="session")
def photos():
    """Twenty of each colour. A name starts with its picture's colour."""
    return {f"{colour}-{n:02}.png": spots([colour], f"{colour}{n}") for colour in COLOURS for n in range(20)}


@pytest.fixture
def desk(new_desk, photos):
    return new_desk(classes=list(COLOURS)).fill(photos)


@pytest.fixture
def first_labels(photos):
    """Five of each colour."""
    return {name: name.partition("-")[0] for name in photos if int(name[-6:-4]) < 5}
