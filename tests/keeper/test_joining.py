"""The keeper joins each `classifier.onnx` that release 0.2.0 stored in pieces."""

import hashlib
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from traindock_core.entities import CLASSIFIER, Model
from traindock_core.errors import Unavailable
from traindock_core.store import codec
from traindock_core.store.layout import stage_body
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.keeper.joining import join_files

RELEASED = Path(__file__).parents[1] / "compatibility/releases/0.2.0/data/bucket"
ID = "model_01mb1npryvyakdwh1ys5pzwgzc"
URL = f"/v1/models/{ID}/artifacts/{CLASSIFIER}"


@pytest.fixture
def folder(backend):
    """The folder of a model of that release, whose record is in Redis as the release wrote it."""
    body = (RELEASED / f"records/model/{ID}/00000001.json").read_bytes()
    with backend.redis.pipeline() as pipe:
        stage_body(pipe, Model, None, codec.decode(Model, body), body)
        pipe.execute()
    target = Path(backend.settings.storage_url) / "models" / ID
    return shutil.copytree(RELEASED / "models" / ID, target, copy_function=shutil.copyfile)


def is_right(response):
    record = json.loads((RELEASED / f"records/model/{ID}/00000001.json").read_bytes())
    (file,) = (one for one in record["files"] if one["name"] == CLASSIFIER)
    return (response.status_code, hashlib.sha256(response.data).hexdigest()) == (200, file["sha256"])


def test_a_download_is_right_at_every_step_and_after_a_crash(backend, api, folder, monkeypatch):
    def crash(*_):
        raise Unavailable("redis_unavailable", "Gone.")

    assert is_right(api.get(URL))
    assert is_right(api.get(URL, headers={"Range": "bytes=9-"}))  # whole, as it says
    with monkeypatch.context() as patch:
        patch.setattr(backend.records, "update", crash)
        with pytest.raises(Unavailable):
            join_files(backend)
    patient, backend.settings = backend.settings, replace(backend.settings, abandoned_hours=0)
    collect_garbage(backend)
    assert is_right(api.get(URL))

    join_files(backend)
    hasty, backend.settings = backend.settings, patient
    collect_garbage(backend)
    assert (folder / "classifier.part").exists()  # for the downloads that are under way
    before, backend.settings = {path.name for path in folder.iterdir()}, hasty
    collect_garbage(backend)
    assert {path.name for path in folder.iterdir()} == before - {"classifier.part"}
    assert is_right(api.get(URL))
    assert api.get(URL, headers={"Range": "bytes=9-"}).data == (folder / CLASSIFIER).read_bytes()[9:]
    join_files(backend)
    assert backend.records.get(Model, ID).revision == 2


def test_only_a_joined_file_gets_a_link(backend, api, folder, monkeypatch):
    monkeypatch.setattr(type(backend.storage), "download_url", lambda _, key, name: f"/bucket/{key}")
    assert is_right(api.get(URL))
    join_files(backend)
    assert api.get(URL).location == f"/bucket/models/{ID}/{CLASSIFIER}"


def test_damaged_pieces_are_left_as_they_are(backend, folder, caplog):
    (part := folder / "classifier.part").write_bytes(part.read_bytes()[::-1])
    join_files(backend)
    assert "does not match its checksum" in caplog.text
    assert ((folder / CLASSIFIER).exists(), backend.records.get(Model, ID).revision) == (False, 1)
