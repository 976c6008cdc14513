"""What needs no worker."""

import re

import pytest
from playwright.sync_api import Error, expect

from harness.pictures import shape_files, write_files
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_service.operations import sessions

pytestmark = pytest.mark.extended


def test_an_empty_install_says_so_on_each_page_and_offers_the_sample(page):
    for section, words in {
        "datasets": "No datasets yet",
        "jobs": "No jobs yet",
        "sweeps": "No sweeps yet",
        "endpoints": "No endpoints yet",
        "devices": "No worker is online",
    }.items():
        page.goto(f"/#/{section}")
        expect(page.get_by_text(words)).to_be_visible()
    page.get_by_role("link", name="Start").click()
    page.get_by_role("button", name="Use the sample").click()
    expect(page.get_by_text("in 3 classes")).to_be_visible()
    expect(page.get_by_text("The job will wait")).to_be_visible()


def test_a_link_signs_in_once_and_leaves_the_address(visit, page, cluster):
    link = f"/#sign-in={sessions.new_link(Backend(Settings.from_env(cluster.env())))}"
    visit.context.clear_cookies()
    page.goto(link)
    page.get_by_role("button", name="Sign out").click()
    assert "sign-in" not in page.url
    expect(page.get_by_label("API key")).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("has been used")
    assert "401" in visit.complaints.pop()


@pytest.mark.parametrize(
    ("name", "outcome"), [("shapes", "135 images in 3 classes"), ("shapes/notes.txt", "could not be read")]
)
def test_what_is_dropped_becomes_a_dataset_or_says_why_not(visit, page, tmp_path, name, outcome):
    long = shape_files(105, kinds=["circle"]) | shape_files(15, kinds=["cross", "stripes"])  # over one read of a folder
    write_files(
        tmp_path / "shapes",
        {key.replace("cross/", f"{'é' * 100}/"): data for key, data in long.items()} | {"notes.txt": b"text"},
    )
    page.goto("/#/start")
    box, devtools = page.locator(".drop").bounding_box(), visit.context.new_cdp_session(page)
    drag = {
        "x": box["x"] + 20,
        "y": box["y"] + 20,
        "data": {"items": [], "files": [str(tmp_path / name)], "dragOperationsMask": 1},
    }
    for type in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", drag | {"type": type})
    expect(page.get_by_text(outcome)).to_be_visible()


def test_an_upload_that_cannot_be_read_is_read_again_with_the_option_that_it_needs(page, tmp_path):
    files = shape_files(6)
    rows = (f"{name.replace('/', '-')},{name.split('/')[0]},{at % 2}\n" for at, name in enumerate(files))
    flat = {name.replace("/", "-"): data for name, data in files.items()}
    folder = write_files(tmp_path / "flat", flat | {"table.csv": f"file,form,side\n{''.join(rows)}".encode()})
    page.goto("/")
    page.locator("input[webkitdirectory]").set_input_files(folder)
    expect(page.get_by_role("alert")).to_contain_text("label_column")
    page.get_by_text("Read it again").click()
    expect(page.locator(".row", has_text="label_column: form")).to_contain_text("18 images in 3 classes")
    page.get_by_label("label_column").fill("form")
    page.get_by_role("button", name="Read again").click()
    expect(page.get_by_text("· 18 images in 3 classes")).to_be_visible()


def test_an_upload_goes_on_while_another_page_is_looked_at(page, shapes):
    held = []
    page.route("**/parts/1", lambda route: held.append(route))
    page.goto("/")
    page.locator("input[webkitdirectory]").set_input_files(shapes)
    for section, words in (("Start", "Uploading shapes"), ("Models", "No models yet"), ("Start", "Uploading shapes")):
        page.get_by_role("link", name=section, exact=True).click()
        expect(page.get_by_text(words)).to_be_visible()
    held[0].continue_()
    expect(page.get_by_text("78 images in 3 classes")).to_be_visible()


def test_no_page_is_wider_than_a_phone_and_the_theme_is_kept(page, cluster, shapes):
    dataset = cluster.client.datasets.upload(shapes, name="x" * 200).wait(120).id
    job = cluster.client.jobs.create(dataset=dataset).id
    page.set_viewport_size({"width": 360, "height": 740})
    for path in (f"?dataset={dataset}", "datasets", f"datasets/{dataset}", "jobs", f"jobs/{job}", "models", "devices"):
        page.goto("about:blank")
        page.goto(f"/#/{path}")
        expect(page.locator(".card").first).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360, path
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_an_outage_is_shown_and_passes_by_itself(visit, page, cluster):
    page.goto("/#/devices")
    expect(page.get_by_text("No worker is online")).to_be_visible()
    cluster.api.kill()
    expect(page.get_by_role("alert").first).to_contain_text("cannot be reached")
    cluster.api.start()
    expect(page.get_by_role("alert")).to_have_count(0)
    visit.complaints[:] = [one for one in visit.complaints if "net::ERR_" not in one]


def test_a_request_for_another_place_would_fail_a_test(visit, page, cluster):
    with pytest.raises(Error, match="ERR_FAILED"):
        page.goto(elsewhere := cluster.url.replace("127.0.0.1", "localhost") + "/")
    assert f"An outside request: {elsewhere}" in visit.complaints
    visit.complaints.clear()


def test_the_explorer_sends_a_request_as_the_session(page):
    page.goto("/docs")
    operation = page.locator("#operations-uploads-create_upload")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text(re.compile(r"201.*upload_", re.S))
