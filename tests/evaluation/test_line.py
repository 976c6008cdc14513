"""Where the line between good parts and the rest is drawn, and what it then gives on new parts."""

import numpy as np
import pytest

from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import describe_backbone
from traindock_core.planning.inspection import plan_inspection
from traindock_jobs.evaluation.line import Judged, Outputs, added_false_alarms, line_cautions, verdict_on_costs


def drawn(good, faulty=(), **goal):
    scores = np.r_[good, faulty].astype(np.float32)
    outputs = Outputs(np.c_[scores, 0 * scores], np.r_[np.ones(len(good), int), np.zeros(len(faulty), int)])
    judged = Judged(validation=outputs, test=None, normal=1, threshold=0, steepness=1)
    return judged.draw("good", **{"false_alarm_rate": None, "miss_cost": None} | goal)


@pytest.mark.parametrize(("parts", "rate"), [(40, 0.05), (200, 0.05), (200, 0.01), (30, 0.01)])
def test_new_good_parts_are_flagged_at_the_rate(parts, rate):
    random = np.random.default_rng(0)
    lines = [drawn(random.exponential(size=parts), false_alarm_rate=rate) for _ in range(400)]
    assert np.mean([np.exp(-one.threshold) for one in lines]) == pytest.approx(
        rate, rel=1 if parts * rate < 1 else 0.35
    )
    assert [one.code for one in line_cautions(lines[0])] == ["too_few_good_parts"] * (parts * rate < 1)


def test_a_stray_photo_among_few_good_ones_does_not_lift_the_line():
    usual = np.linspace(0.85, 1.15, 20)
    assert drawn(np.r_[usual, 1.5], false_alarm_rate=0.05).threshold == pytest.approx(1.15, abs=0.01)


@pytest.mark.parametrize("scatter", [0.02, 0.1, 0.2])
def test_the_false_alarms_that_rounding_adds_are_foreseen(scatter):
    random = np.random.default_rng(0)
    good, errors = random.normal(-0.28, 0.17, 20_000), random.normal(0.01, scatter, 20_000)
    outputs = Outputs(np.c_[good, 0 * good], np.ones(len(good), int))
    judged = Judged(validation=outputs, test=None, normal=1, threshold=0, steepness=1)
    true = np.mean(good + errors > 0) - np.mean(good > 0)
    assert added_false_alarms(judged, errors) == pytest.approx(true, abs=0.004)


@pytest.mark.parametrize("cost", [0.2, 1, 50])
def test_a_cost_gives_the_line_that_is_best_for_the_true_distributions(cost):
    random = np.random.default_rng(0)
    line = drawn(random.normal(0, 1, 3000), random.normal(3, 1, 300), miss_cost=cost)
    assert line.threshold == pytest.approx(1.5 - np.log(cost / 10) / 3, abs=0.3)
    assert list(line_cautions(line)) == []


def test_a_gap_between_good_and_faulty_has_the_line_inside_it():
    line = drawn(np.linspace(0, 1, 100), [5, 6, 7], miss_cost=50)
    assert (2 < line.threshold < 4, [one.code for one in line_cautions(line)]) == (True, ["too_few_faults"])


def test_a_few_misses_outweigh_more_false_alarms_only_beyond_chance():
    assert verdict_on_costs(np.r_[[50.0] * 8, [-1] * 20])[0] == "better"
    assert verdict_on_costs(np.r_[[50.0], [-1] * 20])[0] == "undecided"
    assert verdict_on_costs(np.r_[[-1.0] * 20, 0])[0] == "worse"


@pytest.mark.parametrize(
    ("size", "tile_size", "tiles"),
    [
        ((640, 480), None, 1),
        ((2000, 1500), None, 12),
        ((2000, 1500), 0, 1),
        ((4000, 200), None, 7),
        ((600, 600), 308, 9),
    ],
)
def test_a_canvas_keeps_the_photos_shape(size, tile_size, tiles):
    tiling, _ = plan_inspection(TrainSpec(dataset="", tile_size=tile_size), describe_backbone("dinov2_small"), *size)
    assert tiling.tiles == tiles
    assert tiling.across.length / tiling.down.length == pytest.approx(size[0] / size[1], rel=0.1)
