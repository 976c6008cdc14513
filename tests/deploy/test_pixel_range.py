"""A dataset's scale for deep images follows its model everywhere."""

import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from tests.datasets.made import colour_png, saved
from tests.ingesting import ingest


def scan(label, seed):
    """Eight bits in sixteen. The classes differ by less than one level of the full 16-bit scale."""
    return np.random.default_rng(seed).integers(0, 20, (32, 32)) + {"cold": 5, "warm": 100}[label]


@pytest.fixture(scope="module")
def deep(shop, tmp_path_factory):
    scans = {
        f"{label}/{n}.png": saved(scan(label, n).astype("<u2"), "PNG") for label in ("cold", "warm") for n in range(20)
    }
    dataset = shop.dataset(ingest(tmp_path_factory.mktemp("deep"), scans).folder)
    options = {"model": "cnn6", "image_size": 32, "epochs": 8, "augmentation": "none", "precision": "fp32"}
    return shop.model(shop.run("/v1/jobs", dataset=dataset, batch_size=8, **options))


def test_the_model_learns_on_the_datasets_scale_and_predicts_by_it(shop, deep):
    assert (deep["preprocessing"]["pixel_range"], deep["top1"]) == ([0, 255], 1)
    for label in ("cold", "warm"):
        assert shop.probabilities(deep, saved(scan(label, 99).astype("<u2"), "PNG"))[label] > 0.8


def test_an_imported_copy_keeps_the_scale(shop, deep):
    imported = shop.import_model(shop.files(deep, "model.onnx", "config.json"))
    assert imported["preprocessing"] == deep["preprocessing"]


@pytest.mark.extended
def test_the_bundle_scales_as_the_service_does(shop, deep, tmp_path):
    quick = {"precisions": ["fp32"], "batch_sizes": [1], "streams": [1], "seconds_per_point": 0.05}
    job = shop.run(f"/v1/models/{deep['id']}/ship", max_latency_ms=1000, **quick)
    zipfile.ZipFile(io.BytesIO(shop.api.get(f"/v1/jobs/{job['id']}/artifacts/bundle.zip").data)).extractall(tmp_path)
    between = scan("cold", 0) + 45  # so that no probability is at its limit
    images = {
        "grey.png": saved(between.astype("<u2"), "PNG"),
        "float.tif": saved(between.astype("<f4"), "TIFF"),
        "colour.png": colour_png(np.stack([between] * 3, axis=-1)),
    }
    for name, data in images.items():
        (tmp_path / name).write_bytes(data)
    lines = subprocess.check_output([sys.executable, "predict.py", *images], cwd=tmp_path).splitlines()
    bundled = [{one["label"]: one["probability"] for one in json.loads(line)["predictions"]} for line in lines]
    served = [shop.probabilities(shop.model(job), data) for data in images.values()]
    assert bundled + served == [pytest.approx(served[0], rel=0.02)] * 6
