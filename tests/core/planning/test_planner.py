import json

import pytest

from traindock_core.entities import Job
from traindock_core.entities.spec import Choice
from traindock_core.errors import Invalid
from traindock_core.kinds import TrainSpec
from traindock_core.kinds.train import AUGMENTATIONS
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.budgets import plan_job
from traindock_core.planning.plan import BATCH_AUGMENTATIONS
from traindock_core.planning.planner import DatasetStats, awaits_probe, make_plan
from traindock_core.store import codec
from traindock_jobs.data import augmentations
from traindock_jobs.devices import cpu, open_device


def plan(images=1000, side=500, room=10**12, earlier=None, **options):
    splits = {"train": images, "validation": 10}
    manifest = DatasetStats(classes=4, splits=splits, median_side=side)
    spec = TrainSpec(dataset="ds", **options)
    return make_plan(
        spec, BACKBONES[spec.model], manifest, open_device("cpu", 1).describe(), cache_room=room, earlier=earlier
    )


@pytest.mark.parametrize(
    ("given", "option", "value"),
    [
        ({}, "strategy", "top"),
        ({"images": 20}, "strategy", "top"),
        ({"images": 999}, "image_size", 224),
        ({}, "image_size", 160),
        ({"strategy": "head"}, "image_size", 128),
        ({"strategy": "full"}, "image_size", 224),
        ({"preset": "accurate"}, "image_size", 224),
        ({"preset": "accurate", "model": "dinov2_small"}, "image_size", 308),
        ({"preset": "accurate", "model": "dinov2_small", "side": 28}, "image_size", 70),
        ({}, "skip_last_blocks", True),
        ({"strategy": "full"}, "skip_last_blocks", False),
        ({"preset": "plain"}, "skip_last_blocks", False),
        ({}, "learning_rate", 0.01),
        ({"skip_last_blocks": False}, "learning_rate", 0.003),
        ({"side": 28}, "image_size", 64),
        ({}, "epochs", 4),
        ({}, "feature_crop", 0.8),
        ({"images": 999}, "feature_crop", 0.86),
        ({"image_size": 128}, "feature_crop", 1),
        ({"augmentation": "none"}, "feature_crop", 1),
        ({"augmentation": "flip"}, "feature_crop", 1),
        ({"strategy": "head"}, "feature_crop", 1),
        ({"model": "resnet18"}, "feature_crop", 1),
        ({"room": 1, "earlier": {"feature_crop": Choice(0.8, "then")}}, "feature_crop", 1),
        ({"model": "lenet5", "images": 20}, "strategy", "full"),
        ({"model": "lenet5"}, "image_size", 32),
        ({"images": 200}, "epochs", 13),
        ({"images": 50_000}, "epochs", 2),
        ({"images": 100, "epochs": 1}, "epochs", 1),
        ({"augmentation": "flip"}, "cache_features", False),
        ({"strategy": "full", "side": 28}, "augmentation", "crop"),
        ({"earlier": {"epochs": Choice(9, "then")}}, "epochs", 9),
    ],
)
def test_the_rules(given, option, value):
    assert plan(**given)[option].value == value


@pytest.mark.parametrize(
    "given",
    [
        {"skip_last_blocks": True},
        {"strategy": "head"},
        {"augmentation": "flip"},
        {"model": "resnet18"},
        {"time_budget_seconds": 60},
        {"cache_features": False, "augmentation": "none"},
        {"earlier": {"skip_last_blocks": Choice(True, "then")}},
    ],
)
def test_a_probe_decides_on_skipping_only_where_that_is_open_and_features_are_cached(given):
    assert awaits_probe(plan())
    assert not awaits_probe(plan(**given))


@pytest.mark.parametrize(
    ("given", "probed"),
    [
        ({}, ["feature_crop"]),
        ({"time_budget_seconds": 60}, ["feature_crop"]),
        ({"strategy": "full"}, ["augmentation"]),
        ({"strategy": "full", "side": 28}, ["augmentation"]),
        ({"strategy": "head", "cache_features": False}, ["augmentation"]),
        ({"strategy": "head"}, []),
        ({"room": 1}, []),
        ({"preset": "plain"}, []),
        ({"strategy": "full", "augmentation": "crop_flip"}, []),
        ({"strategy": "full", "earlier": {"augmentation": Choice("crop_flip", "then")}}, []),
    ],
)
def test_every_crop_and_mirroring_that_a_rule_chooses_awaits_a_probe(given, probed):
    assert [name for name in ("augmentation", "feature_crop") if awaits_probe(plan(**given), name)] == probed


def test_a_job_that_began_before_features_were_cropped_goes_on_without():
    old = {name: vars(choice) for name, choice in plan(skip_last_blocks=True).items() if name != "feature_crop"}
    job = {"format": 1, "id": "job_1", "revision": 1, "status": "paused", "spec": {"dataset": "ds"}, "plan": old}
    earlier = codec.decode(Job, json.dumps(job).encode()).plan
    stats = DatasetStats(classes=4, splits={"train": 1000, "validation": 10}, median_side=500)
    request = TrainSpec(dataset="ds"), BACKBONES["resnet50"], stats, open_device("cpu", 1).describe()
    crops = [
        plan_job(*request, measured_gflops=100, cache_room=10**12, earlier=one)["feature_crop"].value
        for one in (None, earlier)
    ]
    assert crops == [0.8, 1]


@pytest.mark.parametrize(("native", "precision"), [(True, "bf16"), (False, "fp32")])
def test_bf16_is_chosen_only_where_the_cpu_has_it(monkeypatch, native, precision):
    monkeypatch.setattr(cpu, "_has_native_bf16", lambda: native)
    assert plan()["precision"].value == precision


def test_features_too_large_for_the_cache_are_not_cached_and_the_plan_says_so():
    choice = plan(room=10**6)["cache_features"]
    assert choice.value is False
    assert "TRAINDOCK_CACHE_GB" in choice.reason


@pytest.mark.parametrize(
    "options",
    [
        {"precision": "fp16"},
        {"cache_features": True, "room": 1},
        {"strategy": "head", "model": "cnn6"},
        {"skip_last_blocks": True, "model": "resnet18"},
        {"image_size": 64, "model": "lenet5"},
    ],
)
def test_a_request_that_cannot_be_met_fails_and_is_not_replaced(options):
    with pytest.raises(Invalid) as caught:
        plan(**options)
    assert caught.value.field == next(iter(options))


@pytest.mark.parametrize("skips", [True, False])
def test_a_model_that_is_continued_keeps_its_size_and_its_blocks(skips):
    stats = DatasetStats(classes=4, splits={"train": 5000, "validation": 10}, median_side=500)
    spec, backbone = (
        TrainSpec(dataset="ds", model="model_1"),
        BACKBONES["resnet50"].continued(160, skips_last_blocks=skips),
    )
    choices = make_plan(spec, backbone, stats, open_device("cpu", 1).describe(), cache_room=10**12)
    assert (choices["image_size"].value, choices["skip_last_blocks"].value) == (160, skips)


def test_every_augmentation_that_the_api_accepts_exists():
    assert set(AUGMENTATIONS) == {*augmentations.AUGMENTATIONS, *BATCH_AUGMENTATIONS}
