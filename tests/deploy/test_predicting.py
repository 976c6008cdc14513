import os
import signal
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
import timm
from PIL import Image

from harness.pictures import SHAPES, shape
from traindock_core.entities import Model
from traindock_core.images import decode_for, preprocess_image, resize_to_square, to_model_input
from traindock_core.preprocessing import Preprocessing
from traindock_core.process.handlers import PredictionOrder, ServedModel
from traindock_core.store.ids import new_id
from traindock_core.store.storage.transfer import upload
from traindock_jobs.handlers.serve import Server
from traindock_jobs.tasks.classification.objective import SingleLabel, log_softmax
from traindock_service.api.context import SERVICE


def test_a_prediction_is_the_likeliest_classes_at_the_models_temperature(shop, trained):
    assert (trained["agreement"]["reference"], trained["agreement"]["same_top1"]) == ("torch", 1)
    answers = [shop.predict(trained, shape(kind, "new"), "?top=2").json["predictions"] for kind in SHAPES]
    assert [(best["label"], best["probability"] > second["probability"]) for best, second in answers] == [
        (kind, True) for kind in SHAPES
    ]
    stored = shop.backend.records.get(Model, trained["id"])
    assert (trained["validation_images"], trained["temperature"]) == (6, 1)  # too few to fit one on
    models = [shop.backend.records.create(replace(stored, id=new_id("model"), temperature=one)) for one in (3.0, None)]
    calibrated, plain = (np.array([*shop.probabilities(vars(one), shape("cross", 1)).values()]) for one in models)
    softened = plain ** (1 / 3)
    assert calibrated == pytest.approx(softened / softened.sum(), abs=1e-4)


@pytest.mark.parametrize(
    ("body", "code"), [(b"", "empty_body"), (b"text", "bad_image"), (shape("cross", 0)[:90], "bad_image")]
)
def test_what_is_no_image_is_refused(shop, trained, body, code):
    response = shop.predict(trained, body)
    assert (response.status_code, response.json["code"]) == (422, code)


def test_a_bad_model_or_a_dead_or_frozen_process_costs_one_answer_at_most(shop, trained, tmp_path):
    (tmp_path / "model.onnx").write_bytes(b"not a model")
    id, image = new_id("model"), shape("circle", 0)
    files = (upload(shop.backend.storage, tmp_path / "model.onnx", Model.prefix(id)),)
    shop.backend.records.create(replace(shop.backend.records.get(Model, trained["id"]), id=id, files=files))
    assert shop.predict({"id": id}, image).json["code"] == "model_failed"
    assert shop.predict(trained, image).status_code == 200

    predictors = shop.app.extensions[SERVICE].predictors

    def holder():
        return next(one for one in predictors._slots if trained["id"] in one.models).supervisor.start()

    holder().kill()
    assert shop.predict(trained, image).status_code == 200
    os.kill(holder()._process.pid, signal.SIGSTOP)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(predictors, "_settings", replace(shop.backend.settings, predict_seconds=0.2))
        assert "TRAINDOCK_PREDICT_SECONDS" in shop.predict(trained, image).json["detail"]
    assert shop.predict(trained, image).status_code == 200


def test_the_cache_counts_real_memory_and_drops_the_least_recently_used_model(shop, trained, monkeypatch):
    model = ServedModel.of(shop.backend.records.get(Model, trained["id"]))
    readings = iter([300, 300, 400, 400, 500, 500, 600])  # in MB: at the start, and then around each load
    monkeypatch.setattr("traindock_jobs.handlers.serve.held_memory", lambda: next(readings) * 10**6)
    server = Server(replace(shop.backend.settings, predict_cache_gb=0.55))
    for id in "abac":
        answer = server.answer(PredictionOrder(model=replace(model, id=id), image=shape("cross", 0)))
    assert answer.loaded == ("a", "c")


def test_the_temperature_that_is_fitted_is_the_one_that_the_labels_were_drawn_at():
    random = np.random.default_rng(0)
    logits = random.normal(0, 4, (2000, 10)).astype(np.float32)
    labels = np.array([random.choice(10, p=row / row.sum()) for row in np.exp(log_softmax(logits / 2.5)).astype(float)])
    assert SingleLabel().calibrated(logits, labels).temperature == pytest.approx(2.5, rel=0.08)
    flawless = np.tile(np.float32([3, 0]), (10, 1))
    assert SingleLabel().calibrated(flawless, np.zeros(10, int)).probabilities(flawless)[0, 0] == pytest.approx(
        11 / 12, abs=0.01
    )


@pytest.mark.parametrize("size", [(150, 97), (80, 131)])
def test_preprocessing_is_trainings_own_and_for_a_centre_crop_timms(size):
    data = shape("circle", 0, size)
    assert np.array_equal(
        preprocess_image(data, Preprocessing(image_size=64)), resize_to_square(decode_for(data, 64).upright(), 64)
    )
    preprocessing = Preprocessing(image_size=64, crop_mode="center", crop_pct=0.875)
    theirs = timm.data.create_transform((3, 64, 64), interpolation="bicubic", crop_pct=0.875)(Image.open(BytesIO(data)))
    assert to_model_input(preprocess_image(data, preprocessing)[None], preprocessing)[0] == pytest.approx(
        theirs.numpy(), abs=0.02
    )
