"""Keeping a model good without a terminal: more photos, better labels, a sweep, an endpoint and its accounts."""

import csv
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.boxes import box_files, scene
from harness.cluster import KEY
from harness.pictures import all_shrunk, shape, shape_files, spot_files, spot_labels, write_files
from tests import records
from tests.dashboard.gestures import (
    PHONE,
    Photo,
    card,
    downloaded,
    expect_nothing_cut_off,
    expect_picture,
    forgive,
    pick,
    press,
    shown_id,
)

pytestmark = [pytest.mark.extended, pytest.mark.usefixtures("worker")]


@pytest.fixture(scope="module")
def good_model(cluster, dataset):
    options = {"model": "resnet18", "strategy": "head", "image_size": 96, "precision": "fp32", "epochs": 20}
    return cluster.client.jobs.create(dataset=dataset, **options).wait(200).result.model


def labels_of(page, dataset):
    images = page.request.get(f"/v1/datasets/{dataset}/images?limit=1000").json()["data"]
    return {image["name"]: image["label"] for image in images}


def test_loose_photos_and_folders_are_added_and_the_history_says_so(page, dataset, tmp_path):
    loose = write_files(tmp_path / "loose", {"000.png": shape("cross", "a"), "é b.png": shape("cross", "b")})
    same_name = write_files(tmp_path / "other", {"000.png": shape("cross", "c")}) / "000.png"
    before = labels_of(page, dataset)
    page.goto(f"/#/datasets/{dataset}")
    expect(page.get_by_role("table", name="How it was read")).to_contain_text("train")
    page.get_by_role("link", name="Add photos").click()
    pick(page, "Choose photos", list(loose.iterdir()))
    pick(page, "Choose photos", same_name)
    expect(page.get_by_text("3 files")).to_be_visible()
    page.get_by_role("link", name="Back").click()
    page.get_by_role("link", name="Add photos").click()
    pick(page, "Choose photos", write_files(tmp_path / "stray", {"notes.txt": b"Taken on Monday."}) / "notes.txt")
    expect(page.get_by_role("radio", name="The same for all")).to_be_checked()
    press(page, "Add to a new version")
    expect(page.get_by_role("alert")).to_have_text("Choose the class of these photos.")
    page.get_by_label("Class", exact=True).fill("cross")
    press(page, "Add to a new version")
    expect(card(page, "What changed")).to_contain_text("3 images added")
    assert labels_of(page, shown_id(page)) == before | dict.fromkeys(("000.png", "é b.png", "000 (2).png"), "cross")

    page.get_by_role("link", name="Add photos").click()
    pick(
        page, "Choose a folder", write_files(tmp_path / "more", shape_files(2, "x/", kinds=["circle", "stripes"])) / "x"
    )
    press(page, "Add to a new version")
    expect(page.get_by_role("heading", level=1)).to_have_text("shapes v3")
    page.locator(".classes").get_by_text("cross").click()
    page.get_by_text("Rename this class").click()
    page.get_by_label("New name").fill("plus")
    press(page, "Save as a new version")
    versions = page.get_by_role("table", name="Versions").locator("tbody tr")
    expect(versions).to_contain_text(["“cross” renamed “plus”", "4 images added", "3 images added", "Uploaded"])
    versions.last.get_by_role("link").click()
    expect(page.get_by_text("There is a newer version")).to_contain_text("shapes v4")
    page.get_by_role("link", name="Train on it").click()
    expect(card(page, "1. Images")).to_contain_text(re.compile(f"{dataset[-6:]}.*There is a newer version", re.DOTALL))


def test_any_images_of_a_class_are_relabelled_or_removed(page, cluster, tmp_path):
    dataset = cluster.client.datasets.upload(write_files(tmp_path / "few", shape_files(6))).wait(120).id
    wanted = labels_of(page, dataset) | {"cross/001.png": "circle", "cross/002.png": "circle"}
    page.goto(f"/#/datasets/{dataset}?class=cross")
    for name in ("001.png", "002.png"):
        page.get_by_role("checkbox", name=name).check()
    page.get_by_label("Class", exact=True).fill("circle")
    press(page, "Relabel")
    expect(card(page, "What changed")).to_contain_text("2 relabelled")
    assert labels_of(page, shown_id(page)) == wanted

    page.set_viewport_size(PHONE)
    page.locator(".classes").get_by_text("stripes").click()
    page.get_by_role("checkbox", name="000.png").check()
    expect_nothing_cut_off(page)
    press(page, "Remove")
    expect(card(page, "What changed")).to_contain_text("1 removed")
    assert labels_of(page, shown_id(page)).keys() == wanted.keys() - {"stripes/000.png"}


def test_a_change_to_an_old_version_goes_on_the_latest_and_a_known_photo_keeps_its_label(
    visit, page, cluster, tmp_path
):
    datasets, files = cluster.client.datasets, shape_files(4)
    first = datasets.upload(write_files(tmp_path / "few", files)).wait(120).id
    page.goto(f"/#/datasets/{first}?class=cross")
    page.get_by_role("checkbox", name="001.png").check()
    page.get_by_label("Class", exact=True).fill("stripes")
    datasets.update(first, labels={"cross/000.png": "circle"})
    press(page, "Relabel")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    press(page, "Apply to the latest version")
    expect(page.get_by_role("heading", level=1)).to_have_text("few v3")
    expect(card(page, "What changed")).to_contain_text("1 relabelled")
    wanted = labels_of(page, first) | {"cross/000.png": "circle", "cross/001.png": "stripes"}
    assert labels_of(page, shown_id(page)) == wanted

    loose = write_files(tmp_path / "loose", {"old.png": files["circle/002.png"], "new.png": shape("cross", "new")})
    page.goto(f"/#/datasets/{first}?view=add")
    pick(page, "Choose photos", list(loose.iterdir()))
    page.get_by_label("Class", exact=True).fill("cross")
    press(page, "Add to a new version")
    press(page, "Apply to the latest version")
    expect(card(page, "Warnings")).to_contain_text("circle/002.png stays circle")
    assert labels_of(page, shown_id(page)) == wanted | {"new.png": "cross"}

    page.get_by_role("link", name="Add photos").click()
    pick(page, "Choose photos", loose / "old.png")
    page.get_by_label("Class", exact=True).fill("cross")
    page.get_by_role("radio", name="Relabel them").check()
    press(page, "Add to a new version")
    expect(card(page, "What changed")).to_contain_text("relabelled circle/002.png from circle to cross")
    forgive(visit, "409")


def test_with_several_labels_only_what_is_ticked_or_typed_changes(page, cluster, tmp_path):
    folder = write_files(tmp_path / "spots", spot_files(spot_labels(16)))
    first = cluster.client.datasets.upload(folder).wait(120).id
    before = labels_of(page, first)
    page.goto(f"/#/datasets/{first}?class=red")
    page.get_by_role("checkbox", name="005.png").check()
    ticks = page.get_by_role("group", name="Labels")
    expect(ticks.get_by_role("checkbox", checked=True)).to_have_count(2)
    expect(page.get_by_role("button", name="Relabel")).to_be_disabled()
    page.get_by_role("checkbox", name="006.png").check()
    expect(ticks.get_by_role("checkbox", name="blue")).to_have_js_property("indeterminate", True)
    page.get_by_label("A new label").press_sequentially("blues")  # which is another class's name on the way
    ticks.get_by_role("checkbox", name="red").uncheck()
    press(page, "Relabel")
    expect(card(page, "What changed")).to_contain_text("2 relabelled")
    wanted = before | {"005.png": "blue;blues", "006.png": "blues;lime"}
    assert labels_of(page, shown_id(page)) == wanted

    page.locator(".classes").get_by_text("No label").click()
    expect(page.locator(".gallery figure")).to_have_count(2)
    page.get_by_role("checkbox", name="008.png").check()
    page.get_by_label("A new label").press_sequentially("redwood")
    press(page, "Relabel")
    expect(card(page, "What changed")).to_contain_text("1 relabelled")
    assert labels_of(page, shown_id(page)) == wanted | {"008.png": "redwood"}


def test_suspect_labels_are_decided_by_keyboard_and_saved_as_a_version(visit, page, cluster, tmp_path):
    planted = {f"circle/wrong{n}.png": shape("stripes", f"wrong{n}") for n in range(2)}
    planted |= {f"stripes/wrong{n}.png": shape("cross", f"wrong{n}") for n in range(2)}
    folder = write_files(tmp_path / "some", all_shrunk(shape_files(16) | planted))
    dataset = cluster.client.datasets.upload(folder).wait(120).id
    page.goto(f"/#/datasets/{dataset}")
    press(page, "Review labels")
    expect_picture(page.locator(".suspect img"))
    review = shown_id(page)
    taken, removed, kept, typed, *_ = cluster.client.jobs.get(review).metrics().likely_wrong_labels
    assert {one.name for one in (taken, removed, kept, typed)} == set(planted)
    for key in ("s", "s", "ArrowLeft", "r", "k"):
        page.keyboard.press(key)
    page.reload()
    expect(page.locator(".suspect figcaption")).to_contain_text(typed.name)
    page.keyboard.press("o")
    page.keyboard.type(f"{typed.label.upper()}_")  # another spelling of the label that it has
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 new label, 1 to remove, 2 kept")).to_be_visible()
    expect(page.get_by_text("Saving adds")).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".suspect figcaption")).to_contain_text(typed.name)
    page.keyboard.press("o")
    page.keyboard.type("marks")  # whose letters must not act as keys
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 new labels, 1 to remove, 1 kept")).to_be_visible()
    expect(page.get_by_text("Saving adds 1 new class: marks")).to_be_visible()
    press(page, "Save as a new version")
    expect(card(page, "What changed")).to_contain_text("2 relabelled; 1 removed")
    wanted = labels_of(page, dataset) | {taken.name: taken.suggested, typed.name: "marks"}
    del wanted[removed.name]
    assert labels_of(page, shown_id(page)) == wanted

    page.goto(f"/#/datasets/{dataset}")
    press(page, "Review labels")
    expect(page).to_have_url(re.compile(review))
    expect(page.get_by_text("You saved 4 decisions")).to_contain_text("some v2")
    expect(page.get_by_role("button", name="Save as a new version", disabled=False)).to_have_count(0)
    cluster.client.datasets.delete(cluster.client.datasets.latest(dataset).id)
    page.reload()
    expect(page.get_by_text("2 new labels, 1 to remove, 1 kept")).to_be_visible()
    forgive(visit, "404")


def test_a_sweep_is_started_followed_and_its_best_model_tried(visit, page, cluster, dataset):
    page.goto(f"/#/?dataset={dataset}")
    page.get_by_role("radio", name="resnet18").check()
    page.get_by_text("More options").click()
    page.get_by_label("Image size").fill("64")
    page.get_by_label("Epochs", exact=True).fill("2")
    page.get_by_text("Or search for better options").click()
    page.get_by_label("Learning rates to try").fill("0,001")
    press(page, "Start a sweep")
    expect(page.get_by_role("alert")).to_contain_text("neither a list")
    page.get_by_label("Learning rates to try").fill("0.001, 0.003")
    press(page, "Start a sweep")
    expect(page.locator(".heading .status")).to_have_text("Succeeded")
    sweep = cluster.client.sweeps.get(shown_id(page))
    assert [trial.options["learning_rate"] for trial in sweep.trials] == [0.001, 0.003]
    rows = page.get_by_role("table", name="Trials").locator("tbody tr")
    expect(rows).to_contain_text([f"top-1 {trial.validation_top1:.1%}" for trial in sweep.trials])
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)
    page.get_by_role("link", name="Try the model").click()
    expect(page).to_have_url(re.compile(sweep.best.model))
    press(page, "More")
    page.get_by_role("link", name="Sweeps").click()
    expect(page.get_by_role("table", name="Sweeps")).to_contain_text("2 of 2")
    forgive(visit, "422")  # the estimates of backbones that do not take this size


def test_an_endpoint_is_made_promoted_on_evidence_called_and_rolled_back(
    visit, page, cluster, dataset, good_model, tmp_path
):
    poor = (
        cluster.client.jobs.create(dataset=dataset, model="lenet5", epochs=1, learning_rate=1e-6).wait(120).result.model
    )
    live = card(page, "Models").locator("dd a").first
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/#/models/{poor}")
    page.get_by_label("A new endpoint's name").fill("bins")
    press(page, "Create")
    expect(live).to_have_attribute("title", poor)

    page.goto(f"/#/models/{good_model}")
    page.get_by_label("A new endpoint's name").fill("bins")
    press(page, "Create")
    expect(page.get_by_role("alert")).to_contain_text("already an endpoint")
    page.get_by_role("link", name="Promote it to bins").click()
    press(page, "Promote")
    expect(live).to_have_attribute("title", good_model)
    evidence = next(iter(cluster.client.endpoints.history("bins"))).evidence
    expect(card(page, "History").locator("tbody tr")).to_contain_text(
        [f"{evidence.top1:.1%}", f"{evidence.live_top1:.1%}"]
    )
    expect(card(page, "History")).to_contain_text(f"the same {evidence.images} images")

    page.get_by_label("Model", exact=True).select_option(poor)
    press(page, "Promote")
    expect(card(page, "History").get_by_role("listitem").first).to_contain_text("The new model is worse")
    expect(live).to_have_attribute("title", good_model)
    expect(page.get_by_label("Model", exact=True)).not_to_contain_text("%")  # scores of different images
    page.goto("/#/jobs?kind=promote")
    expect(page.get_by_role("table", name="Jobs").locator(".status")).to_have_text(["Not promoted", "Promoted"])
    page.go_back()

    visit.context.grant_permissions(["clipboard-read"])
    page.get_by_role("radio", name="Python").check()
    press(page, "Copy")
    write_files(tmp_path, {"photo.jpg": shape("cross", "new", format="JPEG")})
    snippet = [sys.executable, "-c", page.evaluate("() => navigator.clipboard.readText()")]
    said = subprocess.check_output(snippet, cwd=tmp_path, env=os.environ | {"TRAINDOCK_API_KEY": KEY}, text=True)
    answer = cluster.client.endpoints.predict("bins", tmp_path / "photo.jpg")
    assert said.strip() == ("none of these" if answer.unknown else "cross")

    page.get_by_label("Sites whose pages may call it").fill("https://app.example.com")
    press(page, "Save")
    press(page, "Roll back")
    expect(live).to_have_attribute("title", poor)
    assert cluster.client.endpoints.get("bins").origins == ["https://app.example.com"]
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)

    press(page, "More")
    page.get_by_role("link", name="Activity").click()
    page.get_by_label("Record").fill("bins")
    expect(page.get_by_role("table", name="Audit").locator("tbody tr")).to_have_count(
        len(list(cluster.client.audit(record="bins")))
    )
    expect(page.get_by_role("table", name="Audit").locator("tbody tr").first).to_contain_text("changed: model")
    expect(card(page, "Device time")).to_contain_text("cpu")
    page.get_by_label("To", exact=True).fill("2020-01-01")
    expect(card(page, "Device time").locator(".verdict")).to_have_text("0.0 s")
    expect_nothing_cut_off(page)


def test_each_dropped_photo_gets_an_answer_a_heat_map_or_a_reason(page, cluster, good_model, shapes, tmp_path):
    page.set_content(
        "<h1 style='font-size: 200px; background: radial-gradient(red, lime, blue)'>Not a shape at all</h1>"
    )
    known = (shapes / "train/cross/001.png").read_bytes()
    files = {"a.png": known, "b.png": page.screenshot(), "c.png": b""}
    folder = write_files(tmp_path, files)
    page.goto(f"/#/models/{good_model}")
    pick(page, "Choose photos", [folder / name for name in files])
    expect(page.locator(".tried")).to_contain_text(["a.png", "b.png", "This file is empty"])
    expect(page.locator(".tried .verdict")).to_have_text(["cross", "Unknown"])
    heat = cluster.client.models.predict(good_model, known, explain=True).explanation.heat_map
    drawn = page.get_by_role("img", name="Heat map").first.evaluate(
        "(map) => [...map.getContext('2d').getImageData(0, 0, map.width, map.height).data]"
    )
    assert [1 - alpha / 205 for alpha in drawn[3::4]] == pytest.approx([one for row in heat for one in row], abs=0.01)
    page.get_by_text("The most similar training images").first.click()
    expect_picture(page.locator(".tried .gallery img").first)
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)


def test_a_folder_is_labelled_and_the_table_downloaded(page, good_model, tmp_path):
    files = {f"{kind}.png": shape(kind, "loose") for kind in ("circle", "stripes")}
    page.goto(f"/#/models/{good_model}")
    pick(page, "Choose a folder", write_files(tmp_path / "inbox", files | {"broken.jpg": b"no"}))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the labels").click()
    rows = csv.DictReader(io.StringIO(Path(download.value.path()).read_text("utf-8-sig")))
    assert {Path(row["file"]).stem: row["label"] for row in rows} == {"circle": "circle", "stripes": "stripes"}
    expect(page.locator(".figures")).to_contain_text("Unreadable1")


def test_a_detector_shows_its_mistakes_and_its_boxes_and_takes_feedback(page, cluster, tmp_path):
    dataset = cluster.client.datasets.upload(write_files(tmp_path / "all", box_files(20)), task="detection").wait(120)
    job = cluster.client.jobs.create(
        dataset=dataset.id, model="resnet18", epochs=1, image_size=64, augmentation="none"
    ).wait(200)
    worst = job.metrics().evaluation.mistakes[0]
    page.set_viewport_size(PHONE)
    page.goto(f"/#/jobs/{job.id}")
    expect(page.locator(".figures")).to_contain_text(f"AP50{job.result.score.value:.3f}")
    expect(card(page, "Scores by class").locator("tbody tr")).to_have_count(2)
    (picture := page.get_by_title(worst.name)).scroll_into_view_if_needed()
    expect(picture.locator("[data-boxes]")).to_have_attribute("data-boxes", str(len(worst.boxes)))
    expect(picture.locator(".missed, .false").first).to_be_attached()
    expect_nothing_cut_off(page)

    cluster.client.endpoints.put("counter", model=job.result.model)
    photo = write_files(tmp_path, {"photo.png": scene("new", 3)[0]}) / "photo.png"
    found = cluster.client.models.predict(job.result.model, photo, min_probability=0).boxes
    page.goto("/#/endpoints/counter")
    expect(card(page, "Call it from your app")).to_be_visible()
    pick(page, "Choose photos", photo)
    page.get_by_label("Use each class's own threshold").uncheck()
    page.get_by_label("min_probability").fill("0")
    expect(page.locator(".tried .verdict")).to_contain_text(f"{len(found)} box")
    page.get_by_label("min_probability").fill("1")
    expect(page.locator(".tried .verdict")).to_have_text("No objects")
    press(page, "Correct it")
    Photo(page).drag((0.1, 0.1), (0.4, 0.5))
    press(page, "Send the feedback")
    expect(card(page, "Try it")).to_contain_text("Recorded as 1 disc")
    expect_nothing_cut_off(page)


def test_a_refused_model_is_imported_with_options_and_then_renamed_and_shipped(
    page, cluster, worker, dataset, tmp_path
):
    records.write_tiny_model(tmp_path)
    uploads = []
    page.on("request", lambda sent: uploads.append(sent) if sent.method == "PUT" else None)
    page.goto("/#/models")
    page.get_by_text("Import a model").click()
    pick(page, "Choose files", tmp_path / "model.onnx")
    expect(page.get_by_role("alert")).to_contain_text("Importing failed")
    page.get_by_label("Classes", exact=True).fill("circle\ncross")
    page.get_by_label("Mean", exact=True).fill("0.5, 0.5, 0.5")
    page.get_by_label("Std", exact=True).fill("0.25 0.25 0.25")
    press(page, "Try again with these options")
    expect(page).to_have_url(re.compile("/models/model_"))
    model = cluster.client.models.get(shown_id(page))
    assert (model.classes, model.preprocessing.std, len(uploads)) == (["circle", "cross"], [0.25] * 3, 1)

    brief = {"precisions": ["fp32"], "batch_sizes": [1], "streams": [1], "seconds_per_point": 0.05}
    page.route("**/ship", lambda route: route.continue_(post_data=route.request.post_data_json | brief))
    ship = card(page, "Ship")
    ship.get_by_label("A dataset to score it on").select_option(dataset)
    ship.get_by_label("Points of score that may be lost").fill("2")
    press(ship, "Make a bundle")
    expect(ship.get_by_role("table")).to_contain_text("FP32")
    assert "predict.py" in str(downloaded(page, "Download bundle.zip")[1])
    assert next(cluster.client.jobs.list(kind="ship")).spec.max_accuracy_drop == 0.02
    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)
