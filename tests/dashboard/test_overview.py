"""From an upload to its overview, and the lists. It needs no worker."""

import pytest
from playwright.sync_api import expect

from harness.pictures import part, write_files
from tests.dashboard.gestures import card, expect_nothing_cut_off, pick, press

pytestmark = pytest.mark.extended

# A word that is broken over two lines has two rectangles.
BROKEN_WORDS = """() => [...document.querySelectorAll("td, td *")].flatMap((cell) => [...cell.childNodes])
    .filter((node) => node.nodeType === Node.TEXT_NODE)
    .flatMap((node) => [...node.data.matchAll(/\\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""


def test_good_parts_are_offered_an_inspection_and_become_one_thing_that_the_lists_find(
    page, cluster, dataset, tmp_path
):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/")
    pick(page, "Choose a folder", write_files(tmp_path / "gaskets", {f"{n}.png": part(n) for n in range(8)}))
    page.get_by_label("Use the faster network").check()
    press(page, "Label them in an inbox")
    page.wait_for_url("**/inboxes/*")
    (inbox,) = cluster.client.inboxes.list()
    assert inbox.model == "dinov2_small"
    page.go_back()
    for job in cluster.client.jobs.list():
        cluster.client.jobs.delete(job.cancel().id)
    cluster.client.inboxes.delete(inbox.id)
    press(page, "Learn from good parts")
    expect(page.get_by_label("Tile size")).to_be_visible()

    page.get_by_role("link", name="Home").click()
    things = page.locator(".things > li")
    expect(things.locator("strong")).to_have_text(["gaskets", "shapes"])
    things.first.get_by_role("link", name="Train on it").click()
    press(page, "Train")
    page.get_by_role("link", name="Overview").click()
    expect(card(page, "Next step")).to_contain_text("A training job is queued")
    expect(card(page, "Versions and tries").get_by_role("row", name="Earlier try")).to_contain_text("Failed")
    expect_nothing_cut_off(page)

    cluster.client.jobs.create(
        dataset=cluster.client.datasets.import_from(dataset, name="extraordinarily_long_name").id
    )
    page.get_by_role("link", name="Its jobs").click()
    jobs = page.get_by_role("table", name="Jobs").locator("tbody tr")
    expect(jobs).to_have_count(1)
    page.get_by_role("link", name="Show those of all datasets").click()
    expect(jobs.first).to_contain_text("extraordinarily")
    page.wait_for_function(
        "() => [...document.querySelectorAll('.scroller')].every((one) => one.scrollWidth <= one.clientWidth + 1)"
    )
    assert page.evaluate(BROKEN_WORDS) == []

    expect(page.get_by_role("link", name="Datasets", exact=True)).to_have_count(0)
    press(page, "More")
    page.get_by_role("link", name="Datasets", exact=True).click()
    expect(things).to_have_count(2)
    page.get_by_label("Search").fill("GASK")
    expect(things).to_have_count(1)
    expect(things).to_contain_text("1 version and 1 earlier try (1 failed)")
