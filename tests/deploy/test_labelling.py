import csv
import io
from dataclasses import replace

import pytest
from python_calamine import load_workbook

from harness.pictures import SHAPES, shape
from tests import records
from traindock_core.entities import Checkpoint
from traindock_core.errors import Invalid, Stopped
from traindock_core.process.inbox import STOP
from traindock_core.scheduling import lifecycle
from traindock_core.scheduling.orders import order_for
from traindock_jobs.deploy.classifier import Classifier
from traindock_jobs.deploy.labelling import Images, Labelling
from traindock_jobs.handlers import work

PHOTOS = {f"day {n}/{kind}.png": shape(kind, f"label{n}") for n in range(6) for kind in SHAPES}
ODD = {"=1+1.png": shape("cross", 7), 'é, "q".PNG': shape("circle", 7), "no suffix": shape("stripes", 7)}
BAD = {"cut.png": shape("cross", 0)[:90], "@notes.txt": b"text", "empty.jpg": b""}


def table(shop, job, name="predictions.csv"):
    text = shop.api.get(f"/v1/jobs/{job['id']}/artifacts/{name}").data.decode("utf-8-sig")
    return {row.pop("file"): row for row in csv.DictReader(text.splitlines())}


def test_each_file_is_labelled_as_a_prediction_would_or_listed_as_unreadable(shop, trained):
    source = shop.upload(PHOTOS | ODD | BAD | {".DS_Store": b"litter"})
    job = shop.run(f"/v1/models/{trained['id']}/label", source=source, unknown_rate=0.5)
    rows = table(shop, job)
    assert set(rows) == {*PHOTOS, *ODD, "'=1+1.png"} - {"=1+1.png"}
    for name, row in rows.items():
        served = shop.predict(trained, (PHOTOS | ODD)[name.lstrip("'")], "?unknown_rate=0.5").json
        assert {"label": row["label"], "probability": pytest.approx(float(row["probability"]), abs=2e-4)} == (
            served["predictions"][0]
        )
        assert row["unknown"] == str(served["unknown"]).lower()
    book = load_workbook(io.BytesIO(shop.api.get(f"/v1/jobs/{job['id']}/artifacts/predictions.xlsx").data))
    header, *cells = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert {name: dict(zip(header[1:], rest, strict=True)) for name, *rest in cells} == {
        name.lstrip("'"): row for name, row in rows.items()
    }
    reasons = {name: row["reason"][:13] for name, row in table(shop, job, "unreadable.csv").items()}
    assert reasons == {"'@notes.txt": "it is not an ", "cut.png": "it is damaged", "empty.jpg": "the file is e"}
    counts = [job["result"][name] for name in ("labelled_images", "unknown_images", "unreadable_files")]
    assert counts == [21, sum(row["unknown"] == "true" for row in rows.values()), 3]


def test_a_dataset_is_labelled_by_its_own_names(shop, quantized, dataset):
    rows = table(shop, shop.run(f"/v1/models/{quantized['result']['model']}/label", dataset=dataset))
    images = shop.api.get(f"/v1/datasets/{dataset}/images?limit=1000").json["data"]
    assert len(rows) == len(images)
    assert sum(rows[one["name"]]["label"] == one["label"] for one in images) > 0.8 * len(images)


def test_a_stopped_job_goes_on_from_its_checkpoint(shop, trained, monkeypatch):
    url, backend, source = f"/v1/models/{trained['id']}/label", shop.backend, shop.upload(PHOTOS | BAD)
    undisturbed, reports = shop.run(url, source=source), []
    job = lifecycle.start(
        backend, shop.api.post(url, json={"source": source}).json["id"], records.worker(), records.TOKEN
    )
    with monkeypatch.context() as patch:
        patch.setattr("traindock_core.settings.Settings.from_env", lambda: replace(backend.settings, threads=1))
        patch.setattr(STOP, "is_set", iter([False] * 7 + [True]).__next__)
        with pytest.raises(Stopped):
            work.run(order_for(backend, job, records.worker()), reports.append)
    (checkpoint,) = (one for one in reports if isinstance(one, Checkpoint))
    lifecycle.record(backend, job.id, records.TOKEN, checkpoint)
    lifecycle.cancel(backend, job.id)

    batches, classify = [], Classifier.__call__
    monkeypatch.setattr(Classifier, "__call__", lambda self, one: batches.append(len(one)) or classify(self, one))
    retried = shop.run(f"/v1/jobs/{job.id}/retry")
    assert (checkpoint.step, sum(batches)) == (8, len(PHOTOS) - 6)  # two of the first eight are unreadable
    for name in ("predictions.csv", "unreadable.csv"):
        assert table(shop, retried, name) == table(shop, undisturbed, name)


def test_a_checkpoint_of_other_files_is_not_used():
    state = Labelling(Images(["a", "b"], bytes, [1, 2])).state()
    assert not Labelling(Images(["a", "b"], bytes, [1, 3])).restore(state)


def test_a_source_with_no_images_fails_with_the_cause(shop, trained):
    with pytest.raises(Invalid, match=r"@notes\.txt: it is not an image"):
        shop.run(f"/v1/models/{trained['id']}/label", source=shop.upload(BAD))


@pytest.mark.parametrize(
    "body", [{}, {"source": "photos/"}, {"source": "s3://private/x"}, {"source": "a", "dataset": "b"}]
)
def test_a_wrong_source_is_refused(shop, trained, body):
    refused = shop.api.post(f"/v1/models/{trained['id']}/label", json=body)
    assert (refused.status_code, refused.json["errors"][0]["field"]) == (422, "source")
