"""Watching an endpoint, and labelling what it captures. None of it needs a worker."""

import time
from dataclasses import replace
from io import BytesIO

import httpx
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from harness.cluster import KEY
from harness.pictures import write_files
from harness.servers import until
from tests import records
from tests.dashboard.gestures import PHONE, card, expect_nothing_cut_off, expect_picture, forgive, pick, press
from traindock_core.entities import Endpoint, Evidence, Model
from traindock_core.entities.endpoints import PartOfEvidence
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_core.store.endpoints import move_to
from traindock_service.monitoring.traffic import Traffic, shadow_source
from traindock_service.operations import keys

pytestmark = pytest.mark.extended
MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def backend(cluster):
    return Backend(Settings.from_env(cluster.env()))


@pytest.fixture(scope="module")
def models(backend, tmp_path_factory):
    records.write_tiny_model(folder := tmp_path_factory.mktemp("tiny"))
    ids = [records.succeeded_job(backend, folder, device="mps").result.model for _ in range(2)]
    # Their datasets have no files for an inbox to read.
    return [backend.records.update(Model, id, lambda old: replace(old, dataset=None)).id for id in ids]


@pytest.fixture(scope="module")
def api(cluster):
    def send(method, path, key=KEY, **request):
        answer = client.request(method, path, headers={"Authorization": f"Bearer {key}"}, **request)
        assert answer.is_success, answer.text
        return answer.json()

    with httpx.Client(base_url=f"{cluster.url}/v1", timeout=60) as client:
        yield send


def photo(seed, light=1.0):
    """Reddish noise, which the tiny model calls a cat."""
    random = np.random.default_rng(seed)
    pixels = random.uniform(0, random.uniform(40, 120), (32, 32, 3)) + random.uniform((110, 40, 30), (130, 70, 80))
    Image.fromarray((light * pixels).astype(np.uint8)).save(file := BytesIO(), "PNG")
    return file.getvalue()


def test_a_drift_shows_its_photos_while_a_form_is_filled_and_is_accepted(page, api, models):
    path = "endpoints/lamp"
    api("PUT", path, json={"model": models[0]})
    for seed in range(100):
        api("POST", f"{path}/predictions", content=photo(seed))
    page.on("dialog", lambda dialog: dialog.accept())
    page.clock.install()
    page.goto(f"/#/{path}")
    expect(card(page, "Capture")).to_contain_text("photos that your app sends will be stored")
    press(page, "Turn capture on")
    (rule := page.get_by_label("Retrain after")).press_sequentially("2")
    until(lambda: api("GET", path)["status"] == "steady")
    for seed in range(110):
        api("POST", f"{path}/predictions", content=photo(seed, light=0.2))
    until(lambda: api("GET", f"{path}/health")["capture"]["drifted"])

    page.clock.fast_forward(5000)
    expect(page.locator(".heading .status")).to_have_text("Drifting")
    expect(card(page, "Health")).to_contain_text("Most of the recent photos are darker")
    expect(page.locator(".figures")).to_contain_text("Requests210")
    page.keyboard.type("5")
    expect(rule).to_have_value("25")
    expect_picture(page.locator(".drifted img").first)
    press(page, "Save the rule")
    until(lambda: api("GET", path)["retrain_after"] == 25)

    press(page, "Accept as normal")
    expect(page.locator(".heading .status")).to_have_text("Steady")
    press(page, "Undo accepting")
    until(lambda: not api("GET", f"{path}/health")["accepted_at"])
    press(page, "Turn capture off")
    expect(card(page, "Capture")).to_contain_text("No photo is kept")
    assert [api("GET", path)[name] for name in ("inbox", "retrain_after")] == [None, None]


def test_complaints_are_no_accuracy_and_a_public_keys_class_waits_for_a_person(page, api, backend, models, tmp_path):
    path, inbox = "endpoints/door", api("POST", "inboxes", json={"name": "door", "fixed_classes": True})["id"]
    api("PUT", path, json={"model": models[0], "inbox": inbox, "capture_share": 0})
    public = keys.create(backend, "app", "default", read_only=False, endpoint="door")[1]
    answer = api("POST", f"{path}/predictions?capture=true", content=photo(1))
    api("POST", f"{path}/feedback", public, json={"prediction": answer["id"], "label": MARKUP})
    page.clock.install()
    page.goto(f"/#/{path}")
    pick(page, "Choose photos", write_files(tmp_path, {"a.png": photo(2)}) / "a.png")
    press(page, "Correct it")
    page.get_by_label("Class", exact=True).fill("Dog")
    press(page, "Send the feedback")
    expect(card(page, "Try it")).to_contain_text("Recorded as dog, so the model was wrong")
    until(lambda: api("GET", f"{path}/health")["capture"]["photos"] == 2)
    page.clock.fast_forward(5000)
    expect(page.locator(".figures")).to_contain_text("AccuracyNot known1 complaint")

    page.get_by_role("link", name="Check the feedback").click()
    expect(page.get_by_label("Captured")).to_have_value("feedback")
    expect(page.locator(".photo")).to_have_text([f"An app says {MARKUP}?"])
    # With no worker, no photo is suggested for a class.
    waiting = api("GET", f"inboxes/{inbox}/images?status=unlabelled")
    page.route("**/next?suggested=*", lambda route: route.fulfill(json=waiting))
    page.goto(f"/#/inboxes/{inbox}?view=grid&class=cat")
    expect(page.locator(".photo")).to_contain_text("Pick it to decide")
    expect_picture(page.locator(".photo img"))
    expect(page.get_by_role("button", name="Accept 0 as cat")).to_be_disabled()
    page.locator(".photo").click()
    said = [f"cat {answer['predictions'][0]['probability']:.0%}", f"{MARKUP}Nobody has confirmed"]
    expect(page.locator(".captured dd")).to_contain_text(["The app asked", *said])
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("+")
    until(lambda: api("GET", f"inboxes/{inbox}")["labelled"] == 2)
    assert {one["label"] for one in api("GET", f"inboxes/{inbox}/images")["data"]} == {"dog", MARKUP}


def test_history_a_shadow_and_evidence_are_set_and_then_read_on_a_phone(visit, page, api, backend, models):
    path, (earlier, live) = "endpoints/gate", models
    for model in models:
        endpoint = backend.records.get(Endpoint, api("PUT", path, json={"model": model})["id"])
    traffic, today = Traffic(backend.redis, endpoint.id), int(time.time()) // 86_400 * 86_400
    backend.redis.hset(traffic.key("day", today - 3 * 86_400), f"{earlier} predictions", 70)
    traffic.count(live, {"predictions": 40, "error bad_image": 2, "class cat": 30, f"class {MARKUP}": 10})
    traffic.count(shadow_source(earlier, live), {"predictions": 32, "disagreed": 8, "shed": 8})
    new, old = (
        PartOfEvidence(score=records.score(0.9, images=count), live_score=score, verdict=verdict, p_value=0.5)
        for count, score, verdict in ((40, records.score(0.4), "better"), (60, records.score(0.8), "undecided"))
    )
    whole = {"score": records.score(0.75, "disagreements", 12), "live_score": records.score(0.25, "disagreements", 12)}
    whole |= {"live_model": earlier, "verdict": "better", "p_value": 0.01, "new_images": new, "old_images": old}
    inbox = api("POST", "inboxes", json={"name": "gate"})["id"]
    backend.records.create(move_to(endpoint, "promote", evidence=Evidence(dataset=inbox, **whole)))

    page.goto(f"/#/{path}")
    page.get_by_label("Try as a shadow").select_option(earlier)
    press(page, "Start the shadow")
    expect(card(page, "Shadow")).to_contain_text("on 25.0%: 8 of 32 photosShed8 photos")
    page.get_by_text("Caps: 600 an hour").click()
    page.get_by_label("Most photos an hour").fill("0")
    press(page, "Save the caps")
    expect(page.get_by_role("alert")).to_contain_text("0 is out of range")
    forgive(visit, "422")
    page.get_by_label("Most photos an hour").fill("90")
    press(page, "Save the caps")
    expect(card(page, "Capture")).to_contain_text("Caps: 90 an hour, 1,000 MB")

    visit.context.request.post("/session", data={"key": keys.create(backend, "bob", "default", read_only=True)[1]})
    page.set_viewport_size(PHONE)
    page.reload()
    page.get_by_label("By day").check()
    expect(page.get_by_role("table", name="Traffic by model").locator("tr", has_text="earlier")).to_contain_text("70")
    legend = page.get_by_role("img", name="Requests and errors").locator(".u-value")
    expect(legend.nth(1)).to_have_text("42")
    expect(card(page, "Over time").locator(".bars li")).to_have_text(["cat75%", f"{MARKUP}25%"])
    expect(card(page, "History")).to_contain_text("12 labelled photos of the inbox gate")
    parts = page.get_by_role("table", name="New and old images").locator("tbody tr")
    expect(parts).to_contain_text(["New images40 images", "Old images60 images"])
    expect(parts).to_contain_text(["top-1 40.0%", "top-1 80.0%"])
    expect(page.get_by_role("button", name="Stop the shadow")).to_be_disabled()
    expect_nothing_cut_off(page)
    press(page, "More")
    page.get_by_role("link", name="Endpoints").click()
    expect(page.locator("tr", has_text="gate").locator(".status")).to_have_text("Too few")
