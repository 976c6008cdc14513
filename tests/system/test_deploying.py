import json

import pytest
from PIL import Image

from harness.cluster import KEY
from harness.servers import until
from tests.system.test_devices import run

pytestmark = [pytest.mark.extended, pytest.mark.xdist_group("system")]


def test_from_a_trained_model_to_a_bundle_by_the_command_line(cluster, shapes, shapes_id, tmp_path):
    def traindock(*arguments):
        done = run("traindock", *map(str, arguments), env={"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY})
        assert done.returncode == 0, done.stderr
        return done.stdout

    client, small = cluster.client, {"dataset": shapes_id, "model": "cnn6", "image_size": 32, "augmentation": "none"}
    job = client.jobs.create(epochs=15, **small).wait(200)
    job.download(tmp_path)
    model = json.loads(traindock("models", "upload", tmp_path / "model.onnx", "--json"))["result"]["model"]

    endless = client.jobs.create(epochs=10_000, **small)
    until(lambda: endless.refresh().phase == "training")
    answers = json.loads(traindock("predict", model, shapes / "test", "--sheet", tmp_path / "sheet.png", "--json"))
    assert endless.pause().attempt == 1
    assert sum(one["predictions"][0]["label"] == one["label"] for one in answers) / 18 == job.result.top1
    assert Image.open(tmp_path / "sheet.png").width > 1000

    options = ["--dataset", shapes_id, "--precisions", "int8", "--max-accuracy-drop", 0.2, "--batch-sizes", 1]
    told = traindock("models", "ship", model, *options, "--seconds-per-point", 0.05, "--out", tmp_path)
    assert "Chosen." in told
    assert (tmp_path / "bundle.zip").exists()
    (shipped,) = client.models.list(parent=model)
    assert "int8" in traindock("models", "profiles", shipped.id)
