"""Keys, the audit, a dataset's download, and notices. None of it needs a worker."""

import re

import pytest
from playwright.sync_api import expect

from harness.pictures import shape_files, write_files
from tests import records
from tests.dashboard.gestures import PHONE, card, downloaded, expect_nothing_cut_off, forgive, press
from traindock import Client, DatasetFailed, Unauthorized
from traindock_core.entities import Endpoint
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id

pytestmark = pytest.mark.extended


def secret_shown(page):
    return page.locator(".notice.good pre").inner_text()


def test_a_key_is_shown_once_and_revoked_only_after_a_question(page, cluster, tmp_path):
    backend = Backend(Settings.from_env(cluster.env()))
    model = records.succeeded_job(backend, tmp_path).result.model
    backend.records.create(Endpoint(id=new_id("ep"), name="bins", model=model))
    page.goto("/#/endpoints/bins")
    press(page, "Make a key for the app")
    assert secret_shown(page).startswith("td_")

    page.get_by_role("navigation").get_by_role("link", name="Keys").click()
    page.get_by_role("radio", name="Read-only").check()
    page.get_by_label("Name", exact=True).fill("<b>wall</b>")
    press(page, "Make the key")
    secret = secret_shown(page)
    assert secret not in page.url + page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    made = [(one.name, one.role, one.endpoint) for one in cluster.client.keys.list()]
    assert made == [("<b>wall</b>", "read_only", None), ("bins app", "predict_only", "bins")]
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)
    page.reload()
    row = page.get_by_role("row").filter(has_text="<b>wall</b>")
    press(row, "Revoke")  # the browser says no
    assert secret not in page.content()
    with Client(cluster.url, secret) as wall:
        wall.usage()
        page.once("dialog", lambda dialog: dialog.accept())
        press(row, "Revoke")
        expect(row).to_have_count(0)
        with pytest.raises(Unauthorized):
            wall.usage()


def test_a_dataset_downloads_and_activity_still_names_it_once_it_is_deleted(page, cluster, tmp_path):
    datasets = cluster.client.datasets
    first = datasets.upload(write_files(tmp_path / "tiles", shape_files(3))).wait(120)
    page.goto(f"/#/datasets/{first.id}")
    name, files = downloaded(page, "Download")
    assert (name, set(files)) == ("tiles.zip", {"labels.csv", *shape_files(3)})
    with pytest.raises(DatasetFailed):
        datasets.update(first.id, remove=["missing.png"]).wait(120)
    datasets.delete(first.id)
    page.goto("/#/activity")
    page.get_by_label("Record").fill("Tiles")
    rows = page.get_by_role("table", name="Audit").locator("tbody tr")
    gone = r"tiles …\w+\s*\(deleted\)"
    told = [f"Delete dataset.*{gone}", f"Failed.*missing.png.*tiles v2.*{gone}", f"images: 9.*{gone}"]
    expect(rows).to_have_text([re.compile(one, re.DOTALL) for one in told])
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)


def test_a_notice_lasts_for_as_long_as_it_is_true(visit, page):
    page.clock.install()
    page.goto("/#sign-in=spent")
    page.get_by_role("navigation").get_by_role("link", name="Keys").click()
    page.get_by_label("Name", exact=True).fill("lost")
    expect(page.get_by_text("has been used")).to_be_visible()
    press(page, "Dismiss")
    expect(page.get_by_text("has been used")).to_have_count(0)

    visit.context.set_offline(True)
    press(page, "Make the key")
    form = card(page, "New key")
    expect(form.get_by_role("alert")).to_contain_text("cannot be reached")
    visit.context.set_offline(False)
    page.clock.fast_forward(5000)
    expect(form.get_by_role("status")).to_contain_text("The connection is back. It is safe to try again")
    expect(page.get_by_role("alert")).to_have_count(0)
    forgive(visit, "401", "ERR_INTERNET_DISCONNECTED")


def test_the_explorer_names_the_caller_that_its_requests_go_as(page):
    page.goto("/docs")
    caller, dialog = page.locator("#identity"), page.locator(".modal-ux")
    expect(caller).to_contain_text("your session, with the key first")
    page.locator("button.authorize").click()
    dialog.get_by_role("textbox").fill("td_other")
    dialog.locator("button.authorize").click()
    expect(caller).to_have_text("Requests go as the key that you gave under Authorize.")
    dialog.get_by_text("Logout").click()
    expect(caller).to_contain_text("your session")
