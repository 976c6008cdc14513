"""Retraining, as far as the queued job. `tests/manual/test_guides.py` has the whole story, with real training."""

from dataclasses import replace

import pytest

from tests.library import Library
from tests.monitoring.conftest import BINS, photo
from traindock_core.entities import Dataset, Job
from traindock_core.scheduling import lifecycle
from traindock_core.store.ids import new_id
from traindock_service.keeper.endpoints import follow_rules


@pytest.fixture
def library(backend, tmp_path):
    return Library(backend, tmp_path)


@pytest.fixture
def go_live(app, library, model, backend):
    """Serve a model of a new dataset of 60 photos, of which 6 are for validation."""

    def serve(seed=""):
        files = {f"{kind}/{n}.png": photo(kind, f"old{seed}{n}") for kind in ("cat", "dog") for n in range(30)}
        dataset = library.upload(files, validation_fraction=0.1)
        made = {"job": "job_deleted", "trained_with": replace(model.trained_with, epochs=7, seed=3)}
        app.put(model=backend.records.create(replace(model, id=new_id("model"), dataset=dataset.id, **made)).id)
        return dataset

    return serve


def label_new(app, count, seed="new"):
    ids = app.send(count, seed)
    app.label({id: ("cat", "dog")[n % 2] for n, id in enumerate(ids)})


def retrain(app, **options):
    return app.api.post(f"{BINS}/retrain", **options).json


def test_retraining_repeats_the_live_models_job_and_holds_back_enough_new_photos(app, go_live, library):
    old = go_live()
    assert retrain(app)["code"] == "no_inbox"
    app.capture(capture_share=1)
    assert retrain(app)["code"] == "nothing_to_commit"
    label_new(app, 30)
    assert retrain(app, json={"model": "resnet5"})["code"] == "unknown_model"
    assert app.health()["capture"]["new_labels"] == 30

    once = {"json": {"seed": 4}, "headers": {"Idempotency-Key": "once"}}
    job = retrain(app, **once)
    assert job["spec"].items() >= {"epochs": 7, "seed": 4, "endpoint": "bins"}.items()
    assert retrain(app, **once)["id"] == job["id"] == app.api.get(BINS).json["retraining"]
    assert retrain(app)["code"] == "retraining_in_progress"
    new = library.ingested(library.client.datasets.get(job["spec"]["dataset"]))
    assert (new.parent, dict(new.splits)) == (old.id, {"train": 54 + 18, "validation": 6 + 12})

    lifecycle.cancel(library.backend, job["id"])
    again = retrain(app, json={"preset": "fast"})["spec"]
    assert (again["dataset"], again["epochs"]) == (new.id, None)


def test_the_rule_retrains_once_for_each_batch_of_labels(app, go_live, library, backend):
    def jobs_after_the_rule():
        app.settle()
        follow_rules(backend)
        return backend.records.count(Job, "kind:train") - 1

    go_live()
    app.capture(capture_share=1, retrain_after=10)
    label_new(app, 9)
    assert jobs_after_the_rule() == 0
    label_new(app, 1, "tenth")
    assert (jobs_after_the_rule(), jobs_after_the_rule()) == (1, 1)
    job = backend.records.get(Job, app.api.get(BINS).json["retraining"])
    library.ingested(library.client.datasets.get(job.spec.dataset))
    label_new(app, 10, "meanwhile")
    assert jobs_after_the_rule() == 1
    lifecycle.cancel(backend, job.id)
    assert jobs_after_the_rule() == 2


@pytest.mark.parametrize(("photos", "code"), [(4, "rare_new_class"), (5, None)])
def test_the_rule_makes_no_class_of_a_misspelling(app, go_live, backend, photos, code):
    go_live()
    label_new(app.capture(capture_share=1, retrain_after=10), 6)
    app.label(dict.fromkeys(app.send(photos, "slips"), "dgo"))
    app.settle()
    follow_rules(backend)
    endpoint = app.api.get(BINS).json
    assert ((endpoint["retraining_error"] or {}).get("code"), endpoint["retraining"] is None) == (code, bool(code))


def test_a_model_with_no_dataset_is_not_retrained_on_the_captured_photos_alone(app, backend):
    app.capture(capture_share=1, retrain_after=10)
    label_new(app, 10)
    datasets = backend.records.count(Dataset, "all")
    follow_rules(backend)
    endpoint = app.api.get(BINS).json
    assert (endpoint["retraining_error"]["code"], retrain(app)["code"]) == ("no_dataset", "no_dataset")
    follow_rules(backend)
    assert (app.api.get(BINS).json["revision"], backend.records.count(Dataset, "all")) == (
        endpoint["revision"],
        datasets,
    )


def test_an_inbox_follows_a_model_of_a_later_upload_until_it_has_committed(app, go_live, library):
    go_live()
    label_new(app.capture(capture_share=1), 6)
    later, job = go_live("later"), retrain(app)
    assert library.ingested(library.client.datasets.get(job["spec"]["dataset"])).parent == later.id
    lifecycle.cancel(library.backend, job["id"])
    app.settle()
    go_live("latest")
    assert retrain(app)["code"] == "other_dataset"
