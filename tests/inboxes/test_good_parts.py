"""Inboxes of the task anomaly."""

from hashlib import sha256

from tests.datasets.test_good_parts import mvtec, photos
from traindock_core.entities import now
from traindock_core.entities.inboxes import Edit
from traindock_core.entities.predictions import Captured
from traindock_service.inboxes.opening import change


def capture(desk, files, verdict):
    said = Captured(
        endpoint="ep",
        prediction="p",
        model="m",
        time=now(),
        reasons=("random",),
        labels=(verdict,),
        predictions=(),
        unknown=None,
        days=None,
    )
    edit = Edit(captured={sha256(content).hexdigest(): said for content in files.values()})
    change(desk.fill(files).backend, desk.id, lambda current: (current.inbox, edit))


def test_a_first_commit_needs_only_good_photos_that_people_labelled(new_desk):
    desk = new_desk(task="anomaly").fill(good := photos("a"))
    assert (desk.get()["task"], desk.get()["classes"]) == ("anomaly", ["good", "anomalous"])
    assert desk.api.patch(desk.url, json={"classes": ["dent"]}).json["classes"] == ["dent", "good", "anomalous"]
    capture(desk, alarms := photos("b", 10), "anomalous")
    desk.label(dict.fromkeys(alarms, "good"))
    assert desk.api.post(f"{desk.url}/commit").json["code"] == "too_few_labels"
    desk.label(dict.fromkeys(good, "good"))
    refused = desk.api.post(f"{desk.url}/commit", json={"accept_suggestions": True})
    assert (refused.json["code"], "only people's labels" in refused.text) == ("invalid_request", True)
    dataset = desk.commit()
    assert (dataset.task, dataset.normal_class, dataset.classes) == ("anomaly", "good", ["good"])
    assert {one.name[0] for one in dataset.images() if one.split == "validation"} == {"a"}


def test_false_alarms_are_trained_on_and_other_photos_are_held_out_as_usual(new_desk, library):
    first = library.upload(archive := mvtec(good="ok"))
    desk = new_desk(dataset=first.id)
    assert desk.get()["classes"] == ["crack", "fray", "hole", "ok", "anomalous"]
    alarms = photos("alarm", 10) | {"again.jpg": archive["test/ok/000.jpg"]}
    capture(desk, alarms | (caught := photos("caught")), "anomalous")
    capture(desk, passed := photos("passed"), "good")
    desk.label(dict.fromkeys(alarms, "ok"))
    shown = desk.images()
    assert {(shown[name]["suggested"], shown[name]["probability"]) for name in caught} == {("anomalous", None)}
    assert desk.images(suggested="ok").keys() == passed.keys()

    desk.label(dict.fromkeys(passed, "ok") | dict.fromkeys(caught, "anomalous"))
    second = desk.commit()
    splits = {one.name: one.split for one in second.images()}
    assert (second.task, second.normal_class, second.parent) == ("anomaly", "ok", first.id)
    assert {splits[name] for name in (*photos("alarm", 10), "test/ok/000.jpg")} == {"train"}
    assert [sum(splits[name] == "validation" for name in some) for some in (passed, caught)] == [2, 2]
    assert "moved_to_training" in [one.code for one in second.warnings]
