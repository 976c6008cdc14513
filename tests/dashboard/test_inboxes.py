"""Labelling an inbox's photos. None of it needs a worker, as the features are colour histograms."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from harness.browser import Visit
from harness.cluster import KEY
from harness.inboxes import fill
from harness.pictures import spots, write_files
from harness.servers import until
from tests.dashboard.gestures import (
    Photo,
    box,
    expect_nothing_cut_off,
    expect_picture,
    forgive,
    press,
    shown_id,
    strike,
)
from traindock_core.entities.boxes import PredictedBox
from traindock_core.entities.inboxes import Detected, Edit
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_service.inboxes.opening import change, opened
from traindock_service.operations import keys

pytestmark = pytest.mark.extended
COLOURS = ["red", "blue"]
MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def backend(cluster):
    return Backend(Settings.from_env(cluster.env()))


class Desk:
    """An inbox of red and blue spots, as its owner sees it through the API."""

    def __init__(self, visit, backend, each=6, **settings):
        self._request = visit.context.request
        self._headers = {"X-CSRF-Token": self._request.get("/session").json()["session"]["csrf_token"]}
        self.path = "/v1/inboxes"
        self.id = self.send("POST", "", {"name": "spots", "classes": COLOURS} | settings)["id"]
        self.path += f"/{self.id}"
        files = {f"{colour}{n}.png": spots([colour] * 3, f"{colour}{n}") for colour in COLOURS for n in range(each)}
        fill(backend, self.id, files, {colour: spots([colour] * 3, "name") for colour in COLOURS})

    def send(self, method, path, body=None):
        answer = self._request.fetch(self.path + path, method=method, data=body, headers=self._headers)
        assert answer.ok, answer.text()
        return answer.json() if answer.body() else None

    def address(self, query=""):
        return f"/#/inboxes/{self.id}?{query}"

    def answers(self):
        images = self.send("GET", "/images?limit=1000")["data"]
        return {one["name"]: one["label"] for one in images if one["label"] is not None or one["skipped"]}

    def expect_answers(self, wanted):
        until(lambda: self.answers() == wanted)


def asked(page, *answered):
    """Return the name of the photo that is asked about, once it can be seen."""
    for name in answered:
        expect(page.locator(".question figcaption")).not_to_have_text(name)
    expect_picture(picture := page.locator("[data-shown] img"))
    return picture.get_attribute("alt")


def ask_as(page, reason):
    """Give every question one reason, whichever the service chose."""

    def answer(route):
        found = route.fetch().json()
        route.fulfill(json=found | {"data": [one | {"reason": reason} for one in found["data"]]})

    page.route(re.compile(r"/next\?count=[1-9]"), answer)


def test_one_photo_at_a_time_is_labelled_by_keyboard_and_undone(visit, page, backend):
    desk = Desk(visit, backend, classes=[*COLOURS, *(f"kind {n}" for n in range(79))])
    ask_as(page, "unsure")
    page.goto(desk.address())
    names, wanted = [asked(page)], {}
    suggested = page.locator(".chooser > .primary strong").inner_text()
    for strokes, label in (
        (["Enter"], suggested),
        ([*"kind 71", "Enter"], "kind 71"),
        (["ArrowRight"], None),
        (["/", *MARKUP, "Shift+Enter"], MARKUP),
    ):
        for key in strokes:
            page.keyboard.press(key)
        wanted[names[-1]] = label
        names.append(asked(page, *names))
    desk.expect_answers(wanted)
    expect(page.get_by_role("cell", name=MARKUP, exact=True)).to_be_attached()

    for name in reversed(names[1:-1]):
        page.keyboard.press("ArrowLeft")
        expect(page.locator(".question figcaption")).to_have_text(name)
    desk.expect_answers({names[0]: suggested})


def test_a_random_photo_shows_no_suggestion_and_takes_several_labels(visit, page, backend):
    desk = Desk(visit, backend, task="multi_label")
    page.goto(desk.address("view=one&random=true"))
    first = asked(page)
    expect(page.get_by_text("Which labels apply?")).to_be_visible()
    page.keyboard.press("Enter")
    for digit, labels in (("1", "red"), ("2", "red, blue")):
        page.keyboard.press(digit)
        expect(page.locator(".chooser > .primary")).to_contain_text(f"Save {labels}")
    page.keyboard.press("Enter")
    second = asked(page, first)
    page.keyboard.press("-")
    desk.expect_answers({first: "blue;red", second: ""})
    expect(page.get_by_text("on 2 photos chosen at random")).to_be_visible()


def test_a_grid_accepts_only_what_is_in_sight_and_commits(visit, page, backend, cluster):
    desk = Desk(visit, backend, each=8)
    desk.send("POST", "/labels", {"labels": (taught := {f"{one}{n}.png": one for one in COLOURS for n in range(2)})})
    broken = desk.send("GET", "/images?name_contains=red2")["data"][0]["id"]
    page.route(f"**/{broken}/thumbnail*", lambda route: route.fulfill(body="no picture"))
    page.set_viewport_size({"width": 390, "height": 760})
    page.goto(desk.address("view=grid&class=red"))
    accept = page.get_by_role("button", name="Accept")
    expect(accept).to_contain_text("Accept 5 as red")
    expect_nothing_cut_off(page)
    page.get_by_title("red3.png").click()
    page.get_by_role("dialog").get_by_role("button", name="blue").click()
    expect(accept).to_contain_text("Accept 4 as red")
    page.evaluate("() => scrollBy(0, document.querySelector('.photos').getBoundingClientRect().bottom)")
    expect(accept).to_contain_text("Accept 0 as red")
    page.locator(".tabs").scroll_into_view_if_needed()
    expect(accept).to_contain_text("Accept 4 as red")
    page.keyboard.press("Enter")
    desk.expect_answers(taught | {"red3.png": "blue"} | {f"red{n}.png": "red" for n in range(4, 8)})

    page.get_by_role("link", name="Commit", exact=True).click()
    page.get_by_role("radio", name="Suggestions too").check()
    press(page, "Make the dataset")
    expect(page.get_by_role("link", name="Train on it")).to_be_visible()
    accepted = cluster.client.datasets.get(shown_id(page)).model_labelled
    expect(page.locator(".figures > div", has_text="Model-labelled").locator("dd")).to_contain_text(str(accepted))
    expect(page.get_by_role("link", name="Open the inbox")).to_be_visible()
    page.locator(".classes").get_by_text("blue").click()
    expect(page.locator(".gallery").get_by_text("Model-labelled").first).to_be_visible()


def test_a_label_that_is_not_saved_is_kept_and_said(visit, page, backend):
    desk = Desk(visit, backend)
    page.route("**/labels", lambda route: route.fulfill(status=503))
    page.goto(desk.address())
    first = asked(page)
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("1 label not saved yet")
    page.unroute("**/labels")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    desk.expect_answers({first: "red"})

    desk.send("DELETE", f"/images?name={asked(page)}")
    page.keyboard.press("2")
    page.get_by_role("link", name="Jobs").click()
    expect(page.get_by_role("alert")).to_contain_text("1 label could not be saved")
    press(page, "Discard")
    expect(page.get_by_role("alert")).to_have_count(0)
    forgive(visit, "503", "400", "422")


def test_a_labeller_gets_other_photos_than_the_owner_and_nothing_but_labelling(visit, page, backend, browser, cluster):
    desk = Desk(visit, backend, each=4)
    page.goto(desk.address())
    asked(page)
    page.reload()
    asked(page)
    other = Visit(browser, cluster.url)
    theirs = other.page
    other.context.request.post(
        "/session", data={"key": keys.create(backend, "ann", "default", read_only=False, labeller=True)[1]}
    )
    theirs.goto("/")
    theirs.locator(f"a[href$='{desk.id}']").click()
    asked(theirs)
    shown = [one.get_attribute("alt") for tab in (page, theirs) for one in tab.locator(".question img").all()]
    assert list(Counter(shown).values()) == [1] * 8
    expect(theirs.get_by_role("navigation", name="Sections").get_by_role("link")).to_have_text(["Inboxes"])
    expect(theirs.locator(".heading a")).to_have_count(0)
    expect(theirs.get_by_placeholder("Type to find a class")).to_be_visible()
    theirs.keyboard.press("1")
    expect(theirs.get_by_text("1 of 8 labelled")).to_be_visible()

    other.context.request.post("/session", data={"key": keys.create(backend, "bob", "default", read_only=True)[1]})
    theirs.goto("about:blank")
    theirs.goto(desk.address("view=find"))
    theirs.locator(".photo").first.click()
    expect(theirs.get_by_role("dialog").get_by_role("button")).to_have_text([re.compile("Close")])
    other.context.close()
    assert other.complaints == []


def test_a_group_is_named_and_its_labels_are_corrected(visit, page, backend):
    desk = Desk(visit, backend, each=15, classes=[], model="dinov2_small")
    page.goto(desk.address())
    page.get_by_text("Group 1", exact=True).click()
    page.locator(".photo").first.click()
    _, *named = (one.get_attribute("title") for one in page.locator(".photo").all())
    page.get_by_label("Class", exact=True).fill("dots")
    expect(page.get_by_role("button", name=f"Label {len(named)} photo")).to_be_enabled()
    page.keyboard.press("Enter")
    desk.expect_answers(dict.fromkeys(named, "dots"))

    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Name of dots").fill("spots")
    press(page, "Save")
    page.get_by_role("link", name=f"{len(named)} labelled spots").click()
    page.get_by_title(named[0]).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("ArrowRight")
    desk.expect_answers(dict.fromkeys(named, "spots") | {named[0]: None})
    page.get_by_role("button", name="Undo").click()
    page.get_by_label(f"Tick {named[0]}").check()
    desk.expect_answers(dict.fromkeys(named, "spots"))
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete 1 photo")
    expect(page.get_by_text(f"{len(named) - 1} of 29 labelled")).to_be_visible()


def test_an_upload_with_no_labels_goes_to_an_inbox_whose_job_waits_for_a_worker(visit, page, tmp_path):
    folder = write_files(tmp_path / "heap", {f"{n}.png": spots(["red"], n) for n in range(4)})
    page.goto("/")
    page.locator("input[webkitdirectory]").set_input_files(folder)
    press(page, "Label them in an inbox")
    expect(page.get_by_role("heading", name="heap")).to_be_visible()
    expect(page.locator(".news")).to_contain_text("waiting for")
    page.get_by_role("link", name="Add photos to an inbox").click()
    expect(page.locator(".heading")).to_contain_text("for heap")

    page.goto("/#/inboxes?view=new")
    page.get_by_label("Classes").fill("red\nNG3: a blue spot")
    page.get_by_label("Name", exact=True).fill("heap")
    page.get_by_label("Or an address").fill("no address")
    press(page, "Add from there")
    expect(page.get_by_label("Or an address")).to_have_accessible_description(re.compile("no address"))
    forgive(visit, "400", "422")
    page.locator("input[webkitdirectory]").set_input_files(folder)
    expect(page.locator(".news")).to_contain_text("waiting for")
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_label("Description of NG3")).to_have_value("a blue spot")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Name of red").fill("ng3")
    press(page, "Merge")
    expect(page.locator(".class-row")).to_have_count(1)
    press(page, "Delete the inbox")
    expect(page.get_by_role("link", name="heap")).to_have_count(1)


def test_suggested_boxes_are_corrected_by_touch_and_no_edit_is_lost(visit, browser, cluster, backend):
    desk = Desk(visit, backend, each=2, task="detection")
    with opened(backend, desk.id) as current:
        found = Detected("model", (PredictedBox(label="red", probability=0.7, box=(0.1, 0.1, 0.6, 0.6)),), 0.7)
        suggestions = Edit(detected=dict.fromkeys(current.contents.images, found), detectors={"model": ("red",)})
    change(backend, desk.id, lambda current: (current.inbox, suggestions))
    phone = Visit(browser, cluster.url, viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    phone.context.request.post("/session", data={"key": KEY})
    (page := phone.page).goto(desk.address())
    photo, names = Photo(page), []

    def answer(button):
        expect(photo.frame).to_be_visible()  # no answer is taken for a photo that has not loaded
        names.append(photo.frame.locator("img").get_attribute("alt"))
        page.get_by_role("button", name=button, exact=True).tap()
        expect(page.get_by_role("img", name=names[-1])).to_have_count(0)
        expect(photo.frame).to_be_visible()

    photo.touch([(0.2, 0.2), (0.3, 0.3), (0.4, 0.5)])  # inside the suggested box
    expect(page.locator(".box-status")).to_contain_text("of 2: red")
    page.get_by_role("button", name="blue").tap()
    expect(page.locator(".box-status")).to_contain_text("of 2: blue")
    photo.touch([(0.55, 0.15)])
    photo.touch([(0.5, 0.2), (0.6, 0.2), (0.7, 0.3)])
    photo.touch([(0.85, 0.75), (0.85, 0.8), (0.9, 0.9)])  # the handle, which reaches beyond the corner
    photo.touch([(0.45, 0.5), (0.4, 0.5)], [(0.55, 0.5), (0.6, 0.5)])
    expect(page.get_by_label("Zoom", exact=True)).to_have_text("2×")
    expect_nothing_cut_off(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".box-status")).to_contain_text("2 boxes")
    answer("No objects")
    page.get_by_role("button", name="Back").tap()
    expect(page.locator(".box-status")).to_contain_text("2 boxes")
    expect(photo.frame).to_be_visible()
    for button in ("Save and next", "No objects", "Skip"):
        answer(button)
    strike(page, "Enter")
    expect(page.get_by_text("Every photo has an answer", exact=True)).to_be_visible()

    until(lambda: desk.send("GET", "")["labelled"] == 3)
    saved = {one["name"]: one["boxes"] for one in desk.send("GET", "/images")["data"]}
    edited = [box("blue", 0.2, 0.2, 0.4, 0.5), box("red", 0.3, 0.2, 0.85, 0.85)]
    assert [saved.pop(name) for name in names[1:]] == [edited, [], None]
    assert (list(saved.values()), phone.complaints) == ([[box("red", 0.1, 0.1, 0.6, 0.6)]], [])
    phone.context.close()
