"""The SDK and the commands of release 0.2.0, taken from the git history, against today's service."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from harness.cluster import KEY, Cluster
from harness.manual import ROOT
from harness.pictures import COLOURS, SHAPES, shape_files, spot_files, spot_labels, write_files

pytestmark = pytest.mark.extended
COMMIT = "4015829"


@pytest.fixture(scope="module")
def sdk(tmp_path_factory):
    archive = subprocess.run(["git", "archive", f"{COMMIT}:clients/python"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy has no git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder := tmp_path_factory.mktemp("sdk"), filter="data")
    return folder


@pytest.fixture(scope="module")
def cluster(sdk, tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("service")) as cluster:
        cluster.add_worker("main")
        yield cluster


@pytest.fixture
def released_python(sdk, cluster, tmp_path):
    env = os.environ | {"PYTHONPATH": str(sdk), "TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY}

    def run(*arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("task", ["classification", "multi_label"])
def test_it_uploads_trains_sweeps_promotes_and_predicts(sdk, cluster, released_python, tmp_path, task):
    if task == "classification":
        files, classes = shape_files(20, "train/") | shape_files(8, "test/"), SHAPES
        picture, labels = "train/stripes/000.png", ["stripes"]
    else:
        files, classes = spot_files(spot_labels(64, "train/") | spot_labels(24, "test/")), COLOURS
        picture, labels = "train/005.png", ["blue", "red"]
    write_files(tmp_path / "photos", files)
    (tmp_path / "photo.png").write_bytes(files[picture])
    seen = json.loads(released_python(Path(__file__).with_name("released_program.py"), "photos", "photo.png", task))

    assert seen["sdk"] == ["0.2.0", str(sdk / "traindock/__init__.py")]
    assert (seen["classes"], seen["images"]) == (list(classes), sum(name.endswith(".png") for name in files))
    assert seen["trials"] == [[0.003, False], [0.002, False], [1e-6, True]]
    job = cluster.client.jobs.get(seen["job"])
    model, score = job.result.model, job.result.score.value
    assert score > 0.8
    if task == "classification":
        assert (seen["top1"], seen["mean_average_precision"]) == ([score] * 3, [None] * 2)
    else:
        assert (seen["top1"], seen["mean_average_precision"]) == ([None] * 3, [score] * 2)
    assert seen["epochs"] == [15, 1]
    assert json.loads((tmp_path / "out/config.json").read_text())["provenance"]["model"] == model
    assert (seen["promotion"], seen["history"]) == ([True, "better"], [model, seen["poor_model"]])
    assert seen["answers"] == [[model, labels]] * 2
    assert {job.spec.dataset, job.id, model, seen["sweep"]} <= set(seen["listed"])

    shown = f"{score:.1%}" if task == "classification" else f"{score:.3f}"
    assert shown in released_python("-m", "traindock", "jobs", "metrics", job.id)
    assert job.id in released_python("-m", "traindock", "sweeps", "get", seen["sweep"])
    assert model in released_python("-m", "traindock", "endpoints", "history", task)
