"""As much of the Hugging Face hub as its own client needs to upload a folder and to download files, on loopback."""

import base64
import hashlib
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import pytest
import yaml
from flask import Flask, Response, abort, request
from huggingface_hub import constants
from werkzeug.serving import make_server

TOKEN = "hf_of_the_operator"


@dataclass
class Repository:
    id: str
    files: dict = field(default_factory=dict)
    private: bool = False

    @property
    def commit(self):
        return hashlib.sha1(b"".join(self.files.values())).hexdigest()


class Hub:
    def __init__(self):
        self.repositories, self.downloads, self.url = {}, [], ""
        self.app = app = Flask(__name__)
        app.get("/api/models/<owner>/<name>")(self.describe)
        app.get("/api/models/<owner>/<name>/revision/<path:revision>")(self.describe)
        app.get("/<owner>/<name>/resolve/<revision>/<path:path>")(self.download)
        app.post("/api/repos/create")(self.create)
        app.post("/api/validate-yaml")(self.validate)
        app.post("/api/models/<owner>/<name>/preupload/main")(self.preupload)
        app.post("/api/models/<owner>/<name>/commit/main")(self.commit)

    def add(self, id, files, *, private=False, **card):
        files = files | {"README.md": f"---\n{yaml.safe_dump(card)}---\n".encode()}
        self.repositories[id] = Repository(id, files, private)
        return self.repositories[id]

    def find(self, owner, name, revision="main"):
        found = self.repositories.get(f"{owner}/{name}")
        if not found or (found.private and request.headers.get("Authorization") != f"Bearer {TOKEN}"):
            abort(Response(status=401, headers={"X-Error-Code": "RepoNotFound"}))
        if revision not in ("main", found.commit):
            abort(Response(status=404, headers={"X-Error-Code": "RevisionNotFound"}))
        return found

    def describe(self, **where):
        found = self.find(**where)
        card = front_matter(found.files["README.md"].decode())
        facts = {"id": found.id, "sha": found.commit, "cardData": card, "pipeline_tag": card.get("pipeline_tag")}
        return facts | {"siblings": [{"rfilename": name} for name in found.files]}

    def download(self, path, **where):
        if (content := (found := self.find(**where)).files.get(path)) is None:
            return "", 404, {"X-Error-Code": "EntryNotFound"}
        if request.method == "GET":
            self.downloads.append(path)
        return content, {"X-Repo-Commit": found.commit, "ETag": f'"{hashlib.sha256(content).hexdigest()}"'}

    def create(self):
        id = f"{request.json['organization']}/{request.json['name']}"
        self.repositories.setdefault(id, Repository(id))
        return {"url": f"{self.url}/{id}"}

    def validate(self):
        assert front_matter(request.json["content"])
        return {}

    def preupload(self, **_):
        """The real hub reads the folder's .gitignore here."""
        patterns = request.json.get("gitIgnore", "").splitlines()
        paths = [one["path"] for one in request.json["files"]]
        ignored = {path: any(fnmatchcase(f"/{path}", one) for one in patterns) for path in paths}
        return {"files": [{"path": path, "uploadMode": "regular", "shouldIgnore": ignored[path]} for path in paths]}

    def commit(self, **where):
        found = self.find(**where)
        for line in map(json.loads, request.data.splitlines()):
            if line["key"] == "file":
                found.files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        return {"commitOid": found.commit, "commitUrl": f"{self.url}/{found.id}/commit/{found.commit}"}


def front_matter(card):
    return yaml.safe_load(card.split("\n---\n")[0].removeprefix("---\n"))


@contextmanager
def running_hub(cache):
    """Yield a hub. This process uses it in place of the real one, and so does any that it starts."""
    hub = Hub()
    server = make_server("127.0.0.1", 0, hub.app, threaded=True)
    hub.url = f"http://127.0.0.1:{server.port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with pytest.MonkeyPatch.context() as patch:
        variables = {"HF_ENDPOINT": hub.url, "HF_HOME": str(cache), "HF_TOKEN": TOKEN, "HF_HUB_OFFLINE": "0"}
        for name, value in (variables | {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}).items():
            patch.setenv(name, value)
        patch.setattr(constants, "ENDPOINT", hub.url)
        patch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", hub.url + "/{repo_id}/resolve/{revision}/{filename}")
        patch.setattr(constants, "HF_HUB_CACHE", str(cache))
        patch.setattr(constants, "HF_HUB_OFFLINE", False)
        try:
            yield hub
        finally:
            server.shutdown()
