"""From sign-in to a download and beyond, with a real worker."""

import hashlib
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.cluster import KEY
from harness.pictures import all_shrunk, part, shape, shape_files, spot_files, spot_labels, spots, write_files
from tests.dashboard.gestures import (
    PHONE,
    card,
    expect_nothing_cut_off,
    expect_picture,
    forgive,
    pick,
    press,
    shown_id,
    upload,
)

HOSTILE = "<img src=x onerror=alert(1)>"
pytestmark = pytest.mark.usefixtures("worker")


@pytest.fixture(scope="module")
def poor_and_good(cluster, dataset):
    """The results of two jobs that differ only in their learning rate."""
    options = {"dataset": dataset, "model": "lenet5", "epochs": 30, "metadata": {"a": "b"}}
    return [cluster.client.jobs.create(learning_rate=rate, **options).wait(120).result for rate in (1e-6, 0.003)]


def test_from_sign_in_through_upload_and_training_to_a_prediction_and_a_download(visit, page, cluster, tmp_path):
    files = shape_files(11, "train/") | shape_files(4, "test/")
    files["test/cross/mislabelled.png"] = shape("circle", "once")
    files["test/circle/twice.png"] = files["train/circle/twice.png"] = shape("circle", "twice")
    files = {name.replace("circle", HOSTILE): data for name, data in files.items()}
    folder = write_files(tmp_path / "shapes é", all_shrunk(files))
    photo = write_files(tmp_path, all_shrunk({"photo.png": shape("circle", "unseen")})) / "photo.png"
    page.on("dialog", lambda dialog: visit.complaints.append(f"A dialog: {dialog.message}"))
    visit.context.clear_cookies()

    page.goto("/")
    page.get_by_label("API key").fill(KEY)
    page.keyboard.press("Enter")
    upload(page, folder)
    assert page.evaluate("() => document.cookie") == ""
    page.get_by_role("link", name=re.compile(r"See \d+ warning")).click()
    expect(page.locator(".classes").get_by_text(HOSTILE, exact=True)).to_be_visible()
    expect_picture(page.locator(".groups img:visible").first)
    page.get_by_role("link", name="Train on it").click()

    page.get_by_role("radio", name="resnet18").check()
    page.get_by_role("radio", name=re.compile(r"^cpu .* ≈ \d+")).check()
    asked = json.loads(page.locator("pre").inner_text().split("'")[1])
    press(page, "Train")
    expect(page.get_by_text("Succeeded")).to_be_visible()
    job = cluster.client.jobs.get(shown_id(page))
    assert asked == {"dataset": job.spec.dataset, "model": "resnet18", "device": "worker:main"}
    assert (job.spec.model, job.spec.device) == ("resnet18", "worker:main")
    expect(page.locator(".figures")).to_contain_text(f"{job.result.top1:.1%}")
    expect(page.locator(".chart canvas")).to_have_count(3)
    expect(page.get_by_role("table", name="Confusion matrix")).to_contain_text(HOSTILE)
    mistakes = card(page, "Worst mistakes")
    expect_picture(mistakes.get_by_alt_text("mislabelled.png"))

    page.get_by_role("link", name="Try the model").click()
    pick(page, "Choose photos", photo)
    expect(page.locator(".verdict")).to_have_text(HOSTILE)
    with page.expect_download() as download:
        page.get_by_role("link", name="model.onnx").click()
    listed = next(file for file in job.artifacts() if file.name == "model.onnx")
    assert hashlib.sha256(Path(download.value.path()).read_bytes()).hexdigest() == listed.sha256

    page.get_by_label("A new endpoint's name").fill("bins")
    press(page, "Create")
    expect(page.get_by_role("heading", level=1)).to_have_text("bins")
    pick(page, "Choose photos", photo)
    expect(page.locator(".tried .verdict")).to_have_text(HOSTILE)

    press(page, "Sign out")
    expect(page.get_by_label("API key")).to_be_visible()


@pytest.mark.extended
def test_a_running_job_draws_as_it_goes_and_is_paused_resumed_and_cancelled(page, cluster, dataset):
    job = cluster.client.jobs.create(dataset=dataset, model="lenet5", epochs=10_000)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/#/jobs/{job.id}")
    legend = page.get_by_role("img", name="Loss by step").locator(".u-value").first
    expect(legend).to_have_text(re.compile(r"\d"))
    expect(legend).not_to_have_text(legend.inner_text())
    for button, status in (("Pause", "Paused"), ("Resume", "Running"), ("Cancel", "Cancelled")):
        press(page, button)
        expect(page.locator(".heading .status")).to_have_text(status)
        assert job.metrics().curve
    expect(page.get_by_role("table", name="Attempts").get_by_role("row")).to_have_count(3)


@pytest.mark.extended
def test_jobs_are_filtered_and_overlaid(page, cluster, dataset, poor_and_good):
    cluster.client.jobs.create(dataset=dataset, device="mps").cancel()  # for the filter to leave out
    page.goto("/#/jobs")
    page.get_by_label("Metadata").fill("a=b")
    expect(page.get_by_role("checkbox")).to_have_count(2)
    for box in page.get_by_role("checkbox").all():
        box.check()
    press(page, "Overlay 2")
    expect(page.get_by_role("img", name="Training loss").locator(".u-series")).to_have_count(3)
    expect(page.get_by_role("columnheader").last).to_have_text("learning_rate")
    expect(page.locator(".notice")).to_have_count(0)


@pytest.mark.extended
def test_a_models_page_gives_the_file_for_where_it_will_run(page, poor_and_good):
    page.set_viewport_size(PHONE)
    page.goto(f"/#/models/{poor_and_good[1].model}")
    page.get_by_role("radio", name="Browser").check()
    targets = card(page, "Run it without Traindock")
    expect(targets).to_contain_text('["circle","cross","stripes"]')
    expect(targets.get_by_role("link", name="Download classifier.onnx")).to_be_visible()
    page.get_by_role("radio", name="iPhone").check()
    press(page, "Make the file")
    with page.expect_download() as download:
        targets.get_by_role("link", name="Download model.mlpackage.zip").click(timeout=300_000)
    assert "model.mlpackage/Manifest.json" in zipfile.ZipFile(download.value.path()).namelist()
    expect(targets).to_contain_text("has not been run")
    expect_nothing_cut_off(page)


@pytest.mark.extended
def test_an_evaluation_shows_the_model_that_it_was_set_against(page, poor_and_good):
    first, other = poor_and_good
    assert first.top1 != other.top1
    page.goto(f"/#/models/{first.model}")
    page.get_by_label("The other model").select_option(other.model)
    press(page, "Compare")
    expect(page.get_by_text("They disagree on")).to_contain_text(f"{other.top1:.1%}")


@pytest.mark.extended
def test_devices_are_compared(page, dataset):
    page.goto("/#/devices")
    page.get_by_label("Backbone").select_option("lenet5")
    page.get_by_label("Steps").fill("10")
    press(page, "Compare")
    expect(page.locator(".heading .status")).to_have_text("Succeeded")
    expect(page.locator(".bars b").first).to_have_text(re.compile(r"\d"))


@pytest.mark.extended
def test_a_model_is_optimized_and_its_profile_drawn(page, cluster, poor_and_good):
    model = poor_and_good[1].model
    cluster.client.models.profile(model, batch_sizes=[1, 2], seconds_per_point=0.1).wait(120)
    page.goto(f"/#/models/{model}")
    press(page, "Optimize to INT8")
    expect(page.get_by_role("table", name="Precisions").get_by_role("link", name="INT8")).to_be_visible()
    expect(page.get_by_role("img", name="FPS by batch size").locator("canvas")).to_be_visible()
    details = page.locator(".facts").inner_text()
    page.locator(".graph").press("ArrowDown")
    expect(page.locator(".facts")).not_to_have_text(details, use_inner_text=True)


@pytest.mark.extended
def test_a_model_with_several_labels_shows_its_map_and_all_that_it_finds(page, cluster, tmp_path):
    data = write_files(tmp_path, spot_files(spot_labels(96)))
    options = {"model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32", "epochs": 20}
    job = cluster.client.jobs.create(dataset=cluster.client.datasets.upload(data).id, **options).wait(200)
    page.goto(f"/#/jobs/{job.id}")
    expect(page.get_by_text("The thresholds were fitted on these same images")).to_be_visible()
    red = next(one for one in job.metrics().evaluation.classes if one.label == "red")
    row = page.get_by_role("table", name="Scores by label").get_by_role("row", name="red")
    expect(row.get_by_role("cell").last).to_have_text(f"{red.threshold:.2f}")
    page.goto(f"/#/models/{job.result.model}")
    expect(page.get_by_role("cell", name=f"mAP {job.result.mean_average_precision:.1%}")).to_be_visible()
    pick(page, "Choose photos", data / "000.png")
    expect(page.locator(".verdict")).to_have_text("No label")
    pick(page, "Choose photos", data / "005.png")
    labels = cluster.client.models.predict(job.result.model, data / "005.png").labels
    expect(page.locator(".verdict")).to_have_text(", ".join(labels))
    assert sorted(labels) == ["blue", "red"]
    expect(page.get_by_label("Heat map of").locator("option")).to_have_text(labels)

    page.goto(f"/#/datasets/{job.spec.dataset}?view=add")
    pick(page, "Choose photos", write_files(tmp_path / "more", {"new.png": spots(["red", "blue"], "new")}) / "new.png")
    for label in labels:
        page.get_by_role("checkbox", name=label).check()
    press(page, "Add to a new version")
    expect(card(page, "What changed")).to_contain_text("1 image added")
    (added,) = page.request.get(f"/v1/datasets/{shown_id(page)}/images?name=new.png").json()["data"]
    assert sorted(added["labels"]) == ["blue", "red"]


@pytest.mark.extended
def test_good_parts_train_a_model_whose_line_can_be_moved(visit, page, cluster, tmp_path):
    files = {f"train/good/{n}.png": part(n) for n in range(20)} | {"test/good/0.png": part("test")}
    faults = {"test/scratch/0.png": part("scratch", 0.8), "test/unseen/0.png": part("looks good")}
    folder = write_files(tmp_path / "parts", files | faults)
    page.goto(f"/#/?dataset={cluster.client.datasets.upload(folder).wait(120).id}")
    expect(page.get_by_label("Tile size")).to_be_visible()
    expect(page.get_by_text("in a sweep")).to_have_count(0)
    expect(page.locator("pre")).not_to_contain_text("model")
    page.get_by_role("radio", name="resnet18").check()
    page.get_by_label("Image size").fill("96")
    press(page, "Train")
    expect(card(page, "Caught, by kind of fault")).to_contain_text("scratch100% of 1")
    expect(card(page, "Loss")).to_have_count(0)
    forgive(visit, "422")  # the transformers' quotes for that size, if they were asked for in time

    page.get_by_role("link", name="Try the model").click()
    expect(page.get_by_role("slider")).to_be_visible()  # the job's page has the next card too
    expect_picture(card(page, "Worst misses").get_by_role("img", name="test/unseen/0.png"))
    pick(page, "Choose photos", folder / "test/scratch/0.png")
    expect(page.locator(".verdict")).to_have_text("anomalous")
    expect(page.locator(".tried")).not_to_contain_text("%")
    photo, region = (page.locator(one).first.bounding_box() for one in (".overlaid img", ".region"))
    assert (
        photo["x"] + photo["width"] / 2
        < region["x"]
        < photo["x"] + 0.8 * photo["width"]
        < region["x"] + region["width"]
    )

    page.set_viewport_size(PHONE)
    expect_nothing_cut_off(page)
    first, slider = shown_id(page), page.get_by_role("slider")
    slider.press("Home")
    expect(card(page, "The line")).to_contain_text("20 of 20")
    slider.press("PageUp")
    threshold, told = float(slider.input_value()), slider.get_attribute("aria-valuetext")
    press(page, "Make a model with this line")
    page.wait_for_url(lambda url: first not in url)
    line = cluster.client.models.get(shown_id(page)).line
    assert (line.threshold, f": {line.validation.false_alarms} false alarm" in told) == (threshold, True)
    expect(page.get_by_role("button", name="Find them")).to_be_visible()
