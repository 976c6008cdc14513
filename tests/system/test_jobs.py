"""Jobs through the SDK, the API, RQ, a worker, Redis and S3."""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image
from sklearn.datasets import load_digits

import traindock
from harness.servers import has_ended, until

pytestmark = pytest.mark.xdist_group("system")

QUICK = {"model": "resnet18", "strategy": "head", "image_size": 64, "epochs": 2}
ENDLESS = {"model": "lenet5", "epochs": 10_000}


@pytest.mark.extended
def test_the_download_scores_the_same_in_timm_torchvision_and_onnx_runtime(cluster, tmp_path):
    digits = load_digits()
    for n, (pixels, label) in enumerate(zip(digits.images[:500], digits.target, strict=False)):
        path = tmp_path / "digits" / ("train" if n < 300 else "test") / str(label) / f"{n}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray((pixels * 15).astype(np.uint8)).resize((50, 34)).save(path)
    dataset = cluster.client.datasets.upload(tmp_path / "digits")
    options = {"strategy": "head", "image_size": 64, "precision": "fp32"}  # scored as the download will be
    job = cluster.client.jobs.create(dataset=dataset.id, **options).wait(300)
    paths = job.download(tmp_path / "out")
    assert {p.name for p in paths} == {
        "model.safetensors",
        "config.json",
        "model.onnx",
        "classifier.onnx",
        "README.md",
        "metrics.json",
        "steps.csv",
        "events.out.tfevents.traindock",
    }
    assert (job.spec.model, job.result.split, job.result.images) == ("resnet50", "test", 200)
    assert 0.5 < job.result.top1 < 1  # so that agreeing with it means something

    script = [sys.executable, Path(__file__).with_name("standalone.py"), tmp_path / "out", tmp_path / "digits/test"]
    scores = json.loads(subprocess.run(script, stdout=subprocess.PIPE, check=True).stdout)
    assert scores == pytest.approx(dict.fromkeys(("timm", "torchvision", "onnx"), job.result.top1), abs=0.01)


@pytest.fixture(scope="module")
def finished(cluster, shapes_id):
    job = cluster.client.jobs.create(dataset=shapes_id, metadata={"order": 7}, **QUICK)
    events = list(job.events())
    return job.refresh(), events


def test_a_finished_job_tells_what_it_did(cluster, finished):
    job, events = finished
    assert (job.status, job.worker, job.attempt, job.metadata) == ("succeeded", "main", 1, {"order": 7})
    assert (job.plan["epochs"].value, job.plan["epochs"].reason) == (2, "as requested")
    assert job.created_at < job.started_at < job.finished_at
    assert job.progress.step == job.progress.total_steps == 4
    assert [e.data["status"] for e in events if e.type == "status"] == ["queued", "running", "succeeded"]
    assert [e.data["epoch"] for e in events if e.type == "epoch"] == [1, 2]
    metrics = job.metrics()
    assert (metrics.evaluation.top1, metrics.environment) == (job.result.top1, job.environment)
    assert sum(map(sum, metrics.evaluation.confusion_matrix)) == 18
    assert cluster.client.models.get(job.result.model).classes == ["circle", "cross", "stripes"]


@pytest.mark.extended
def test_candidates_go_on_after_a_pause_and_the_job_tells_of_the_one_that_is_kept(cluster, shapes_id, traindock):
    job = cluster.client.jobs.create(dataset=shapes_id, preset="accurate", image_size=56, epochs=4)
    next(event for event in job.events() if event.type == "candidate" and "fold" in event.data["place"])
    job.pause()
    until(lambda: cluster.client.jobs.get(job.id).status == "paused")
    job = job.resume().wait(300)
    metrics, model = job.metrics(), cluster.client.models.get(job.result.model)
    probed, folded = ([one for one in metrics.screening if one.method == method] for method in ("probe", "folds"))
    assert {one.model for one in probed} == {"dinov2_base", "convnext_tiny"}  # 56 px does not suit SigLIP 2
    assert {one.model for one in folded} == {"resnet50", probed[0].model}
    assert [(one.name, one.model) for one in metrics.candidates] == [(folded[0].name, folded[0].model)]
    assert re.search(r"convnext_tiny +head +probe +\d+", traindock("jobs", "metrics", job.id))
    (kept,) = (one for one in metrics.candidates if one.kept)
    assert (model.backbone, job.plan["candidate"].value, len(job.attempts)) == (kept.model, kept.name, 2)
    assert (len(metrics.epochs), metrics.epochs[-1].validation_top1) == (4, kept.validation_top1)
    assert (job.progress.epoch, job.progress.loss) == (4, round(metrics.epochs[-1].train_loss, 5))
    told = [event.data for event in job.events(follow=False) if event.type == "candidate"]
    assert told[-1] == {"name": kept.name, "model": kept.model, "place": None, "kept": True}


def test_a_paused_job_goes_on_from_its_checkpoint_and_ends_as_it_would_have(cluster, shapes_id):
    options = {"dataset": shapes_id, "model": "lenet5", "epochs": 80, "batch_size": 16}
    whole, job = cluster.client.jobs.create(**options).wait(200), cluster.client.jobs.create(**options)
    next(event for event in job.events() if event.type == "epoch")
    job.pause()
    step = until(lambda: (now := job.refresh()).status == "paused" and now.checkpoint.step)
    assert [one.first_step for one in job.resume().wait(200).attempts] == [0, step]
    checksums = [{one.name: one.sha256 for one in each.artifacts()} for each in (whole, job)]
    assert checksums[0]["model.safetensors"] == checksums[1]["model.safetensors"]


def test_a_job_continues_from_a_model(cluster, shapes_id, finished):
    parent = finished[0].result.model
    job = cluster.client.jobs.create(dataset=shapes_id, model=parent, strategy="head", epochs=1).wait(200)
    model = cluster.client.models.get(job.result.model)
    assert (model.parent, model.backbone) == (parent, "resnet18")


@pytest.mark.parametrize("left_behind", [lambda whole: whole[:1000], lambda _: b"another file's start"])
def test_a_download_finishes_from_whatever_an_earlier_one_left(finished, tmp_path, left_behind):
    job = finished[0]
    (path,) = job.download(tmp_path, names=["model.onnx"])
    (tmp_path / ".model.onnx.traindock-partial").write_bytes(left_behind(path.read_bytes()))
    path.unlink()
    job.download(tmp_path, names=["model.onnx"])
    assert hashlib.sha256(path.read_bytes()).hexdigest() in {artifact.sha256 for artifact in job.artifacts()}
    assert {one.name for one in tmp_path.iterdir()} == {"model.onnx", ".traindock-files"}


def test_cancel_ends_the_child_and_the_worker_takes_the_next_job(cluster, shapes_id):
    jobs = cluster.client.jobs
    absent = jobs.create(dataset=shapes_id, device="xpu")
    endless, behind = jobs.create(dataset=shapes_id, **ENDLESS), jobs.create(dataset=shapes_id, **QUICK)
    until(lambda: endless.metrics().epochs)
    worker, child = psutil.Process(cluster.worker.popen.pid), cluster.worker.job_process()
    assert [any("libtorch" in mapped.path for mapped in one.memory_maps()) for one in (worker, child)] == [False, True]
    assert behind.refresh().waiting_for == f"its turn on main, after {endless.id}"
    with pytest.raises(traindock.WaitTimeout):
        endless.wait(timeout=0.1)

    endless.cancel()
    behind.wait(200)
    assert has_ended(child)
    with pytest.raises(traindock.JobCancelled):
        endless.wait()
    assert absent.refresh().waiting_for.startswith("a worker with device xpu")
    absent.cancel()


def test_a_failure_reaches_the_caller_with_its_cause(cluster, shapes_id, tmp_path):
    wild = {"model": "resnet18", "strategy": "top", "optimizer": "sgd", "learning_rate": 10, "batch_size": 2}
    with pytest.raises(traindock.JobFailed, match="lower learning_rate") as caught:
        cluster.client.jobs.create(dataset=shapes_id, **wild).wait(200)
    assert (caught.value.code, caught.value.job.attempt) == ("non_finite_loss", 1)

    (tmp_path / "notes.zip").write_text("not an archive")
    with pytest.raises(traindock.DatasetFailed, match="neither a zip nor a tar"):
        cluster.client.datasets.upload(tmp_path / "notes.zip").wait(120)


def test_refusals_are_typed(cluster, shapes_id, shapes):
    with pytest.raises(traindock.InvalidRequest, match="Did you mean epochs") as caught:
        cluster.client.jobs.create(dataset=shapes_id, epoch=3)
    assert list(caught.value.fields) == ["epoch"]
    with pytest.raises(traindock.NotFound):
        cluster.client.jobs.get("job_absent")
    with pytest.raises(traindock.Unauthorized):
        traindock.Client(cluster.url, "wrong").datasets.upload(shapes)


@pytest.mark.extended
def test_real_flowers_train_to_a_useful_model(cluster, real_data):
    dataset = cluster.client.datasets.upload(real_data / "flowers")
    job = cluster.client.jobs.create(dataset=dataset.id, model="resnet18", image_size=128).wait(300)
    assert job.result.top1 > 0.75
