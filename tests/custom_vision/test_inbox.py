"""A project's inbox: labels in both APIs, what only the project may change, and projects of an earlier release."""

import hashlib
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.custom_vision.projects import FIRST, Project
from tests.library import Library
from traindock_core.entities import AdapterRecord, Inbox, Job, StoredFile
from traindock_core.errors import Unavailable
from traindock_core.store.ids import new_id
from traindock_core.store.records import Records
from traindock_service.inboxes import managing
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.operations import datasets

TAGGED_AT = "2026-01-02T03:04:05Z"


def tags_of(vision):
    return [sorted(tag["tagName"] for tag in one["tags"] or ()) for one in vision("GET", "images", orderBy="Oldest")]


def labels_of(vision):
    return sorted(one["labels"] or [] for one in vision.native("GET", "/images").json["data"])


def checksum(content):
    return hashlib.sha256(content).hexdigest()


def test_tags_are_the_inboxes_classes_and_labels_whichever_api_gives_them(vision, backend):
    first, alike, blank = vision.tag("Sea lion"), vision.tag("sea_lion"), vision.tag("_")
    vision.add(FIRST[:1], first, alike)
    vision.add(FIRST[1:4])
    classes = vision.native("GET").json["classes"]
    assert (classes, backend.records.count(Job, "all")) == (["Sea lion", f"sea_lion ({alike})", f"_ ({blank})"], 0)
    answer = {"labels": {checksum(FIRST[1]): classes[1], checksum(FIRST[2]): classes[2]}, "skip": [checksum(FIRST[3])]}
    assert vision.native("POST", "/labels", answer).status_code == 200
    assert tags_of(vision) == [["Sea lion", "sea_lion"], ["sea_lion"], ["_"], []]
    assert ([tag["imageCount"] for tag in vision("GET", "tags")], vision("GET", "images/untagged/count")) == (
        [1, 2, 1],
        1,
    )
    vision("PATCH", f"tags/{alike}", {"name": "Seal"})
    vision("DELETE", f"tags/{first}")
    vision("DELETE", f"tags/{blank}")
    assert (vision.native("GET").json["classes"], labels_of(vision)) == (["Seal"], [[], [], ["Seal"], ["Seal"]])
    assert tags_of(vision) == [["Seal"], ["Seal"], [], []]


def test_labels_that_tags_cannot_express_break_neither_api(vision):
    def retype(kind):
        vision("PATCH", f"/projects/{vision.project}", {"settings": {"classificationType": kind}})

    retype("Multilabel")
    vision.add(FIRST[:5], vision.tag("round"))
    vision.add(FIRST[5:11], vision.tag("nothing", type="Negative"))
    vision.native("POST", "/labels", {"labels": {checksum(FIRST[0]): ["round", "nothing"], checksum(FIRST[10]): []}})
    assert vision.refusal("POST", "train")[1] == "BadRequestNegativeAndRegularTagOnSameImage"
    retype("Multiclass")
    inbox = vision.native("GET").json
    assert (inbox["task"], inbox["skipped"], labels_of(vision)[0]) == ("classification", 1, [])


def test_only_the_project_changes_the_inboxes_images_and_classes(vision):
    vision.add(FIRST[:1], vision.tag("round"))
    answers = [
        vision.native("DELETE"),
        vision.native("DELETE", "/images", name=checksum(FIRST[0])),
        vision.native("POST", "/images", {"source": "s3://photos/new"}),
        vision.native("POST", "/commit"),
        vision.native("PATCH", json={"rename_classes": {"round": "oval"}}),
    ]
    assert {(one.status_code, one.json["code"]) for one in answers} == {(409, "inbox_owned")}
    assert vision.native("POST", "/labels", {"labels": {checksum(FIRST[0]): "new"}}).json["code"] == "unknown_label"
    assert vision.native("PATCH", json={"descriptions": {"round": "a ring"}}).status_code == 200
    assert tags_of(vision) == [["round"]]


@pytest.fixture
def older(vision, backend, tmp_path):
    """A project as release 0.2.0 stored it, which has been trained on and has no inbox."""
    project = Project(vision, Library(backend, tmp_path))
    managing.delete(backend, vision.inbox)
    (owner,) = backend.records.scan(AdapterRecord, "custom_vision")
    workspace, labelled = owner.data["workspace"], []
    for at, (id, content) in enumerate(zip(sorted(new_id("ar") for _ in FIRST), FIRST, strict=True)):
        guid, name, key = str(uuid.uuid4()), ("circle", "cross")[at // 10], f"adapter_records/{id}/file"
        backend.storage.write(key, content)
        file = StoredFile(name=f"{guid}.png", key=key, size=len(content), sha256=checksum(content))
        tags = {project.tags[name]: TAGGED_AT} if at else {}
        data = {"id": guid, "format": "PNG", "width": 56, "height": 40, "tags": tags, "metadata": {"at": str(at)}}
        indexes = tuple(f"{workspace}:{which}" for which in (guid, file.sha256, "all"))
        backend.records.create(AdapterRecord(id=id, data=data, parent=workspace, file=file, index_names=indexes))
        labelled += [(file, [name])] * bool(at)
    id = datasets.assemble(backend, "shapes", labelled, multi_label=False).id
    project.first = project.library.ingested(project.library.client.datasets.get(id))
    data = {name: value for name, value in owner.data.items() if name not in ("inbox", "class_names")}
    backend.records.update(AdapterRecord, owner.id, lambda record: replace(record, data=data | {"datasets": [id]}))
    return project


def test_an_older_project_gets_one_inbox_and_then_has_each_image_once(older, open_vision, vision, backend, api):
    assert older.copies(FIRST[1:]) == {2}
    before = api.get("/v1/usage").json["bytes"]
    clients = [open_vision(backend, project=vision.project) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda client: client("GET", "images/tagged/count"), clients)) == [19] * 3
    assert (backend.records.count(Inbox, "all"), api.get("/v1/usage").json["bytes"]) == (1, before)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert (older.copies(FIRST), older.served()) == ({1}, sorted(FIRST))
    first, second = vision("GET", "images", orderBy="Oldest", take=2)
    assert (first["tags"], second["tags"][0]["created"], second["metadata"]) == (None, TAGGED_AT, {"at": "1"})
    vision("POST", "images/tags", {"tags": [{"imageId": first["id"], "tagId": older.tags["circle"]}]})
    version = older.train()
    assert (version.parent, version.changes.added, version.changes.relabelled) == (older.first.id, 1, 0)
    assert older.copies(FIRST) == {1}
    vision("DELETE", f"/projects/{vision.project}")
    assert older.copies(FIRST) == {0}


def test_an_outage_while_an_older_project_gets_its_inbox_loses_nothing(older, vision, backend, monkeypatch):
    def fail(*_):
        raise Unavailable("storage_unavailable", "The bucket is down.")

    with monkeypatch.context() as patch:
        patch.setattr(Records, "_mirror", lambda _, writes: writes and fail())
        assert vision.open("GET", "tags").status_code == 503
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert (older.served(), vision("GET", "images/tagged/count")) == (sorted(FIRST), 19)
