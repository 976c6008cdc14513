"""A user's way through a dataset with several labels an image, and what a program of release 0.1.0 sees of it."""

import csv
import io
import os
import subprocess
import sys
import tarfile

import httpx
import jsonschema_rs
import pytest
import yaml

from harness.cluster import KEY
from harness.manual import ROOT
from harness.pictures import spot_files, spot_labels, write_files

pytestmark = [pytest.mark.extended, pytest.mark.xdist_group("system")]

SMALL = ("--model", "cnn6", "--image-size", 32, "--augmentation", "none", "--precision", "fp32")
# The only changes of type. Their upgrade step is in the changelog.
NULL_WITH_SEVERAL_LABELS = [
    ("AccuracyChange", "top1"),
    ("AccuracyChange", "parent_top1"),
    ("Epoch", "validation_top1"),
    ("Evaluation", "top1"),
    ("Evaluation", "balanced_accuracy"),
]
RELEASE = "b6cb6e9"
LISTING = """
from traindock import Client
client = Client()
for job in client.jobs.list():
    job.metrics()
for dataset in client.datasets.list():
    dataset.status == "ready" and list(dataset.images(per_class=1))
print(*(one.id for part in (client.datasets, client.jobs, client.models) for one in part.list()))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("spots")


@pytest.fixture(scope="module")
def job(cluster, traindock, folder):
    data = write_files(folder / "data", spot_files(spot_labels(96, "train/") | spot_labels(24, "test/")))
    printed = traindock("train", data, *SMALL, "--epochs", 20, "--endpoint", "spots", "--out", folder / "out")
    assert ("Done: mAP " in printed, "top-1" in printed) == (True, False)
    return cluster.client.jobs.get(cluster.client.models.get(cluster.client.endpoints.get("spots").model).job)


@pytest.fixture(scope="module")
def later_jobs(cluster, job):
    models, id = cluster.client.models, job.result.model
    optimized = models.optimize(id, precision="fp16").wait(200)
    promotion = cluster.client.endpoints.promote("spots", optimized.result.model, dataset=job.spec.dataset)
    return [optimized, promotion.wait(200), models.evaluate(id, against=optimized.result.model).wait(200)]


def test_the_commands_show_no_figure_of_one_label(traindock, job, later_jobs):
    commands = [
        ("jobs", verb, one.id)
        for one in (job, *later_jobs)
        for verb in ("get", "metrics")
        if (one.kind, verb) not in (("optimize", "metrics"), ("promote", "metrics"))
    ]
    for command in [*commands, ("models", "get", job.result.model), ("endpoints", "history", "spots")]:
        printed = traindock(*command)
        assert ("mAP" in printed, "top-1" in printed.lower(), "balanced accuracy" in printed) == (True, False, False), (
            command
        )


def test_predictions_are_corrected_and_added(cluster, traindock, job, folder):
    labels = spot_labels(8, "new")
    photos = write_files(folder / "new", {name: one for name, one in spot_files(labels).items() if name in labels})
    table = traindock("predict", "spots", photos, "--csv").lstrip("\ufeff")
    assert {
        row["file"]: sorted(filter(None, row["label"].split(";"))) for row in csv.DictReader(io.StringIO(table))
    } == labels
    assert (
        traindock("predict", "spots", photos / "new005.png", "--explain", "--sheet", folder / "why.png").count("Why ")
        == 2
    )
    (folder / "new.csv").write_text(table)
    second = traindock(
        "datasets", "update", job.spec.dataset, "--add", photos, "--relabel", folder / "new.csv", "--json"
    )
    assert {
        one.name: one.labels for one in cluster.client.datasets.get(second["id"]).images(names=list(labels))
    } == labels


def test_devices_are_compared_on_it_with_no_score(cluster, job):
    options = {"model": "cnn6", "steps": 4, "precisions": ["fp32"]}
    (row,) = cluster.client.comparisons.create(dataset=job.spec.dataset, **options).wait(200).rows
    assert (row.status, row.top1, row.step_ms_p50 > 0) == ("succeeded", None, True)


def test_every_answer_has_the_types_that_the_first_release_promised(cluster, job, later_jobs):
    document = yaml.safe_load((ROOT / "tests/compatibility/releases/0.1.0/openapi.yaml").read_text())
    for name, field in NULL_WITH_SEVERAL_LABELS:
        document["components"]["schemas"][name]["properties"][field] = {"type": ["number", "null"]}
    dataset = job.spec.dataset
    requests = [(f"/v1/{kind}", "") for kind in ("datasets", "jobs", "models")]
    requests += [(f"/v1/datasets/{{id}}/{part}", dataset) for part in ("images", "report")]
    requests += [("/v1/jobs/{id}/metrics", one.id) for one in (job, *later_jobs)]
    for route, id in requests:
        schema = document["paths"][route]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        answer = httpx.get(cluster.url + route.format(id=id), headers={"Authorization": f"Bearer {KEY}"}).json()
        jsonschema_rs.validate(schema | {"components": {"schemas": document["components"]["schemas"]}}, answer)


def test_the_first_releases_client_lists_the_project(cluster, job, later_jobs, tmp_path):
    archive = subprocess.run(["git", "archive", f"{RELEASE}:clients/python"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(tmp_path, filter="data")
    env = os.environ | {"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY}
    program = f"{LISTING}\nassert not hasattr(client, 'endpoints')"
    listed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=env, text=True).split()
    assert set(listed) >= {job.spec.dataset, job.id, job.result.model, *(one.id for one in later_jobs)}
