import numpy as np
import pytest

from harness.pictures import shape, shape_files
from tests import records
from tests.ingesting import ingest
from traindock_core.errors import Conflict
from traindock_core.kinds.promote import PromoteResult
from traindock_core.process.handlers import Outcome
from traindock_core.scheduling import lifecycle
from traindock_jobs.training import exporting

SMALL = {"model": "cnn6", "image_size": 32, "augmentation": "none", "precision": "fp32"}


@pytest.fixture(scope="module")
def poor(shop, dataset):
    return shop.model(shop.run("/v1/jobs", dataset=dataset, **SMALL, epochs=1, learning_rate=1e-7))


@pytest.fixture
def url(request):
    return f"/v1/endpoints/{request.node.name[:60]}"


def test_only_a_better_model_is_promoted_and_the_history_has_the_evidence(shop, dataset, trained, poor, url):
    shop.api.put(url, json={"model": poor["id"]})
    won = shop.run(f"{url}/promote", model=trained["id"], if_better=True)["result"]
    splits = shop.api.get(f"/v1/datasets/{dataset}").json["splits"]
    assert (won["promoted"], won["verdict"]) == (True, "better")
    assert (won["images"], won["seen_images"]) == (splits["validation"] + splits["test"], splits["train"])
    evaluated = shop.run(f"/v1/models/{trained['id']}/evaluate", against=poor["id"], split="all")
    against = shop.api.get(f"/v1/jobs/{evaluated['id']}/metrics").json["against"]
    evidence = shop.api.get(f"{url}/history").json["data"][0]["evidence"]
    assert (evidence["top1"], evidence["live_top1"], evidence["p_value"]) == (
        (evaluated["result"]["top1"], against["evaluation"]["top1"], against["p_value"])
    )

    lost = shop.run(f"{url}/promote", model=poor["id"], if_better=True)["result"]
    assert (lost["promoted"], lost["verdict"], shop.api.get(url).json["model"]) == (False, "worse", trained["id"])
    forced = shop.run(f"{url}/promote", model=poor["id"], dataset=dataset)["result"]
    assert (forced["promoted"], forced["verdict"], shop.api.get(url).json["model"]) == (True, "worse", poor["id"])


def test_the_evidence_says_when_a_model_may_have_trained_on_its_images(shop, dataset, trained, poor, url):
    shop.api.put(url, json={"model": poor["id"]})
    uploaded = shop.import_model(shop.files(trained, "model.onnx", "config.json"))
    shop.run(f"{url}/promote", model=uploaded["id"], if_better=True, dataset=dataset)
    assert uploaded["id"] in shop.api.get(f"{url}/history").json["data"][0]["evidence"]["caution"]
    assert shop.api.post(f"{url}/promote", json={"model": poor["id"], "split": "test"}).status_code == 422


def test_an_equal_model_is_not_promoted(shop, trained, quantized, url):
    shop.api.put(url, json={"model": trained["id"]})
    result = shop.run(f"{url}/promote", model=quantized["result"]["model"], if_better=True)["result"]
    assert (result["promoted"], result["verdict"]) == (False, "undecided")


def test_a_verdict_against_a_model_that_is_no_longer_live_moves_nothing(shop, trained, quantized, poor, url):
    shop.api.put(url, json={"model": poor["id"]})
    id = shop.api.post(f"{url}/promote", json={"model": trained["id"], "if_better": True}).json["id"]
    lifecycle.start(shop.backend, id, records.worker(), records.TOKEN)
    shop.api.put(url, json={"model": quantized["result"]["model"]})
    outcome = Outcome(result=PromoteResult(promoted=True, live_model=poor["id"]))
    assert lifecycle.succeed(shop.backend, id, records.TOKEN, outcome).status == "queued"
    assert shop.work(id)["result"]["evidence"]["live_model"] == shop.api.get(url).json["model"]


def test_training_makes_no_endpoint_of_a_model_whose_export_disagrees(shop, dataset, url, monkeypatch):
    monkeypatch.setattr(
        exporting, "onnx_runner", lambda *_: lambda inputs: np.tile(np.float32([9, 0, 0]), (len(inputs), 1))
    )
    job = shop.run("/v1/jobs", dataset=dataset, **SMALL, epochs=1, endpoint=url.rpartition("/")[2])
    with pytest.raises(Conflict, match="cannot go live"):
        shop.work(job["result"]["promotion"])
    assert (shop.api.get(url).status_code, shop.model(job)["warnings"][0]["code"]) == (404, "export_disagrees")


@pytest.mark.extended
def test_training_makes_an_endpoint_and_a_new_class_counts_against_the_live_model(shop, dataset, url, tmp_path):
    name, files = url.rpartition("/")[2], shape_files(20, "train/") | shape_files(10, "test/")
    two = shop.dataset(ingest(tmp_path, {name: data for name, data in files.items() if "cross" not in name}).folder)

    def retrain(dataset, epochs):
        job = shop.run("/v1/jobs", dataset=dataset, **SMALL, epochs=epochs, batch_size=8, endpoint=name)
        return job["result"]["model"], shop.work(job["result"]["promotion"])["result"]

    first, made = retrain(two, 6)
    assert (made["promoted"], shop.api.get(url).json["model"]) == (True, first)
    second, moved = retrain(dataset, 6)
    assert (moved["verdict"], moved["evidence"]["live_top1"] < 0.7) == ("better", True)
    answer = shop.api.post(f"{url}/predictions", data=shape("cross", "new")).json
    assert (answer["model"], answer["predictions"][0]["label"]) == (second, "cross")
    with pytest.raises(Exception, match=r"lacks 1 of the live model's classes: 'cross'"):
        retrain(two, 1)
    assert shop.api.get(url).json["model"] == second


def test_the_evidence_says_when_an_fp32_model_would_replace_an_int8_one(shop, trained, quantized, url):
    def warnings(live, new):
        shop.api.put(url, json={"model": live})
        return " ".join(shop.run(f"{url}/promote", model=new, if_better=True)["result"]["evidence"]["warnings"])

    int8 = quantized["result"]["model"]
    assert "The live model is in int8, and the new one in fp32" in warnings(int8, trained["id"])
    assert "The live model is in" not in warnings(trained["id"], int8)
