"""A student learns from a teacher's answers, and from an inbox's unlabelled photos."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
from torch.nn import functional

from harness.inboxes import store_images
from harness.pictures import shape, shape_files, spot_labels, spots
from tests.ingesting import ingest
from tests.records import TOKEN
from traindock_core.entities import Checkpoint, Inbox, Job
from traindock_core.errors import Stopped
from traindock_core.process.messages import JobWarning, Resumed
from traindock_core.scheduling import lifecycle
from traindock_jobs.tasks.classification.objective import SingleLabel
from traindock_jobs.tasks.multi_label.objective import MultiLabel

STUDENT = {"model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32", "batch_size": 8}


def test_the_divergences_are_kullback_and_leiblers():
    own, taught = torch.randn(2, 5, 4, generator=torch.Generator().manual_seed(0))
    expected = functional.kl_div(own.log_softmax(1), taught.softmax(1), reduction="batchmean")
    assert SingleLabel().divergence(own, taught) == pytest.approx(expected.item())
    pairs = torch.distributions.kl_divergence(*(torch.distributions.Bernoulli(logits=one) for one in (taught, own)))
    assert MultiLabel().divergence(own, taught) == pytest.approx(pairs.sum(1).mean().item(), rel=1e-4)


def inbox_of(shop, dataset, photos):
    id = shop.api.post("/v1/inboxes", json={"name": "heap", "dataset": dataset}).json["id"]
    for job in shop.api.get(f"/v1/inboxes/{id}").json["jobs"]:  # which would compute features
        shop.api.post(f"/v1/jobs/{job}/cancel")
    store_images(shop.backend, id, photos)
    return id


@pytest.fixture(scope="module")
def few(shop, tmp_path_factory):
    """Its test split also has the teacher's training images."""
    files = shape_files(2, "train/x/") | shape_files(10, "test/") | shape_files(4, "val/")
    files = {name.replace("x/", ""): content for name, content in files.items()}
    files |= {
        name.replace("train/", "test/").replace("/0", "/old"): one for name, one in shape_files(2, "train/").items()
    }
    return shop.dataset(ingest(tmp_path_factory.mktemp("few"), files).folder)


def test_a_student_learns_from_its_datasets_inbox_and_is_scored_on_what_no_model_saw(shop, trained, few):
    copies = {"copy.png": shape("cross", "test/0"), "other copy.png": shape("circle", "val/1")}
    inbox = inbox_of(shop, few, shape_files(30, "heap/") | copies)
    shop.api.post(f"/v1/inboxes/{inbox}/labels", json={"labels": {"heap/cross/000.png": "cross"}})
    job = shop.run("/v1/jobs", dataset=few, teacher=trained["id"], epochs=6, **STUDENT)
    result, model = job["result"], shop.model(job)
    taught = result["distillation"]
    assert (job["spec"]["inbox"], model["teacher"]) == (inbox, trained["id"])
    assert 20 < taught["unlabelled_images"] <= 89
    evaluated = shop.run(f"/v1/models/{trained['id']}/evaluate", dataset=few)["result"]
    assert (taught["teacher_score"], result["score"]["images"]) == (evaluated["score"], evaluated["images"])
    assert result["seen_images"] == evaluated["seen_images"] == 5
    alone = shop.run("/v1/jobs", dataset=few, epochs=6, **STUDENT)["result"]
    assert result["top1"] >= trained["top1"] - 0.1 > alone["top1"]

    answers = [
        shop.predict(model, one, "?check_seen=true&explain=true").json
        for one in (shape("cross", "heap/5"), shape("cross", "train/7"))
    ]
    assert answers[1]["seen"]
    seen = [
        shop.predict(model, one, "?check_seen=true").json["seen"]
        for one in (shape_files(30, "heap/") | copies).values()
    ]
    assert (sum(seen) >= taught["unlabelled_images"], seen[-2:]) == (True, [False, False])
    assert all(near["name"].startswith("train/") for near in answers[0]["explanation"]["nearest"])


def test_a_student_whose_photos_have_gone_begins_again(shop, trained, few, monkeypatch):
    inbox = inbox_of(shop, few, shape_files(4, "later/"))

    def steps_taken_over(change):
        job = shop.api.post("/v1/jobs", json={"dataset": few, "teacher": trained["id"], "epochs": 2, **STUDENT}).json
        with monkeypatch.context() as patch:
            patch.setattr("traindock_jobs.handlers.train.STOP", SimpleNamespace(is_set=lambda: True))
            patch.setattr(
                lifecycle, "cancel", lambda backend, id: lifecycle.requeue(backend, id, TOKEN, None, counted=False)
            )
            with pytest.raises(Stopped):
                shop.work(job["id"])
        (stored,) = (one for one in shop.events if isinstance(one, Checkpoint))
        shop.backend.records.update(Job, job["id"], lambda old: replace(old, checkpoints=(stored,)))
        change()
        count = shop.work(job["id"])["result"]["distillation"]["unlabelled_images"]
        dropped = [one.code for one in shop.events if isinstance(one, JobWarning) and "checkpoint" in one.code]
        return count, dropped + [one.step for one in shop.events if isinstance(one, Resumed)]

    count = shop.run("/v1/jobs", dataset=few, teacher=trained["id"], epochs=1, **STUDENT)["result"]["distillation"][
        "unlabelled_images"
    ]
    assert count
    assert steps_taken_over(lambda: store_images(shop.backend, inbox, shape_files(1, "too late/"))) == (count, [1])
    assert steps_taken_over(lambda: shop.backend.records.delete(Inbox, inbox)) == (0, ["checkpoint_dropped"])


def test_a_teacher_of_other_classes_is_refused_by_name(shop, trained, tmp_path):
    dataset = shop.dataset(ingest(tmp_path, shape_files(6, kinds=("circle", "cross"))).folder)
    others = ({"teacher": "model_x"}, "no model 'model_x'"), ({"unlabelled_images": 5}, "need one")
    for body, cause in (({"teacher": trained["id"]}, "lacks its class 'stripes'"), *others):
        assert cause in shop.api.post("/v1/jobs", json={"dataset": dataset} | body).json["detail"]


def test_a_student_of_several_labels_takes_its_teachers_thresholds_for_the_photos(shop, stored_spots):
    dataset = shop.dataset(stored_spots)
    teacher = shop.model(shop.run("/v1/jobs", dataset=dataset, epochs=3, **STUDENT))
    inbox_of(shop, dataset, {name: spots(colours, name) for name, colours in spot_labels(16, "heap/").items()})
    result = shop.run("/v1/jobs", dataset=dataset, teacher=teacher["id"], epochs=2, **STUDENT)["result"]
    assert result["distillation"]["unlabelled_images"] in range(1, 17)
    assert result["distillation"]["teacher_score"]["value"] == pytest.approx(teacher["score"]["value"], abs=1e-3)
