"""Labels, suggestions, questions and searches, through the API."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image

from harness.pictures import COLOURS, spot_labels, spots
from traindock_core.entities import Job
from traindock_service.inboxes import opening
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.operations import keys


def colour_of(name):
    return name.partition("-")[0]


def as_key(desk, **role):
    token = keys.create(desk.backend, "kim", role.pop("project", "default"), **{"read_only": False} | role)[1]
    return {"Authorization": f"Bearer {token}"}


def test_suggestions_follow_the_labels(desk, first_labels):
    assert {one["suggested"] for one in desk.images().values()} == {None}
    shown = desk.label(first_labels)
    assert (shown["images"], shown["labelled"], shown["uncommitted"]) == (60, 15, 15)
    assert all(one["suggested"] == colour_of(name) for name, one in desk.images().items())

    swapped = {"red": "blue", "blue": "red", "lime": "lime"}
    desk.label({name: swapped[label] for name, label in first_labels.items()})
    assert all(one["suggested"] == swapped[colour_of(name)] for name, one in desk.images().items())


def test_names_suggest_before_any_label(new_desk, photos):
    words = {"blue": spots(["blue"], 1), "lime": spots(["lime"], 1), "a red spot": spots(["red"], 1)}
    desk = new_desk(classes=["blue", "lime", "NG3"], descriptions={"NG3": "A red  spot."}).fill(photos, words)
    right = [one["suggested"] == colour_of(name).replace("red", "NG3") for name, one in desk.images().items()]
    assert sum(right) >= 54


def test_a_batch_with_one_fault_changes_nothing_and_names_it(desk):
    for labels, code, words in [
        ({"red-00.png": "red", "red-01.png": "rde"}, "unknown_label", "Did you mean 'red'?"),
        ({"red-00.png": "red", "monday/red-01.png": "red"}, "unknown_image", "One is named 'red-01.png'"),
        ({"red-00.png": "red", "red-01.png": []}, "multi_label", "`skip`"),
        ({"red-00.png": "red", "red-01.png": " "}, "invalid_request", "needs a name"),
    ]:
        refusal = desk.label(labels, 422)
        assert refusal["code"] == code
        assert words in refusal["detail"]
    assert "two different answers" in desk.label({"red-00.png": "red"}, 422, skip=["red-00.png"])["detail"]
    assert desk.get()["labelled"] == 0


def test_a_label_can_be_respelled_skipped_and_taken_back(desk):
    id = desk.images()["red-02.png"]["id"]
    desk.label({"red-00.png": " RED", id: ["red"]}, skip=["red-01.png"])
    found = desk.images()
    assert [(found[f"red-0{n}.png"]["label"], found[f"red-0{n}.png"]["skipped"]) for n in range(3)] == [
        ("red", False),
        (None, True),
        ("red", False),
    ]
    assert found["red-00.png"]["labelled_by"] == "first"
    assert list(desk.images(status="skipped")) == ["red-01.png"]
    shown = desk.label({"red-00.png": None, "red-01.png": None})
    assert (shown["labelled"], shown["skipped"]) == (1, 0)


def test_an_inbox_with_no_classes_shows_groups_and_takes_new_names(new_desk, photos):
    desk = new_desk().fill(photos)
    groups = desk.get("/groups")
    assert sum(one["images"] for one in groups) == 60
    members = list(desk.images(group=1))
    assert len(members) == groups[0]["images"]
    assert members[0] == groups[0]["examples"][0]["name"]
    assert desk.label({"red-00.png": "Red", "red-01.png": "red", "blue-00.png": "=1+1"})["classes"] == ["Red", "=1+1"]
    assert desk.backend.records.count(Job, "kind:inbox") == 1  # which reads the new names
    desk.label({"lime-00.png": "lime"})
    assert desk.backend.records.count(Job, "kind:inbox") == 1


def test_several_labels(new_desk):
    truth = spot_labels(96)
    desk = new_desk(classes=list(COLOURS)).fill({name: spots(own, name) for name, own in truth.items()})
    assert desk.label(dict(list(truth.items())[:32]))["task"] == "multi_label"
    found = desk.images(status="unlabelled")
    assert sum(one["suggested_labels"] == truth[name] for name, one in found.items()) >= 58
    assert desk.images()["003.png"]["label"] == "blue;lime"
    assert desk.images()["000.png"]["labels"] == []
    assert desk.api.patch(desk.url, json={"task": "classification"}).status_code == 409
    stated = new_desk(classes=list(COLOURS), task="classification").fill({"a.png": spots([], 0)})
    assert stated.label({"a.png": ["red", "blue"]}, 422)["code"] == "multi_label"


def test_two_people_get_other_images_and_lose_no_label(desk):
    def work(who):
        mine, client = [], desk.api.application.test_client()
        client.environ_base.update(desk.api.environ_base)
        while names := [one["name"] for one in client.get(f"{desk.url}/next?count=4&labeller={who}").json["data"]]:
            answer = client.post(f"{desk.url}/labels", json={"labels": {one: colour_of(one) for one in names}})
            assert answer.status_code == 200
            opening.forget(desk.id)  # as if each request came to another process
            mine += names
        return mine

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(work, "ab")
    assert sorted(one + other) == sorted(desk.images())
    assert all(image["label"] == colour_of(name) for name, image in desk.images().items())


def test_a_labeller_who_asks_again_gives_the_last_images_back(desk):
    def names(**query):
        return {one["name"] for one in desk.get("/next", count=6, **query)}

    first = names(labeller="tab")
    assert names(labeller="tab") == first
    assert not names() & first


def test_the_first_questions_cover_every_class(desk):
    asked = desk.get("/next", count=9)
    assert {colour_of(one["name"]) for one in asked} == set(COLOURS)
    assert asked[0]["reason"] == "variety"


def test_the_accuracy_counts_only_labels_that_were_asked_for_at_random(desk, first_labels):
    assert desk.label(first_labels)["progress"]["accuracy"] is None
    asked = [one["name"] for one in desk.get("/next", count=12, random=True)]
    wrong = {name: "blue" if colour_of(name) == "red" else "red" for name in asked[:2]}
    progress = desk.label({name: colour_of(name) for name in asked} | wrong)["progress"]
    score = progress["accuracy"]
    assert (score["images"], score["split"]) == (12, "random")
    assert (
        score["interval"][0] < min(score["value"], 10 / 12) <= max(score["value"], 10 / 12) < score["interval"][1] < 1
    )
    assert f"About {score['value']:.0%}" in progress["advice"]


def test_a_skipped_spot_check_is_a_mistake_and_one_class_is_no_suggestion(new_desk, desk, first_labels, photos):
    desk.label(first_labels)
    asked = [one["name"] for one in desk.get("/next", count=6, random=True)]
    score = desk.label({}, skip=asked)["progress"]["accuracy"]
    assert (score["value"], score["images"]) == (0, 6)
    alone = new_desk().fill(photos)
    alone.label({"red-00.png": "red"})
    assert {one["suggested"] for one in alone.images().values()} == {None}


def test_the_grid_of_a_class_has_its_likeliest_first(desk, first_labels):
    desk.label(first_labels)
    shown = desk.get("/next", suggested="red", count=10)
    assert [colour_of(one["name"]) for one in shown] == 10 * ["red"]
    assert [one["probability"] for one in shown] == sorted((one["probability"] for one in shown), reverse=True)
    assert not {one["name"] for one in shown} & {
        *first_labels,
        *(one["name"] for one in desk.get("/next", suggested="red")),
    }


def test_searches_and_their_pages(desk, photos):
    assert desk.api.get(f"{desk.url}/images?words=red").json["code"] == "words_not_read"
    desk.fill({"more.png": spots([], 0)}, {"red": spots(["red"], 0)})
    for query in ({"words": " Red"}, {"like": "red-03.png"}, {}):
        paged, after = [], {}
        while names := [one["name"] for one in desk.get("/images", limit=7, **query, **after)]:
            paged, after = paged + names, {"after": names[-1]}
        assert paged == list(desk.images(**query))
        assert sorted(paged) == sorted([*photos, "more.png"])
        assert {colour_of(name) for name in paged[:5]} == ({"red"} if query else {"blue"})
    assert list(desk.images(name_contains="ED-19")) == ["red-19.png"]


def test_classes_are_renamed_and_merged_and_never_lose_labels(desk, first_labels):
    desk.label(first_labels)
    refusal = desk.api.patch(desk.url, json={"classes": ["red", "blue"]})
    assert (refusal.status_code, refusal.json["code"]) == (409, "class_in_use")
    assert desk.api.patch(desk.url, json={"rename_classes": {"lime": "RED"}}).status_code == 422
    shown = desk.api.patch(desk.url, json={"rename_classes": {"lime": "cold", "blue": "cold"}}).json
    assert [(one["name"], one["labelled"]) for one in shown["progress"]["classes"]] == [("cold", 10), ("red", 5)]


def test_a_labellers_key_can_label_and_nothing_else(desk):
    key, image = as_key(desk, labeller=True), desk.images()["red-00.png"]["id"]
    for path in ("", "/next", "/images", "/groups", f"/images/{image}/thumbnail"):
        assert desk.api.get(desk.url + path, headers=key).status_code == 200
    assert desk.api.post(f"{desk.url}/labels", json={"labels": {image: "red"}}, headers=key).status_code == 200
    assert desk.images()["red-00.png"]["labelled_by"] == "kim"
    for method, path in [
        *(("POST", f"{desk.url}/{name}") for name in ("commit", "images", "words")),
        *(("DELETE", desk.url), ("PATCH", desk.url), ("DELETE", f"{desk.url}/images?name={image}")),
        *(("GET", "/v1/datasets"), ("GET", "/v1/audit"), ("POST", "/v1/inboxes"), ("POST", "/v1/jobs")),
    ]:
        assert desk.api.open(path, method=method, json={}, headers=key).json["code"] == "labeller_key"
    assert desk.api.get(
        "/customvision/v3.3/training/projects", headers={"Training-Key": key["Authorization"][7:]}
    ).status_code in (401, 403)


def test_a_reader_reserves_nothing_and_another_project_sees_nothing(desk):
    reader = as_key(desk, read_only=True)
    assert desk.api.get(f"{desk.url}/next", headers=reader).json["data"] == desk.get("/next")
    assert desk.api.get(f"{desk.url}/images", headers=as_key(desk, project="other")).status_code == 404


def test_it_is_in_the_bucket_the_audit_and_usage(desk, first_labels, photos):
    desk.label(first_labels)
    before = desk.images()
    desk.backend.redis.flushall()
    opening.forget(desk.id)
    restore_if_untrusted(desk.backend)
    assert desk.images() == before
    actions = [one["action"] for one in desk.api.get(f"/v1/audit?record={desk.id}").json["data"]]
    assert actions == ["label_inbox_images", "create_inbox"]
    stored = sum(one.stat().st_size for one in (desk.library.bucket / "inboxes").rglob("*") if one.is_file())
    assert desk.api.get("/v1/usage").json["bytes_by_kind"]["inboxes"] == stored > sum(map(len, photos.values()))


@pytest.mark.parametrize("whole", [False, True])
def test_deleting_deletes_the_bytes(desk, photos, whole):
    image = desk.images()["red-00.png"]["id"]
    assert desk.api.get(f"{desk.url}/images/{image}/file").data == photos["red-00.png"]
    assert Image.open(BytesIO(desk.api.get(f"{desk.url}/images/{image}/thumbnail?size=16").data)).size == (16, 16)
    assert desk.api.delete(desk.url if whole else f"{desk.url}/images?name=red-00.png").status_code == 204
    desk.tidy()
    assert desk.api.get(f"{desk.url}/images/{image}/file").status_code == 404
    assert [desk.library.copies(photos[name]) for name in ("red-00.png", "red-01.png")] == [0, not whole]


def test_an_empty_inbox_answers_every_question(new_desk):
    desk = new_desk(classes=["a", "b"])
    assert [desk.get(path) for path in ("/next", "/groups", "/images")] == [[], [], []]
    assert desk.get("/next", suggested="a") == []
    assert desk.api.post(f"{desk.url}/commit").json["code"] == "too_few_labels"
    desk.fill({"only.png": spots([], 0)}).label({"only.png": "a"})
    assert len(desk.get("/groups")) == 1
