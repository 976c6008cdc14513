"""A project's tags: what a change writes, races, and projects that an earlier release stored."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from harness.pictures import shape
from traindock_core.entities import AdapterRecord
from traindock_service.keeper.purge import purge_deleted
from traindock_service.keeper.restore import restore_if_untrusted


def store_as_format_2(backend, count):
    """Give the only project some tags inside its own record, and return them."""
    ids = (str(uuid.uuid4()) for _ in range(count))
    tags = [{"id": id, "name": f"Old {n}", "description": "kept", "type": "Regular"} for n, id in enumerate(ids)]
    (id,) = backend.records.ids(AdapterRecord, "custom_vision")
    inline = {"tags": {tag["id"]: tag for tag in tags}}
    backend.records.update(AdapterRecord, id, lambda record: replace(record, data=record.data | inline | {"inbox": ""}))
    return [tag | {"imageCount": 0} for tag in tags]


def test_a_change_writes_as_little_with_623_tags_as_with_a_few(vision, backend):
    def stored():
        return sum(path.stat().st_size for path in Path(backend.settings.storage_url).glob("records/adapter*/*/*"))

    def written(seed):
        marks = [stored()]
        tag = vision.tag(f"new {seed}")
        marks.append(stored())
        vision("PATCH", f"tags/{tag}", {"name": f"renamed {seed}"})
        marks.append(stored())
        vision.add([shape("circle", seed)], tag)
        marks.append(stored())
        vision("DELETE", f"tags/{tag}")
        return [after - before for before, after in zip(marks, [*marks[1:], stored()], strict=True)]

    with_few = written(1)
    store_as_format_2(backend, 622)
    vision.tag("the last")
    assert len(vision("GET", "tags")) == 623
    for few, many in zip(with_few, written(2), strict=True):
        assert 0 < many < few + 50 < 4000


def test_the_tags_of_an_older_project_stay_whole_and_in_order_through_racing_changes(open_vision, vision, backend):
    old = store_as_format_2(backend, 30)
    assert (vision("GET", "tags"), vision("GET", f"tags/{old[7]['id']}")) == (old, old[7])
    clients = [open_vision(backend, project=vision.project) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda client: client.open("POST", "tags", name="New"), clients))
    assert sorted(answer.status_code for answer in answers) == [200, 400, 400, 400]
    assert vision.refusal("POST", "tags", name="old 3")[1] == "BadRequestTagNameNotUnique"
    backend.redis.flushall()
    restore_if_untrusted(backend)
    assert vision("GET", "tags") == [*old, next(answer.json for answer in answers if answer.status_code == 200)]


def test_a_name_an_id_and_the_negative_type_are_free_again_once_their_tag_gives_them_up(vision, backend):
    first, second = vision.tag("None", type="Negative"), vision.tag("Round")
    assert vision.refusal("PATCH", f"tags/{second}", {"type": "Negative"})[1] == "BadRequestMultipleNegativeTag"
    assert vision.refusal("PATCH", f"tags/{second}", {"name": "NONE"})[1] == "BadRequestTagNameNotUnique"
    assert vision("PATCH", f"tags/{second}", {"name": "ROUND"})["name"] == "ROUND"
    vision.add([shape("circle", 0)], first)
    vision("DELETE", f"tags/{first}")
    assert vision.refusal("GET", f"tags/{first}")[1] == "NotFoundTag"
    assert (vision("GET", "images/untagged/count"), vision.add([shape("circle", 1)], first)[0]["status"]) == (
        1,
        "ErrorInvalidTag",
    )
    vision("PATCH", f"tags/{second}", {"name": "None", "type": "Negative"})
    assert vision.tag("round", tagId=first) == first

    vision("DELETE", "images", allImages="true")
    purge_deleted(backend)
    assert [(tag["name"], tag["type"]) for tag in vision("GET", "tags")] == [("None", "Negative"), ("round", "Regular")]
    vision("DELETE", f"/projects/{vision.project}")
    for _ in range(3):
        purge_deleted(backend)
    assert backend.records.count(AdapterRecord, "all") == 0
