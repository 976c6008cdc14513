"""Reading a dataset again, adding a zip to a class, and correcting boxes. None of it needs a worker."""

import json
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from harness.pictures import shape, write_files
from tests.dashboard.gestures import (
    PHONE,
    Photo,
    box,
    card,
    expect_nothing_cut_off,
    forgive,
    pick,
    press,
    shown_id,
    strike,
)
from tests.ingesting import as_zip
from tests.versions.test_rereading import FILES

pytestmark = pytest.mark.extended


@pytest.fixture
def pets(cluster, tmp_path):
    folder = write_files(tmp_path / "pets", FILES)
    return cluster.client.datasets.upload(folder, label_column="label", split_seed=3, multi_label=False).wait(120)


def test_a_dataset_is_read_again_from_the_options_that_it_had(visit, page, cluster, pets):
    page.goto(f"/#/datasets/{pets.id}")
    expect(card(page, "How it was read")).to_contain_text("label_column: label")
    page.get_by_role("link", name="Read again with other options").click()
    expect(page.get_by_text("is kept until")).to_be_visible()
    expect(page.get_by_label("label_column")).to_have_value("label")
    page.get_by_label("label_column").fill("size")
    page.get_by_label("max_loss").fill("0.5")
    page.get_by_label("find_relatives").select_option("false")
    press(page, "Read again")
    expect(card(page, "How it was read")).to_contain_text("From the files of")
    again = cluster.client.datasets.get(shown_id(page))
    wanted = {"split_seed": 3, "max_loss": 0.5, "find_relatives": False, "task": "classification"}
    assert (again.classes, again.options.items() >= wanted.items()) == (["big", "small"], True)

    page.goto(f"/#/datasets/{pets.id}?view=read")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete the upload")
    expect(page.get_by_text("Its files are no longer kept")).to_be_visible()
    forgive(visit, "404")


def test_a_zip_of_loose_photos_is_added_to_a_new_class(page, pets, tmp_path):
    (archive := tmp_path / "more.zip").write_bytes(as_zip({f"x{n}.png": shape("circle", n) for n in range(3)}))
    page.goto(f"/#/datasets/{pets.id}?view=add")
    pick(page, "Choose an archive", archive)
    page.get_by_role("radio", name="The same for all").check()
    page.get_by_label("Class", exact=True).fill("c")
    press(page, "Add to a new version")
    expect(card(page, "What changed")).to_contain_text("3 images added; new classes: c")


def test_boxes_are_offered_as_detection_and_corrected_by_mouse_and_keyboard(visit, page, cluster, tmp_path):
    size, kinds = Image.open(BytesIO(shape("circle", 0))).size, ["circle", "cross"]
    edges = np.tile(size, 2) * [[0.1, 0.1, 0.8, 0.8], [0.2, 0.6, 0.2, 0.2]]
    coco = {
        "images": [{"id": n, "file_name": f"{n}.png"} for n in range(12)],
        "categories": [{"id": at, "name": name} for at, name in enumerate(kinds)],
        "annotations": [
            {
                "id": 2 * n + at,
                "image_id": n,
                "category_id": at,
                "bbox": edges[at].tolist(),
                "iscrowd": int(n == at == 0),
            }
            for n in range(12)
            for at in range(2)
        ],
    }
    files = {f"{n}.png": shape(kinds[n % 2], n) for n in range(12)} | {"coco.json": json.dumps(coco).encode()}
    crops = cluster.client.datasets.upload(write_files(tmp_path / "boxed", files)).wait(120)
    page.goto(f"/#/?dataset={crops.id}")
    expect(page.get_by_role("button", name="Classify them")).to_be_visible()
    expect(page.get_by_role("button", name="Train")).to_have_count(0)
    press(page, "Find objects")
    expect(page.get_by_role("button", name="Train")).to_be_visible()
    first = page.url.rpartition("=")[2]

    page.goto(f"/#/datasets/{first}?class=cross")
    page.get_by_title("0.png", exact=True).click()
    photo = Photo(page)
    photo.drag((0.6, 0.5), (0.4, 0.2))  # inside the crowd, and from its far corner
    photo.drag((0.5, 0.3), (0.55, 0.4))
    page.locator("[data-handle=se]").hover()
    page.mouse.down()
    page.mouse.move(*(2 * one for one in PHONE.values()))  # which is past the photo's lower border
    page.mouse.up()
    strike(page, "Control+z")
    for wanted in ("cross", "circle (crowd)"):  # the smaller first
        photo.click((0.3, 0.7))
        expect(page.locator(".box-status")).to_contain_text(wanted)
    photo.drag((0.8, 0.8), (0.3, 0.8))  # it stops at the border
    strike(page, ",", "Delete", "n", *["ArrowRight"] * 3, "Shift+ArrowDown", "d", "/", *"<b>", "Enter", "Escape")
    press(page, "Esc Close")

    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/#/datasets")
    page.reload()
    page.locator(".notice", has_text="1 photo has unsaved boxes").get_by_role("link").click()
    press(page, "Save as a new version")
    expect(card(page, "What changed")).to_contain_text("new classes: <b>")
    (saved,) = visit.context.request.get(f"/v1/datasets/{shown_id(page)}/images?name=0.png").json()["data"]
    assert sorted(saved["boxes"], key=lambda one: one["label"]) == [
        box("<b>", 0.43, 0.4, 0.63, 0.61, difficult=True),
        box("circle", 0, 0.1, 0.8, 0.9, crowd=True),
        box("cross", 0.45, 0.3, 0.65, 0.6),
    ]
    expect(page.get_by_text("unsaved boxes")).to_have_count(0)
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as COCO").click()
    assert len(json.loads(download.value.path().read_text())["annotations"]) == 25
