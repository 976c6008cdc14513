import base64
import threading

import pytest
from werkzeug.serving import make_server

from harness.cluster import KEY
from tests.serving import app_for
from traindock_service.api.context import SERVICE


class Vision:
    """The training API in this process, with one project."""

    def __init__(self, backend, key=KEY):
        self.http, self.key = app_for(backend).test_client(), key

    def open(self, method, path, json=None, data=None, headers=None, **query):
        path = path if path.startswith("/") else f"/projects/{self.project}/{path}"
        headers = {"Training-key": self.key} | (headers or {})
        url = f"/customvision/v3.4-preview/training{path}"
        return self.http.open(url, method=method, json=json, data=data, headers=headers, query_string=query)

    def __call__(self, *arguments, **options):
        answer = self.open(*arguments, **options)
        assert answer.status_code < 300, answer.text
        return answer.json

    def refusal(self, *arguments, **options):
        answer = self.open(*arguments, **options)
        return answer.status_code, answer.json["code"], answer.json["message"]

    @property
    def inbox(self):
        return self("GET", f"/projects/{self.project}")["traindockInbox"]

    def native(self, method, path="", json=None, **query):
        """Ask Traindock's own API about the project's inbox."""
        url, headers = f"/v1/inboxes/{self.inbox}{path}", {"Authorization": f"Bearer {self.key}"}
        return self.http.open(url, method=method, json=json, headers=headers, query_string=query)

    def tag(self, name, **more):
        return self("POST", "tags", name=name, **more)["id"]

    def add(self, contents, *tag_ids):
        entries = [{"contents": base64.b64encode(one).decode(), "tagIds": tag_ids} for one in contents]
        return self("POST", "images/files", {"images": entries})["images"]


@pytest.fixture
def open_vision():
    opened = []

    def open_one(backend, key=KEY, project=None):
        opened.append(vision := Vision(backend, key))
        vision.project = project or vision("POST", "/projects", name="shapes", classificationType="Multiclass")["id"]
        return vision

    yield open_one
    for vision in opened:
        vision.http.application.extensions[SERVICE].close()


@pytest.fixture
def vision(open_vision, backend):
    return open_vision(backend)


@pytest.fixture
def url(vision):
    server = make_server("127.0.0.1", 0, vision.http.application)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()
