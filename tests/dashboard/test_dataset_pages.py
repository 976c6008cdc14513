"""What is in sight on a dataset's pages, and where a refusal stands. None of it needs a worker."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.pictures import shape, shape_files, write_files
from tests import records
from tests.dashboard import test_inboxes
from tests.dashboard.gestures import PHONE, card, expect_nothing_cut_off, forgive, pick, press

pytestmark = pytest.mark.extended
backend = test_inboxes.backend


def test_a_refusal_opens_its_section_and_stands_at_its_field(visit, page, dataset):
    page.goto(f"/#/?dataset={dataset}")
    page.get_by_text("More options").click()
    (budget := page.get_by_label("Time budget")).fill("1e9")
    page.get_by_text("More options").click()
    press(page, "Train")
    expect(budget).to_be_focused()
    expect(budget).to_be_in_viewport()
    expect(budget).to_have_accessible_description(re.compile(r"^1,000,000,000 is out of range.* to [\d,]+\.$"))
    expect(page.locator("main .card", has_text="time_budget_seconds:")).to_have_count(0)
    budget.fill("")
    expect(page.get_by_role("alert")).to_have_count(0)

    page.get_by_text("Or search for better options").click()
    (rates := page.get_by_label("Learning rates to try")).fill("0.1, 50")
    press(page, "Start a sweep")
    expect(rates).to_have_accessible_description(re.compile("^50 is out of range"))
    expect(page.get_by_role("alert")).to_have_count(1)

    refused = {"detail": "depth.0: Too deep.", "errors": [{"field": "depth.0", "message": "Too deep."}]}
    page.route("**/v1/jobs", lambda route: route.fulfill(status=422, json=refused))
    press(page, "Train")
    expect(page.locator("button + [role=alert]")).to_have_text("Depth: Too deep.")
    forgive(visit, "422")


def test_in_a_large_class_images_are_found_and_removed_with_no_scrolling(page, cluster, tmp_path):
    files = shape_files(48, kinds=["cross"]) | shape_files(4, kinds=["circle"])
    dataset = cluster.client.datasets.upload(write_files(tmp_path, files)).wait(120).id
    page.set_viewport_size(PHONE)
    page.goto(f"/#/datasets/{dataset}?class=cross")
    for number in range(7):
        page.get_by_role("checkbox", name=f"00{number}.png").check()
    expect(page.locator("button.danger")).to_have_text(["Remove"])
    for name in ("Relabel", "Remove"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport()
    expect_nothing_cut_off(page)
    press(page, "Remove")
    expect(card(page, "What changed")).to_contain_text("and 2 more")

    page.get_by_role("link", name="Find an image").click()
    page.get_by_label("File name has").fill("7.PNG")
    expect(found := page.locator(".gallery .check")).to_have_count(5)
    assert sorted(found.all_inner_texts()) == [f"0{tens}7.png" for tens in range(5)]


def test_each_suggestion_opens_its_own_reading(page, tmp_path):
    files = {f"{at}.png": data for at, data in enumerate(shape_files(6).values())}
    rows = "".join(f"{name},{'abc'[at // 6]},{'lr'[at % 2]}\n" for at, name in enumerate(files))
    folder = write_files(tmp_path / "flat", files | {"table.csv": f"file,form,side\n{rows}".encode()})
    page.goto("/")
    pick(page, "Choose a folder", folder)
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    expect(page.get_by_role("alert")).not_to_contain_text("{")
    for column, classes in (("form", 3), ("side", 2)):
        page.locator(".row", has_text=f"label_column: {column}").get_by_role("button").first.click()
        expect(page.get_by_text(f"· 18 images in {classes} classes")).to_be_visible()
        page.go_back()


def test_a_very_tall_or_wide_photo_fits_the_screen_and_keeps_its_shape(page, cluster, backend, tmp_path):
    sizes = {"tall": (100, 3000), "wide": (3000, 100)}
    files = {f"{name}/{n}.png": shape("circle", n, size) for name, size in sizes.items() for n in range(3)}
    coco = {
        "images": [{"id": at, "file_name": name} for at, name in enumerate(files)],
        "categories": [{"id": 0, "name": "corner"}],
        "annotations": [{"id": at, "image_id": at, "category_id": 0, "bbox": [0, 0, 90, 90]} for at in range(6)],
    }
    folder = write_files(tmp_path / "strips", files | {"coco.json": json.dumps(coco).encode()})
    dataset = cluster.client.datasets.upload(folder, task="detection").wait(120).id
    records.write_tiny_model(tmp_path)
    model = records.succeeded_job(backend, tmp_path, device="mps").result.model
    # Boxes and heat maps fill their frame, so that must have the photo's shape.
    for address, frames in (
        (f"datasets/{dataset}?view=images", ".boxed > span:has([alt$='0.png']) > .box-layer"),
        (f"models/{model}", ".overlaid"),
    ):
        page.goto(f"/#/{address}")
        if model in address:
            pick(page, "Choose photos", [folder / name / "0.png" for name in sizes])
            expect(page.locator(".tried .verdict")).to_have_count(2)
        expect(page.locator(frames)).to_have_count(2)
        (pictures := page.locator("main img")).last.scroll_into_view_if_needed()
        expect(pictures.last).not_to_have_js_property("naturalWidth", 0)
        assert max(one.bounding_box()["height"] for one in pictures.all()) <= 480, address
        expect_nothing_cut_off(page)
        places = (one.bounding_box() for one in page.locator(frames).all())
        assert sorted(one["width"] / one["height"] for one in places) == pytest.approx([1 / 30, 30], rel=0.05)
