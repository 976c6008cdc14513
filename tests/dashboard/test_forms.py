"""Input is kept, actions do not repeat, and each message has a next step. None of it needs a worker."""

import re

import pytest
from playwright.sync_api import expect

from harness.cluster import KEY
from harness.pictures import write_files
from tests import records
from tests.dashboard.gestures import card, forgive, pick, press, shown_id
from tests.system.test_devices import run
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_service.operations import keys, sessions

pytestmark = pytest.mark.extended


@pytest.fixture
def form(page, dataset):
    page.goto(f"/#/?dataset={dataset}")
    page.get_by_text("More options").click()
    return page


@pytest.fixture
def backend(cluster):
    return Backend(Settings.from_env(cluster.env()))


def submitted(page, cluster):
    expect(page).to_have_url(re.compile("/jobs/job_"))
    return cluster.client.jobs.get(shown_id(page))


def test_choices_last_through_another_page_and_a_reload(form, cluster):
    form.get_by_role("radio", name="resnet18").check()
    form.get_by_label("Epochs", exact=True).fill("7")
    form.get_by_label("Class weighting").select_option("balanced")
    form.get_by_role("link", name="shapes").click()
    expect(form.get_by_role("link", name="Train on it")).to_be_visible()
    form.go_back()
    form.reload()
    expect(form.get_by_label("Epochs", exact=True)).to_have_value("7")
    press(form, "Train")
    spec = submitted(form, cluster).spec
    assert (spec.model, spec.epochs, spec.class_weighting) == ("resnet18", 7, "balanced")


@pytest.mark.parametrize("typed", ["1e-", "0,001"])
def test_a_mistyped_number_is_refused_until_it_is_corrected(visit, form, cluster, typed):
    form.get_by_label("Learning rate", exact=True).fill(typed)
    press(form, "Train")
    expect(form.get_by_text(f"“{typed}” is not a number")).to_be_visible()
    expect(form.locator("button + .notice")).to_contain_text("Correct “Learning rate”")
    expect(form.get_by_text("Correct “Learning rate”")).to_have_count(2)  # the estimate is refused too
    expect(form.get_by_text("Correct “Learning rate”").locator("visible=true")).to_have_count(1)
    form.get_by_label("Learning rate", exact=True).fill("1e-3")
    expect(form.get_by_role("alert")).to_have_count(0)
    press(form, "Train")
    assert submitted(form, cluster).spec.learning_rate == 0.001
    forgive(visit, "422")


def test_a_lost_answer_makes_no_second_job_but_a_later_press_does(visit, form, cluster, dataset):
    before = len(list(cluster.client.jobs.list()))
    form.route("**/v1/jobs", lambda route: (route.fetch(), route.abort()), times=1)
    press(form, "Train")
    expect(form.get_by_role("alert")).to_contain_text("cannot be reached. It is safe to try again")
    for made in (1, 2):
        form.reload()
        press(form, "Train")
        submitted(form, cluster)
        assert len(list(cluster.client.jobs.list())) == before + made
        form.goto(f"/#/?dataset={dataset}")
    forgive(visit, "net::ERR_")


@pytest.fixture
def served(request, page, cluster, backend, tmp_path):
    """The name of an endpoint whose page is open, and three models. The second is live, and the first was."""
    records.write_tiny_model(tmp_path)
    # No worker has this device, so none takes a job before the test has finished it.
    models = [records.succeeded_job(backend, tmp_path, device="mps").result.model for _ in range(3)]
    name = request.node.name[:60]
    for model in models[:2]:
        cluster.client.endpoints.put(name, model)
    page.goto(f"/#/endpoints/{name}")
    return name, models


def expect_live(page, model):
    expect(card(page, "Models").locator("dd a").first).to_have_attribute("title", model)


def test_a_later_roll_back_or_promote_acts_after_one_whose_answer_was_lost(visit, page, cluster, served):
    name, (first, second, _) = served
    page.on("dialog", lambda dialog: dialog.accept())
    for button, route in (("Roll back", "rollback"), ("Promote", "promote")):
        page.route(f"**/{route}", lambda route: (route.fetch(), route.abort()), times=1)
        for is_lost in (True, False):
            page.get_by_label("Model", exact=True).select_option(first)
            page.get_by_label("Only if it is better").uncheck()
            press(page, button)
            if is_lost:
                expect(page.get_by_role("alert")).to_contain_text("this page will show it")
                page.reload()
            expect_live(page, first)
            cluster.client.endpoints.put(name, second)
            page.reload()
            expect_live(page, second)
    forgive(visit, "net::ERR_")


def test_roll_back_serves_no_other_model_than_its_question_named(visit, page, cluster, served):
    name, (_, _, third) = served
    page.on("dialog", lambda dialog: (cluster.client.endpoints.put(name, third), dialog.accept()))
    press(page, "Roll back")
    expect(page.get_by_role("alert")).to_contain_text("has moved nothing")
    assert cluster.client.endpoints.get(name).model == third
    forgive(visit, "409")


def test_a_second_click_on_resume_does_not_pause_again(page, cluster, dataset):
    job = cluster.client.jobs.create(dataset=dataset).pause()
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url.rpartition("/")[2]))
    page.goto(f"/#/jobs/{job.id}")
    box = page.get_by_role("button", name="Resume").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".heading .status")).to_have_text("Queued")
    page.reload()
    expect(page.locator(".heading .status")).to_have_text("Queued")
    assert sent == ["resume"]


def test_a_link_signs_in_over_another_session_and_a_spent_one_says_so(visit, page, backend):
    visit.context.request.post("/session", data={"key": keys.create(backend, "clerk", "shop", read_only=False)[1]})
    link = f"/#sign-in={sessions.new_link(backend)}"
    page.goto("/#/jobs")
    expect(page.locator("footer")).to_contain_text("Project shop")
    page.goto(link)
    expect(page.locator("footer")).to_contain_text("Project default")
    page.goto(link)
    expect(page.get_by_text("has been used")).to_contain_text("still signed in")
    forgive(visit, "401")


def test_a_wrong_key_says_where_a_key_is_and_no_error_outlives_a_session(visit, page, tmp_path):
    page.goto("/")
    pick(page, "Choose an archive", write_files(tmp_path, {"photos.zip": b""}) / "photos.zip")
    expect(page.get_by_role("alert")).to_have_text("photos.zip is empty. Choose a folder of images, or a zip of one.")
    press(page, "Sign out")
    page.get_by_label("API key").fill("wrong")
    press(page, "Sign in")
    expect(page.get_by_text("api_key", exact=True)).to_be_visible()
    page.get_by_label("API key").fill(KEY)
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Sign in")
    expect(page.get_by_text("Drop a folder or a zip here")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    forgive(visit, "401")


def test_a_text_file_is_told_what_is_wanted_and_offered_no_options(page, tmp_path):
    page.goto("/")
    pick(page, "Choose an archive", write_files(tmp_path, {"notes.txt": b"text"}) / "notes.txt")
    expect(page.get_by_role("alert")).to_contain_text("Give the folder that holds the images")
    expect(page.get_by_text("Read it again")).to_have_count(0)
    page.get_by_role("link", name="Choose other files").click()
    expect(page.get_by_text("Drop a folder or a zip here")).to_be_visible()


def test_the_form_and_the_command_say_when_more_devices_will_not_help(form, cluster, backend, dataset):
    cards = [records.worker(f"card{n}", f"cuda:{n}", gflops=20_000, peer_address="127.0.0.1") for n in range(2)]
    try:
        for one in cards:
            backend.fleet.heartbeat(one)
        form.get_by_role("radio", name="card1").check()
        form.get_by_label("Device count").fill("2")
        (estimate, _) = cluster.client.jobs.estimate(dataset=dataset, device_count=2)
        assert estimate.one_device_seconds < estimate.seconds
        expect(form.get_by_text(estimate.advice)).to_be_visible()
        expect(form.get_by_role("radio", name="2 workers")).to_be_checked()
        expect(form.get_by_role("radio", name="card1")).to_have_count(0)
        for one in cards:
            backend.fleet.heartbeat(one)
        settings = {"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY}
        assert estimate.advice in run("traindock", "jobs", "estimate", dataset, "--device-count=2", env=settings).stderr
        form.get_by_label("Device count").fill("3")
        expect(form.get_by_text("Fewer than 3 workers")).to_be_visible()
        press(form, "Train")
        spec = submitted(form, cluster).cancel().spec
        assert (spec.device, spec.device_count) == ("auto", 3)
    finally:
        for one in cards:
            backend.fleet.leave(one)


def test_a_figure_is_rounded_as_the_commands_round_it(page):
    shares = [0.4365, 0.3125, 0.9375, 0.0005, 0.1235, 1]
    page.goto("/")
    script = "async (shares) => { const { percent } = await import('/static/js/lib/format.js'); return shares.map((one) => percent(one)); }"  # noqa: E501
    assert page.evaluate(script, shares) == [f"{one:.1%}" for one in shares]
