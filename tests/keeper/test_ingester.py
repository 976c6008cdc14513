import os
import threading
from dataclasses import replace
from itertools import groupby

import pytest

from harness.manual import ROOT
from harness.pictures import shape_files
from tests.ingesting import ingest
from traindock_core.entities import Dataset
from traindock_core.process import handlers
from traindock_core.store.backend import Backend
from traindock_core.store.ids import new_id
from traindock_service.keeper.ingester import Ingester


def ingested(backend, source, **settings):
    id = backend.records.create(Dataset(id=new_id("ds"), name="pets", source=source)).id
    ingester = Ingester(Backend(replace(backend.settings, **settings)), threading.Event())
    while (dataset := backend.records.get(Dataset, id)).status == "ingesting":
        ingester.ingest_next()
    return dataset


@pytest.mark.extended
def test_an_ingest_that_hangs_is_tried_again_and_then_fails(backend, tmp_path):
    (tmp_path / "mnist").mkdir()
    os.mkfifo(tmp_path / "mnist/train-images-idx3-ubyte.gz")  # opening it never returns, as on a dead mount
    dataset = ingested(backend, "mnist", dataset_mirror=str(tmp_path), stall_seconds=2, max_attempts=2)
    assert (dataset.status, dataset.error.code, dataset.attempt) == ("failed", "stalled", 2)
    assert "TRAINDOCK_STALL_SECONDS" in dataset.error.message


def test_an_ingest_that_meets_a_full_disk_is_tried_again(backend, monkeypatch):
    monkeypatch.setattr(handlers, "INGEST", replace(handlers.INGEST, path="harness.faulty_work:fill_disk_in_ingest"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    dataset = ingested(backend, "digits", max_attempts=2)
    assert (dataset.error.code, dataset.attempt) == ("disk_full", 2)


@pytest.mark.extended
def test_an_ingest_that_is_only_slow_is_left_to_end(backend, monkeypatch):
    monkeypatch.setattr(handlers, "INGEST", replace(handlers.INGEST, path="harness.faulty_work:plod"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    assert ingested(backend, "digits", stall_seconds=4).error.code == "no_images"


def test_an_ingest_says_that_it_advances_as_it_unpacks_decodes_and_writes(tmp_path):
    files, said = shape_files(10), []
    ingest(tmp_path, files, env={"TRAINDOCK_STALL_SECONDS": "1e-9"}, send=lambda report: said.append(report.phase))
    assert [phase for phase, _ in groupby(said)] == ["reading", "storing"]
    assert said.count("reading") > 3 * len(files)
    assert said.count("storing") > 5
