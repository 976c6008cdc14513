"""A transfer that has stopped is ended. One that advances goes on, and so does a job that waits for it."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from harness.manual import ROOT
from tests import records
from tests.stand_in_server import answering
from traindock_core.process.handlers import Handler, JobOrder, Outcome, Target
from traindock_core.process.messages import StoppedEarly
from traindock_core.process.supervision import ChildSupervisor
from traindock_core.store.storage.transfer import upload
from traindock_jobs.handlers.checkpoint_store import CheckpointStore
from traindock_jobs.handlers.workspace import Workspace

PIECE = 1 << 16
STALL_SECONDS = 4
HUB_HEADERS = {"X-Repo-Commit": "a" * 40, "ETag": '"abc"'}


@pytest.fixture
def order(backend):
    return JobOrder(job=records.running_job(backend), target=Target(device="cpu"), dataset=None, models={})


@pytest.fixture
def fetch_weights(order, settings, tmp_path, monkeypatch):
    """Runs a supervised child that downloads from a stand-in for the hub, and gives its ending."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "0")
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "300")
    monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
    monkeypatch.delenv("TRAINDOCK_WEIGHTS_DIR", raising=False)

    def fetch_weights(hub):
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        child = ChildSupervisor(Handler("harness.fetching_work:fetch_weights", Outcome), settings, forks=True)
        child.run(Handler("harness.fetching_work:warm_up", bool), order)
        *_, ending = child.watch(order, STALL_SECONDS, "{phase}")
        child.close()
        return ending

    return fetch_weights


@pytest.mark.extended
def test_a_download_that_stops_is_ended_and_so_is_the_wait_for_it(fetch_weights):
    over = threading.Event()

    def stop_halfway(body):
        yield body[:PIECE]
        over.wait()

    with answering(200, HUB_HEADERS, bytes(2 * PIECE), pace=stop_halfway) as hub, ThreadPoolExecutor() as pool:
        endings = list(pool.map(fetch_weights, [hub, hub]))
        over.set()
    assert [(one.failure.code, one.failure.message) for one in endings] == [("stalled", "fetching_weights")] * 2


@pytest.mark.extended
def test_a_slow_download_goes_on_and_so_does_the_wait_for_it(fetch_weights):
    downloads = []

    def trickle(body):
        downloads.append(body)
        for start in range(0, len(body), PIECE):
            time.sleep(2 * STALL_SECONDS * PIECE / len(body))
            yield body[start : start + PIECE]

    with answering(200, HUB_HEADERS, bytes(20 * PIECE), pace=trickle) as hub, ThreadPoolExecutor() as pool:
        assert list(pool.map(fetch_weights, [hub, hub])) == [StoppedEarly()] * 2
    assert len(downloads) == 1


def test_a_job_advances_while_another_fetches_its_file_from_the_bucket(backend, order, tmp_path):
    (path := tmp_path / "weights").write_bytes(bytes(2 * PIECE))
    file = upload(backend.storage, path, "files/")
    begun, heard = threading.Event(), threading.Event()

    def read_slowly(_):
        yield bytes(PIECE)
        begun.set()
        heard.wait(30)
        yield bytes(PIECE)

    with (
        Workspace(order, backend.settings, SimpleNamespace(report=lambda: None)) as first,
        Workspace(order, backend.settings, SimpleNamespace(report=heard.set)) as second,
        ThreadPoolExecutor() as pool,
    ):
        first.storage, second.storage = SimpleNamespace(read=read_slowly), None
        fetching = pool.submit(first.fetch, [file])
        assert begun.wait(30)
        assert second.fetch([file]) == fetching.result()
    assert heard.is_set()


def test_the_wait_for_a_checkpoint_is_silent_unless_its_upload_advances(order):
    said = []

    def write(_, stream):
        time.sleep(1.5)  # as on a mount that hangs
        said.append("read")
        stream.read(1)

    store = CheckpointStore(SimpleNamespace(write=write), order.job, lambda _: None, lambda: said.append("advanced"))
    store.store(1, b"content", wait=True)
    assert said == ["read", "advanced"]
