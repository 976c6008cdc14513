"""A real MLflow server. Jobs run in this process, and report through a worker's own relay."""

import base64
import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import numpy as np
import psutil
import pytest
from PIL import ExifTags, Image, ImageCms
from typer.testing import CliRunner

from harness.boxes import scene
from harness.pictures import part, shape, spots
from harness.servers import Process, free_port, until
from tests import records
from traindock import ConnectionFailed, JobCancelled, JobFailed, UsageError, WaitTimeout
from traindock.cli import app, job_views
from traindock.tracking.connection import open_experiment
from traindock.tracking.signature import model_signature
from traindock_core.entities import Environment, Failure, Job
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.entities.spec import Choice
from traindock_core.process.messages import CandidateChanged, Planned
from traindock_core.scheduling import lifecycle
from traindock_jobs.worker.relay import Relay

pytestmark = pytest.mark.extended

SMALL = {"model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32", "epochs": 3}
WITHOUT_TRAINDOCK = """
import json, sys
sys.modules.update(dict.fromkeys(["traindock", "traindock_core", "traindock_jobs", "torch"]))
import mlflow.pyfunc
print(json.dumps([mlflow.pyfunc.load_model(uri).predict(paths) for uri, paths in json.loads(sys.argv[1])]))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("mlflow"), free_port()
    command = [sys.executable, "-m", "mlflow", "server", "--host=127.0.0.1", f"--port={port}", "--workers=1"]
    command += [f"--backend-store-uri=sqlite:///{folder}/runs.db", f"--artifacts-destination={folder}/files"]

    def is_up():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    with Process(command, folder / "log", {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}) as process:
        try:
            until(is_up, 200)
            yield f"http://127.0.0.1:{port}"
        finally:
            for child in psutil.Process(process.popen.pid).children(recursive=True):
                child.kill()


@pytest.fixture
def mlflow(server, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", server)
    return open_experiment()


def run_of(mlflow, job_id):
    (run,) = mlflow.client.search_runs([mlflow.id], f"tags.`traindock.job` = '{job_id}'")
    return run


def curve(mlflow, job_id, key="train_loss"):
    points = mlflow.client.get_metric_history(run_of(mlflow, job_id).info.run_id, key)
    return sorted((one.step, one.value) for one in points)


def started(shop, dataset, **options):
    """A running job, and a function that reports for it."""
    job = shop.client.jobs.create(dataset=dataset, **SMALL | options)
    lifecycle.start(shop.backend, job.id, records.worker(), records.TOKEN)
    return job, Relay(shop.backend.journal, job.id, 1, "cpu", lambda: True).forward


def plan(shop, job, **values):
    choices = {name: Choice(value, "for the test") for name, value in values.items()}
    environment = Environment(device="cpu", device_name="CPU", precision="fp32", threads=1, versions={})
    lifecycle.record(shop.backend, job.id, records.TOKEN, Planned(plan=choices, environment=environment))


def epochs_of(shop, model):
    return list(map(EpochMetrics.from_json, shop.api.get(f"/v1/jobs/{model['job']}/metrics").json["epochs"]))


def test_no_job_starts_without_mlflow(shop, dataset, monkeypatch, tmp_path):
    before = shop.backend.records.count(Job, "all")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://me:secret@127.0.0.1:{(port := free_port())}")
    with pytest.raises(ConnectionFailed, match=f"at http://127.0.0.1:{port}: Connection refused.*MLFLOW_TRACKING_URI"):
        shop.client.jobs.create(dataset=dataset, mlflow=True)
    monkeypatch.setitem(sys.modules, "mlflow", None)
    with pytest.raises(UsageError, match=r"needs the package mlflow.*\[mlflow\]"):
        shop.client.jobs.create(dataset=dataset, mlflow=True)
    monkeypatch.setenv("TRAINDOCK_URL", f"http://127.0.0.1:{port}")
    for command in (["train", f"--out={tmp_path}"], ["sweep", f"--out={tmp_path}"], ["endpoints", "retrain", "a"]):
        assert "needs the package mlflow" in CliRunner().invoke(app, [*command, "--mlflow"]).output
    assert shop.backend.records.count(Job, "all") == before


def test_epochs_arrive_live_and_once_through_an_outage_a_resume_and_a_second_follower(
    shop, dataset, trained, mlflow, monkeypatch, caplog
):
    epochs, (job, report) = epochs_of(shop, trained), started(shop, dataset, mlflow=True)
    expected = [(one.epoch, one.train_loss) for one in epochs]
    monkeypatch.setattr("traindock.tracking.run._RETRY_SECONDS", 0)
    report(CandidateChanged(name="other", model="cnn6", place="1 of 2"))
    report(epochs[4])
    report(CandidateChanged(name="best", model="cnn6", place=None))
    report(epochs[0])
    plan(shop, job, batch_size=32, learning_rate=0.01)
    with pytest.raises(WaitTimeout):
        job.wait(0)
    run = run_of(mlflow, job.id)
    assert (run.info.status, run.data.params["epochs"], curve(mlflow, job.id)) == ("RUNNING", "3", expected[:1])

    write = job._experiment.client.log_batch

    def lose_the_answer(*arguments, **options):
        write(*arguments, **options)
        raise ConnectionResetError

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(job.wait, 60)
        with monkeypatch.context() as outage:
            outage.setattr(job._experiment.client, "log_batch", lose_the_answer)
            report(epochs[1])
            until(lambda: "The job goes on" in caplog.text)
        for epoch in epochs[:3]:  # as an attempt does that goes on from an earlier checkpoint
            report(epoch)
        until(lambda: curve(mlflow, job.id) == expected[:3])
        plan(shop, job, batch_size=16, learning_rate=0.01)
        lifecycle.fail(shop.backend, job.id, records.TOKEN, Failure("out_of_memory", "It ran out."))
        assert isinstance(waiting.exception(), JobFailed)
    with pytest.raises(JobFailed):
        job.refresh().wait(mlflow=True)
    run = run_of(mlflow, job.id)
    assert (run.info.status, run.data.tags["traindock.error"]) == ("FAILED", "It ran out.")
    params = [run.data.params.get(end + name) for name in ("batch_size", "learning_rate") for end in ("", "final.")]
    assert params == ["32", "16", "0.01", None]
    assert (curve(mlflow, job.id), curve(mlflow, job.id, "other/train_loss")) == (expected[:3], [expected[4]])


def test_ctrl_c_cancels_the_job_and_kills_its_run(shop, dataset, mlflow, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    job, _ = started(shop, dataset)
    monkeypatch.setattr("traindock.job_display.displayed", interrupt)
    with pytest.raises(KeyboardInterrupt):
        job_views.awaited(job, mlflow)
    assert run_of(mlflow, job.id).info.status == "KILLED"
    with pytest.raises(JobCancelled):
        job.wait()


def test_a_job_outlasts_an_outage_and_its_run_is_completed_later(shop, dataset, mlflow, monkeypatch, caplog, capsys):
    def refuse(*_):
        raise ConnectionRefusedError

    job = shop.client.jobs.create(dataset=dataset, mlflow=True, **SMALL)
    shop.work(job.id)
    monkeypatch.setattr(job._experiment.client, "log_model_artifacts", refuse)
    job = job.wait()
    assert f"jobs wait {job.id} --mlflow" in caplog.text
    job.wait(mlflow=True)
    run, score = run_of(mlflow, job.id), job.result.score
    assert (run.info.status, len(run.outputs.model_outputs), capsys.readouterr().out) == ("FINISHED", 1, "")
    assert mlflow.client.get_logged_model(run.outputs.model_outputs[0].model_id).status == "READY"
    assert curve(mlflow, job.id) == [(one.epoch, one.train_loss) for one in job.metrics().epochs]
    assert curve(mlflow, job.id, "final_test_top1") == [(0, score.value)]
    assert [run.data.metrics[f"final_test_top1_{end}"] for end in ("low", "high")] == score.interval


def logged(shop, mlflow, job_id):
    shop.client.jobs.get(job_id).wait(mlflow=True)
    return f"runs:/{run_of(mlflow, job_id).info.run_id}/model"


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def turned(photo):
    """The photo as a camera stores it when it is held on its side."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(Image.open(io.BytesIO(photo)).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)


def flat(value):
    if isinstance(value, dict | list):
        return [leaf for one in (sorted(value.items()) if isinstance(value, dict) else value) for leaf in flat(one)]
    return flat(list(value)) if isinstance(value, tuple) else [value]


def check_answer(shop, model, photo, answer, fields):
    from mlflow.models import validate_schema

    served, schema = shop.predict(model, photo).json, model_signature().outputs
    validate_schema([answer], schema)
    assert answer.keys() <= set(schema.input_names())
    assert answer.keys() >= fields
    assert flat(answer) == pytest.approx(flat({name: served[name] for name in answer}), abs=0.01)


def test_each_tasks_model_answers_as_the_service_does_without_traindock(shop, trained, job_of_task, mlflow, tmp_path):
    cases = [
        (trained, shape("stripes", "new"), {"predictions", "similarity"}),
        (shop.model(job_of_task("multi_label")), spots(["red"], 1), {"predictions", "labels"}),
        (shop.model(job_of_task("anomaly")), part("new", 0.5), {"predictions", "anomaly_score"}),
        (shop.model(job_of_task("detection")), scene("test/4", 4)[0], {"boxes", "counts"}),
    ]
    for model, photo, _ in cases:
        (tmp_path / model["id"]).write_bytes(turned(photo))
    asked = [(logged(shop, mlflow, model["job"]), [model["id"]]) for model, *_ in cases]
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_TRAINDOCK, json.dumps(asked)], cwd=tmp_path)
    for (model, photo, fields), (answer,) in zip(cases, json.loads(printed), strict=True):
        check_answer(shop, model, turned(photo), answer, fields)
    assert answer["boxes"]


def test_the_model_is_no_pickle_and_takes_each_form_of_an_image(shop, trained, mlflow, tmp_path, monkeypatch):
    import pandas
    from mlflow import pyfunc
    from mlflow.pyfunc.scoring_server import _SERVER_MODEL_PATH

    model, photo = pyfunc.load_model(logged(shop, mlflow, trained["job"]), dst_path=str(tmp_path)), shape("cross", 1)
    assert [len(list(tmp_path.rglob(name))) for name in ("*.pkl", "classifier.onnx")] == [0, 1]
    assert model.metadata.signature == model_signature()
    (path := tmp_path / "photo.png").write_bytes(photo)
    pixels = np.asarray(image := Image.open(path))
    forms = (photo, path, pixels, pixels[None], pandas.DataFrame([str(path)]))
    assert [model.predict(one) for one in forms] == [model.predict([photo])] * len(forms)
    with pytest.raises(ValueError, match="must be uint8"):
        model.predict(pixels / 255)
    with monkeypatch.context() as served:
        served.setenv(_SERVER_MODEL_PATH, "anywhere")
        assert model.predict([base64.b64encode(photo).decode()]) == model.predict([photo])
        with pytest.raises((ValueError, Image.UnidentifiedImageError)):
            model.predict([str(path)])

    clear = image.copy()
    clear.putalpha(image.convert("L"))
    deep = Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for one in (saved(clear), saved(deep), saved(image.resize((900, 700)), "JPEG", icc_profile=profile)):
        check_answer(shop, trained, one, model.predict(one)[0], {"predictions"})
