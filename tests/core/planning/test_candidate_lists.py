from dataclasses import replace

import pytest

from tests.records import worker
from traindock_core.errors import Invalid
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.candidates import candidate_names, candidate_spec
from traindock_core.planning.planner import DatasetStats
from traindock_core.planning.screening import probe_names, screening_seconds

STATS = DatasetStats(classes=4, splits={"train": 500, "validation": 50}, median_side=500)
ACCURATE = {"preset": "accurate", "model": "dinov2_small"}


def names(device="cpu", **options):
    spec = TrainSpec(dataset="ds", try_candidates=True, **options)
    return candidate_names(spec, BACKBONES[spec.model], STATS, worker("one", device).device)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (ACCURATE, ["defaults", "head"]),
        (ACCURATE | {"device": "cuda:0"}, ["defaults", "head", "top", "full"]),
        (ACCURATE | {"device": "cuda:0", "cache_features": True}, ["defaults", "head", "top"]),
        (ACCURATE | {"strategy": "full"}, ["defaults", "full"]),
        ({}, ["defaults", "head"]),  # its top is the defaults
        ({"model": "lenet5"}, ["defaults", "full"]),
    ],
)
def test_the_candidates_are_those_that_differ_and_can_run(options, expected):
    assert names(**options) == expected


def test_a_screened_backbones_candidates_name_it_and_one_that_cannot_use_the_options_is_not_probed():
    spec, cpu = TrainSpec(dataset="ds", try_candidates=True, preset="accurate", model="dinov2_base"), worker().device
    assert candidate_names(spec, BACKBONES["siglip2_base"], STATS, cpu) == ["defaults", "siglip2_base:head"]
    one = candidate_spec(spec, "siglip2_base:head")
    assert (one.model, one.strategy, one.preset, one.try_candidates) == ("siglip2_base", "head", "accurate", False)
    assert probe_names(spec, STATS, cpu) == ["head", "siglip2_base:head", "convnext_tiny:head"]
    assert probe_names(replace(spec, image_size=56), STATS, cpu) == ["head", "convnext_tiny:head"]
    assert (
        screening_seconds(spec, STATS, cpu, 100) > screening_seconds(replace(spec, image_size=56), STATS, cpu, 100) > 0
    )
    assert screening_seconds(replace(spec, model="resnet18"), STATS, cpu, 100) == 0


def test_options_that_no_candidate_can_meet_are_refused():
    with pytest.raises(Invalid, match="fp16"):
        names(precision="fp16")


def test_the_default_candidate_is_what_a_bare_request_gets_with_the_stated_options():
    spec = TrainSpec(dataset="ds", try_candidates=True, seed=3, **ACCURATE)
    assert candidate_spec(spec, "defaults") == TrainSpec(dataset="ds", seed=3, try_candidates=False)
