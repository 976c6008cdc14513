"""The commands that a newcomer types."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import httpx
import psutil
import pytest

from harness.embedded import EmbeddedStack
from harness.servers import Process, until
from traindock import Client


@pytest.fixture
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("TRAINDOCK_DATA_DIR", str(tmp_path / "data"))
    yield tmp_path / "data"
    until(lambda: not processes_using(tmp_path / "data"))


def processes_using(data_dir):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            # Redis writes its title over its environment.
            if process.environ().get("TRAINDOCK_DATA_DIR") == str(data_dir) or process.cwd().startswith(str(data_dir)):
                found.append(process)
    return found


def traindock(*arguments):
    command = [sys.executable, "-m", "traindock", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_train_goes_from_a_folder_to_a_model_and_everything_is_kept(data_dir, shapes, tmp_path):
    options = ("--model", "resnet18", "--image-size", 64, "--epochs", 2)
    done = traindock("train", shapes, "--out", tmp_path / "out", *options, "--json")
    assert done.returncode == 0, done.stderr
    assert processes_using(data_dir) == []
    job = json.loads(done.stdout)
    assert "Epoch 2/2" in done.stderr
    assert (data_dir / "api_key").stat().st_mode & 0o777 == 0o600
    assert traindock("jobs", "list").returncode == 3  # no service now

    with EmbeddedStack(data_dir, "--no-worker") as stack:
        assert len(processes_using(data_dir)) >= 3
        assert json.loads(traindock("jobs", "get", job["id"], "--json").stdout) == job
        assert traindock("models", "download", job["result"]["model"], "--out", tmp_path / "again").returncode == 0
        assert (tmp_path / "again/model.onnx").read_bytes() == (tmp_path / "out/model.onnx").read_bytes()
        for command, expected in [
            (("jobs", "list"), job["id"]),
            (("jobs", "metrics", job["id"]), "stripes"),
            (("jobs", "events", job["id"], "--follow"), "succeeded"),
            (("datasets", "get", job["spec"]["dataset"]), "54 train"),
            (("models", "list"), "resnet18"),
            (("backbones",), "apache-2.0"),
        ]:
            assert expected in traindock(*command).stdout
        assert traindock("jobs", "get", "job_absent").returncode == 5
        refused = traindock("train", shapes, "--strategy", "all")
        assert (refused.returncode, "head, top, full" in refused.stderr) == (2, True)
        assert len(list(Client().datasets.list())) == 1  # it was refused before its upload

        second = subprocess.run([sys.executable, "-m", "traindock_service", "up"], capture_output=True, text=True)
        assert "already running" in second.stderr
        url, link = re.findall(r"(http\S+)/#sign-in=(\S+)", stack.log.read_text())[0]
        assert [httpx.post(f"{url}/session", json={"link": link}).status_code for _ in range(2)] == [200, 401]
        assert stack.stop() == 0
    assert processes_using(data_dir) == []
    assert (data_dir / "api_key").read_text().strip() not in stack.log.read_text()


@pytest.mark.extended
def test_closing_the_terminal_cancels_the_job(data_dir, shapes, tmp_path):
    command = [sys.executable, "-m", "traindock", "train", shapes, "--out", tmp_path, "--epochs", "10000"]
    with Process(command, tmp_path / "train.log") as train:
        until(lambda: "Job job_" in train.log.read_text(), 200)
        train.popen.send_signal(signal.SIGHUP)
        assert train.popen.wait(60) == 130
    assert "was cancelled" in train.log.read_text()


@pytest.mark.extended
def test_a_job_that_was_running_at_a_stop_is_queued_at_the_next_start(data_dir, shapes):
    with EmbeddedStack(data_dir):
        client = Client()
        job = client.jobs.create(dataset=client.datasets.upload(shapes).id, model="lenet5", epochs=10_000)
        until(lambda: job.refresh().progress.step)
    with EmbeddedStack(data_dir, "--no-worker") as stack:
        job = Client().jobs.get(job.id)
        assert (job.status, job.attempts[0].error.code) == ("queued", "worker_stopped")
        if sys.platform == "linux":  # where even a killed stack leaves nothing behind
            os.kill(stack.popen.pid, signal.SIGKILL)
