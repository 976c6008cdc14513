from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw, ImageOps

from tests.ingesting import ingest
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.planner import awaits_probe
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.evaluation.invariance import summarise
from traindock_jobs.training import augmentation_probe, trainer

pytestmark = pytest.mark.extended


def scene(random, size):
    blotches = Image.frombytes("RGB", (6, 6), bytes(random.randrange(110, 150) for _ in range(108)))
    return blotches.resize(size, Image.Resampling.BICUBIC)


def edge(label, random):
    image = scene(random, (480, 48))
    if label == "marked":
        left = random.choice((0, 450))
        ImageDraw.Draw(image).rectangle((left, 10, left + 30, 38), "magenta")
    return image


def arrow(label, random):
    image, x, y = scene(random, (64, 64)), random.randrange(12, 18), random.randrange(26, 38)
    outline = (0, -2), (20, -2), (20, -10), (34, 0), (20, 10), (20, 2), (0, 2)
    ImageDraw.Draw(image).polygon([(x + across, y + down) for across, down in outline], "black")
    return ImageOps.mirror(image) if label == "left" else image


def stored(folder, draw, labels, each):
    files = {}
    for name in (f"{split}/{label}/{n}.png" for split in ("train", "test") for label in labels for n in range(each)):
        draw(name.split("/")[1], Random(name)).save(file := BytesIO(), "PNG")
        files[name] = file.getvalue()
    return ingest(folder, files).folder


@pytest.fixture(scope="module")
def edges(tmp_path_factory):
    return stored(tmp_path_factory.mktemp("edges"), edge, ("marked", "plain"), 18)


@pytest.fixture(scope="module")
def arrows(tmp_path_factory):
    return stored(tmp_path_factory.mktemp("arrows"), arrow, ("left", "right"), 24)


def test_features_are_not_cropped_where_the_class_shows_only_at_an_edge(fit, edges, tmp_path):
    backbone = replace(BACKBONES["resnet18"], feature_margin=BACKBONES["resnet50"].feature_margin)
    options = {"strategy": "top", "image_size": 160, "epochs": 4, "batch_size": 8, "run": {"backbone": backbone}}
    options["cache"] = DiskCache(tmp_path / "shared", 10**9)
    trained = fit(edges, **options)
    before, after = trained.plans
    assert (before["feature_crop"].value, after["feature_crop"].value) == (0.8, 1)
    assert 'cropped images lose "marked"' in after["feature_crop"].reason
    assert trained.metrics.evaluation.top1 >= 0.9
    options |= {"epochs": 1, "finish": False}
    assert fit(edges, **options, augmentation="none").digest == fit(edges, **options).digest


def test_images_are_mirrored_but_not_cropped_where_the_class_shows_at_either_edge(fit, edges):
    assert fit(edges, strategy="head", cache_features=False, epochs=1, finish=False).plan.augmentation == "flip"


def test_arrows_are_not_mirrored_and_the_job_is_then_the_one_that_asked_for_that(fit, arrows, monkeypatch):
    options = {"strategy": "full", "epochs": 12, "image_size": 48, "batch_size": 16, "learning_rate": 0.003}
    trained = fit(arrows, **options)
    before, after = trained.plans
    assert (awaits_probe(before, "augmentation"), awaits_probe(after, "augmentation")) == (True, False)
    assert trained.plan.augmentation == "crop"
    assert 'mirrored images lose "left" and "right"' in after["augmentation"].reason
    assert trained.metrics.evaluation.top1 >= 0.9

    options |= {"epochs": 1, "finish": False}
    interrupted = fit(arrows, **options, run={"earlier_plan": before})
    assert interrupted.plans[-1]["augmentation"] == after["augmentation"]
    monkeypatch.delattr(trainer, "measure_augmentation")  # a settled plan and a request are not probed
    assert fit(arrows, **options, run={"earlier_plan": after}).digest == interrupted.digest
    assert fit(arrows, **options, augmentation=trained.plan.augmentation).digest == interrupted.digest


def test_a_network_without_pretrained_weights_is_probed_too(fit, arrows):
    reason = fit(arrows, model="lenet5", image_size=None, epochs=1, finish=False).plans[-1]["augmentation"].reason
    assert 'mirrored images lose "left" and "right"' in reason


def test_the_features_of_any_network_become_maps():
    maps = torch.rand(2, 5, 3, 3)
    tokens = torch.cat([torch.rand(2, 1, 5), maps.flatten(2).transpose(1, 2)], 1)
    for features in (maps, maps.permute(0, 2, 3, 1), tokens):
        np.testing.assert_array_equal(augmentation_probe._as_maps(features), maps)
    assert augmentation_probe._as_maps(torch.rand(2, 5)).shape == (2, 5, 1, 1)


@pytest.mark.parametrize("side", [1, 2, 3, 7, 14])
def test_maps_that_are_pooled_on_the_device_have_the_summaries_of_the_whole_maps(side):
    maps = torch.randn(3, 5, side, side)
    for found, expected in zip(augmentation_probe._summary(maps), summarise(maps.numpy()), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-6)
