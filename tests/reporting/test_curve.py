import statistics

import pytest

from traindock_core.entities.metrics import PARTS
from traindock_core.process.messages import CurveSoFar
from traindock_jobs.reporting.curve import MOST_POINTS, Curve


@pytest.mark.parametrize("steps", [1, MOST_POINTS, MOST_POINTS + 1, 20_001])
def test_each_point_is_the_mean_of_its_steps_and_there_are_never_many(steps):
    curve = Curve()
    for step in range(1, steps + 1):
        row = {"step": step, "epoch": 1, "warm_up": int(step == 1), "loss": step, "learning_rate": 0.1}
        row |= dict.fromkeys(PARTS, 9999 if step == 1 else 2)
        curve.add({name: str(value) for name, value in row.items()})
    points = curve.points()
    assert min(steps, MOST_POINTS // 2) <= len(points) <= MOST_POINTS
    assert points[-1].step == steps
    for before, point in zip([0, *(one.step for one in points)], points, strict=False):
        assert point.loss == statistics.mean(range(before + 1, point.step + 1))
        assert point.forward_ms == (None if point.step == 1 else 2)


def test_a_run_gives_its_curve_as_it_goes_and_at_its_end(fit):
    trained = fit(model="lenet5", image_size=None, epochs=2)
    assert [point.loss for point in trained.metrics.curve] == pytest.approx(
        [float(s["loss"]) for s in trained.steps], abs=1e-4
    )
    early = next(one.points for one in trained.events if isinstance(one, CurveSoFar))
    assert early == trained.metrics.curve[: len(early)] != trained.metrics.curve
