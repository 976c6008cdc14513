import pytest

from tests.records import worker
from traindock_core.errors import Invalid
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.candidates import candidate_names, candidate_spec
from traindock_core.planning.planner import DatasetStats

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


def test_options_that_no_candidate_can_meet_are_refused():
    with pytest.raises(Invalid, match="fp16"):
        names(precision="fp16")


def test_the_default_candidate_is_what_a_bare_request_gets_with_the_stated_options():
    spec = TrainSpec(dataset="ds", try_candidates=True, seed=3, **ACCURATE)
    assert candidate_spec(spec, "defaults") == TrainSpec(dataset="ds", seed=3, try_candidates=False)
