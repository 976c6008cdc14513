"""A user keeps a model for a year, by the command line."""

import csv

import pytest

from harness.cluster import KEY
from harness.pictures import shape, shape_files, write_files
from harness.servers import until
from tests.system.test_devices import run

pytestmark = [pytest.mark.extended, pytest.mark.xdist_group("system")]

QUICK = ("--model", "resnet18", "--strategy", "head", "--image-size", 64, "--epochs", 5)
WRONG = {f"circle/={n}.png": shape("cross", f"wrong{n}") for n in range(5)}
NEW = {f"stripes/new{n}.png": shape("stripes", f"new{n}") for n in range(20)}


def test_after_a_second_upload_two_models_are_compared_on_images_that_neither_trained_on(cluster, traindock, tmp_path):
    client, before = cluster.client, shape_files(40) | WRONG
    after = shape_files(40) | {name.replace("circle", "cross"): data for name, data in WRONG.items()} | NEW
    old, new = (
        traindock("train", write_files(tmp_path / name, files), *QUICK, "--out", tmp_path / "out", "--json")
        for name, files in (("before", before), ("after", after))
    )
    trained_on = {before[one.name] for one in client.datasets.get(old["spec"]["dataset"]).images(split="train")}
    validation = list(client.datasets.get(new["spec"]["dataset"]).images(split="validation"))
    unseen = [one for one in validation if after[one.name] not in trained_on]
    assert 0 < len(validation) - len(unseen) <= 3

    models = [job["result"]["model"] for job in (new, old)]
    report = traindock("models", "evaluate", models[0], "--against", models[1], "--json")
    for model, scored in zip(models, (report["evaluation"], report["against"]["evaluation"]), strict=True):
        right = [client.models.predict(model, after[one.name])[0].label == one.label for one in unseen]
        assert (scored["images"], scored["top1"]) == (len(unseen), sum(right) / len(unseen))
        assert scored["top1_interval"][0] < scored["top1"] <= scored["top1_interval"][1]
    assert (report["seen_images"], report["against"]["verdict"]) == (len(validation) - len(unseen), "undecided")


def test_wrong_labels_are_reviewed_and_mended_and_the_first_version_is_deleted(cluster, traindock, tmp_path):
    files = shape_files(40) | WRONG
    first = traindock("datasets", "upload", write_files(tmp_path / "photos", files), "--json")["id"]
    assert "--relabel" in traindock("datasets", "review", first, "--model", "resnet18", "--out", tmp_path)
    rows = list(csv.DictReader((tmp_path / "review.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["file"], row["suggestion"]) for row in rows} == {(name, "cross") for name in WRONG}
    unedited = traindock("datasets", "update", first, "--relabel", tmp_path / "review.csv", "--json")
    assert unedited["changes"]["relabelled"] == 0
    env = {"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY}
    refused = run("traindock", "datasets", "update", first, "--remove", "cross/000.png", env=env)
    assert (refused.returncode, unedited["id"] in refused.stderr, "--latest" in refused.stderr) == (2, True, True)
    with (tmp_path / "review.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0].keys(), *((row | {"label": "cross"}).values() for row in rows)])

    write_files(tmp_path / "photos", NEW)
    changes = ("--add", tmp_path / "photos", "--relabel", tmp_path / "review.csv", "--remove", "cross/000.png")
    second = traindock("datasets", "update", first, *changes, "--rename", "stripes=bars", "--latest", "--json")["id"]
    assert "20 added; 5 relabelled; 1 removed; renamed stripes to bars" in traindock("datasets", "history", first)

    record = cluster.client._transport.get(f"/v1/datasets/{second}/labels.csv").content
    cluster.client.datasets.delete(first)
    cluster.client.datasets.delete(unedited["id"])
    until(lambda: "Rewrote" in (cluster.folder / "keeper.log").read_text())
    traindock("datasets", "download", second, "--out", tmp_path / "back")
    assert (tmp_path / "back/labels.csv").read_bytes() == record
    assert cluster.client.jobs.create(dataset=second, model="cnn6", image_size=32, epochs=1).wait(120).result.images


@pytest.mark.parametrize("flag", ["--add", "--relabel", "--rename"])
def test_a_repeated_flag_is_not_dropped(flag):
    done = run("traindock", "datasets", "update", "ds_x", flag, "a=b", flag, "a=c", env={})
    assert (done.returncode, flag in done.stderr) == (2, True), done.stderr
