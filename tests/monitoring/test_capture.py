"""Which photos are kept, under which caps, and what is left of them."""

import threading
import time
from dataclasses import replace
from datetime import timedelta
from unittest import mock

import pytest

from harness.inboxes import fill
from harness.servers import until
from tests.monitoring.conftest import BINS, photo
from traindock_core.entities import Inbox, InboxChange, now
from traindock_core.entities.inboxes import Edit
from traindock_core.errors import Unavailable
from traindock_service.inboxes.opening import change, forget
from traindock_service.keeper.garbage_collection import collect_garbage
from traindock_service.keeper.restore import restore_if_untrusted
from traindock_service.monitoring import capturing
from traindock_service.monitoring.arrivals import ARRIVALS

GREY = ["grey"]


def test_doubtful_photos_are_kept_as_they_came_unless_the_request_opts_out(app):
    app.capture().send(4)
    doubtful, asked = app.predict(photo("grey", 0)), app.predict(photo("cat", 9), capture="true")
    private = app.predict(photo("grey", 1), capture="false")
    assert app.feedback(private, "cat")["photo"] == "not_kept"
    images = app.images()
    assert {id: one["captured"]["reasons"] for id, one in images.items()} == {
        doubtful: ["doubtful"],
        asked: ["requested"],
    }
    assert (images[asked]["name"], images[asked]["suggested"], images[asked]["label"]) == (f"{asked}.png", "cat", None)
    assert app.api.get(f"/v1/inboxes/{app.inbox}/images/{images[doubtful]['id']}/file").data == photo("grey", 0)
    assert photo("grey", 1) not in [one.content for one in app.monitor.capturer._held.values()]
    assert app.api.get(f"/v1/inboxes/{app.inbox}").json["classes"] == ["cat", "dog"]

    in_the_body = app.api.post(f"{BINS}/predictions", json={"image": "AAAA", "capture": False})
    assert "Give it in the query" in in_the_body.json["detail"]


def test_a_photo_that_comes_again_is_stored_once(app):
    app.capture()
    for _ in range(3):
        last = app.predict(photo("grey", 0))
        app.settle()
    assert (list(app.images()), len(app.stored_photos())) == ([last], 1)


def test_a_flood_of_one_reason_takes_half_of_the_hours_cap_over_all_processes(app, new_app):
    app.capture(capture_per_hour=10)
    other = new_app()
    with mock.patch.object(capturing, "time", wraps=time, time=lambda: 0):
        for one in (app, other):
            one.send(8, id(one), GREY)
            one.settle()
        app.predict(photo("cat", 0), capture="true")
        assert (len(app.images(captured="doubtful")), len(app.images(captured="requested"))) == (5, 1)
    assert app.health()["traffic"].items() >= {"captured": 6, "not_captured": 11}.items()


def test_the_oldest_photos_make_room_and_a_persons_label_is_never_given_up(app):
    app.capture(capture_mb=0.03)
    (labelled,) = app.send(1, "first", GREY)
    app.label({labelled: "cat"})
    later = app.send(30, kinds=GREY)
    kept = app.images()
    assert 2 < len(kept) < 30
    assert list(kept) == [labelled, *later[1 - len(kept) :]]
    assert (len(app.stored_photos()), sum(one.size for one in app.stored_photos()) <= 30_000) == (len(kept), True)

    app.put(capture_mb=0.01)
    assert 0 < sum(one.size for one in (app.settle() or app.stored_photos())) <= 10_000


def test_photos_expire_after_capture_is_turned_off_but_not_those_that_a_person_added_or_labelled(app, backend):
    app.capture(capture_days=2)
    fill(backend, app.inbox, {"mine.png": photo("grey", "mine")})
    own, labelled, _ = app.predict(photo("grey", "mine")), *app.send(2, kinds=GREY)
    app.label({labelled: "dog"})
    app.predict(photo("grey", "late"))
    app.put(inbox=None)
    for days, count in ((1, 3), (3, 2)):
        with mock.patch("traindock_service.monitoring.arrivals.now", return_value=now() + timedelta(days=days)):
            assert len(app.images()) == len(app.stored_photos()) == count
    assert app.images().keys() == {own, labelled}


def test_a_prediction_never_waits_for_the_bucket_and_its_photo_is_stored_when_that_is_back(app, backend):
    app.capture().monitor.capturer._closed.clear()
    is_writing, is_back, write = threading.Event(), threading.Event(), backend.storage.write

    def hang(key, content):
        is_writing.set()
        is_back.wait()
        write(key, content)

    with mock.patch.object(backend.storage, "write", hang):
        ids = app.send(1, kinds=GREY)
        assert is_writing.wait(20)
        ids += app.send(3, "more", GREY)
        is_back.set()
    until(lambda: app.images().keys() == set(ids))


def test_with_the_bucket_down_memory_stays_bounded_and_the_loss_is_counted(app, backend):
    app.capture()
    with mock.patch.object(capturing, "_MOST_HELD", 3):
        with mock.patch.object(backend.storage, "write", side_effect=Unavailable("storage_unavailable", "Down.")):
            ids = app.send(5, kinds=GREY)
            with pytest.raises(Unavailable):
                app.monitor.capturer.store_due()
        assert list(app.images()) == ids[2:]
    assert app.health()["traffic"].items() >= {"captured": 3, "not_captured": 2}.items()


def test_a_stored_photo_reaches_the_inbox_though_redis_loses_its_arrival(app, backend):
    ids = app.capture().send(2, kinds=GREY)
    app.monitor.capturer.store_due()
    assert backend.redis.delete(ARRIVALS)
    assert list(app.images()) == ids
    assert (list(app.images()), app.health()["traffic"]["captured"], len(app.stored_photos())) == (ids, 2, 2)


def test_a_process_that_stops_stores_its_last_photos(app):
    app.capture().send(2, kinds=GREY)
    assert app.stored_photos() == []
    app.monitor.close()
    assert len(app.stored_photos()) == 2


def spooled(backend):
    return list((backend.settings.data_dir / "captures").glob("*/*"))


@pytest.mark.parametrize("was_stored", [False, True])
def test_another_process_stores_the_photos_of_a_killed_one(app, new_app, backend, was_stored):
    ids, heir = app.capture().send(2, kinds=GREY), new_app()
    app.send(1), app.predict(photo("grey", "private"), capture="false")
    heir.inbox = app.inbox
    assert (heir.images(), len(spooled(backend))) == ({}, 2)  # as their process is alive
    if was_stored:
        app.monitor.capturer.store_due()
        backend.redis.delete(ARRIVALS)
    (spooled(backend)[0].parent / "cut-short").write_bytes(spooled(backend)[0].read_bytes()[:200])
    app.monitor.capturer._spool.close()  # all that its death would do
    app.monitor.capturer._due.clear()
    assert heir.images().keys() == set(ids)
    assert (heir.settle(), len(heir.stored_photos()), spooled(backend)) == (None, 2, [])


def test_a_spooled_photo_that_was_deleted_does_not_come_back(app, new_app):
    (id,), heir = app.capture().send(1, kinds=GREY), new_app()
    assert app.api.delete(f"/v1/inboxes/{app.inbox}/images?name={app.images()[id]['name']}").status_code == 204
    app.monitor.capturer._spool.close()
    heir.inbox = app.inbox
    assert (heir.images(), heir.stored_photos()) == ({}, [])


def test_a_full_disk_fails_no_prediction_and_no_capture(app):
    app.capture()
    with mock.patch("pathlib.Path.write_bytes", side_effect=OSError(28, "No space left on device")):
        ids = app.send(2, kinds=GREY)
    assert list(app.images()) == ids


@pytest.mark.parametrize("is_erased", [False, True])
def test_an_old_copy_of_redis_brings_no_deleted_photo_back(app, backend, is_erased):
    (id,) = app.capture().send(1, kinds=GREY)
    app.monitor.capturer.store_due()
    old = backend.redis.lrange(ARRIVALS, 0, -1)
    assert app.api.delete(f"/v1/inboxes/{app.inbox}/images?name={app.images()[id]['name']}").status_code == 204
    if is_erased:
        app.settle()
    backend.redis.rpush(ARRIVALS, *old)
    assert (app.images(), app.stored_photos()) == ({}, [])


def test_a_repeated_arrival_deletes_no_photo_that_the_inbox_has_taken(app, backend):
    ids = app.capture().send(1, kinds=GREY)
    app.monitor.capturer.store_due()
    old = backend.redis.lrange(ARRIVALS, 0, -1)
    assert list(app.images()) == ids
    app.put(inbox=None)
    backend.redis.rpush(ARRIVALS, *old)
    assert (list(app.images()), len(app.stored_photos())) == (ids, 1)


def test_an_endpoints_inbox_is_checked_and_cannot_be_deleted(app):
    assert app.put(422, inbox="seen")["code"] == "unknown_inbox"
    assert "Set `inbox`" in app.put(422, retrain_after=200)["detail"]
    several = app.api.post("/v1/inboxes", json={"name": "tags", "task": "multi_label"}).json["id"]
    assert app.put(422, inbox=several)["code"] == "label_kind_mismatch"
    theirs = app.api.post("/v1/inboxes", json={"name": "x"}, headers=app.key("theirs", "shop")).json["id"]
    assert app.put(422, inbox=theirs)["code"] == "unknown_inbox"
    url = f"/v1/inboxes/{app.capture().inbox}"
    assert app.api.delete(url).json["code"] == "inbox_in_use"
    assert app.put(origins=["*"])["inbox"] == app.inbox
    app.put(inbox=None)
    assert app.api.delete(url).status_code == 204


def test_a_snapshot_replaces_a_long_log_and_loses_nothing(app, backend):
    app.capture()
    fill(backend, app.inbox, {f"{kind}{n}.png": photo(kind, n) for kind in ("cat", "dog") for n in range(6)})
    app.send(2, kinds=GREY)
    app.label({"cat0.png": "cat", "dog0.png": "dog"})
    app.api.delete(f"/v1/inboxes/{app.inbox}/images?name=cat5.png")
    before = app.images()
    assert before["cat1.png"]["probability"] > 0.5
    for _ in range(2):
        change(backend, app.inbox, lambda current: (replace(current.inbox, snapshot_due=0), Edit()))
        app.settle()
        assert app.images() == before
        assert backend.records.count(InboxChange, "all") == len(backend.redis.keys("td:inbox_change:*")) == 1
        assert len(list(backend.storage.list("records/inbox_change/"))) == 1
    collect_garbage(backend)
    assert len(list(backend.storage.list("inboxes/"))) == len(before) + 3
    backend.redis.flushall()
    restore_if_untrusted(backend)
    forget(app.inbox)
    assert app.images() == before
    assert backend.records.get(Inbox, app.inbox).snapshot_due > 300
