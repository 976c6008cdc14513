import pytest

from traindock_core.entities.hardware import DeviceInfo
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.budgets import plan_job
from traindock_core.planning.forecast import Cost, Forecast, forecast
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import DatasetStats
from traindock_jobs.training.schedule import BudgetedSchedule

CPU = DeviceInfo(id="cpu", kind="cpu", name="", memory_bytes=None, precisions=("fp32",), versions={}, threads=2)
CARS = DatasetStats(classes=49, splits={"train": 1400, "validation": 150, "test": 500}, median_side=512)


def planned(budget, **options):
    spec = TrainSpec(dataset="ds", time_budget_seconds=budget, **options)
    return Plan.of(plan_job(spec, BACKBONES[spec.model], CARS, CPU, measured_gflops=120, cache_room=10**12))


def test_more_time_buys_a_more_thorough_plan_and_each_fits():
    backbone, budgets = BACKBONES["resnet50"], (30, 60, 400, 5000)
    plans = [planned(budget) for budget in budgets]
    assert [plan.strategy for plan in plans] == ["head", "head", "top", "full"]
    assert plans[0].image_size < plans[1].image_size < plans[2].image_size
    for plan, budget in zip(plans, budgets, strict=True):
        assert forecast(plan, backbone, CARS, CPU).total(plan.epochs - 1).seconds(120 * backbone.efficiency) <= budget


def test_what_is_asked_for_holds_whatever_the_budget():
    plan = planned(5000, strategy="top", image_size=96, epochs=7)
    assert (plan.strategy, plan.image_size, plan.epochs) == ("top", 96, 7)
    assert planned(5000, cache_features=True).strategy == "top"
    assert (planned(10, preset="plain").image_size, planned(5000, preset="plain").strategy) == (224, "head")
    assert planned(700, epochs=1).strategy == "full" != planned(700).strategy


def test_a_budget_does_not_shrink_a_model_that_is_continued():
    spec, backbone = (
        TrainSpec(dataset="ds", model="model_1", time_budget_seconds=5),
        BACKBONES["resnet50"].continued(160),
    )
    assert plan_job(spec, backbone, CARS, CPU, measured_gflops=120, cache_room=10**12)["image_size"].value == 160


@pytest.mark.parametrize("step_seconds", [lambda step: 0.5, lambda step: 3.0, lambda step: 1.0 if step < 100 else 1.5])
def test_the_schedule_ends_on_time_and_annealed_however_wrong_the_first_guess(monkeypatch, step_seconds):
    clock = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    costs = Forecast(
        **dict.fromkeys(("start", "features", "test_features", "steps", "validation"), Cost()), finish=Cost(0, 30)
    )
    plan = planned(None)
    schedule = BudgetedSchedule(plan, 44, most_epochs=200, costs=costs, gflops=100, seconds_left=lambda: 300 - clock[0])
    rates = []
    while len(rates) < schedule.total_steps:
        rates.append(schedule.rate(len(rates)))
        clock[0] += step_seconds(len(rates))
    assert clock[0] + 30 == pytest.approx(300, abs=4)
    assert (max(rates), rates[-1] < 0.01 * plan.learning_rate) == (pytest.approx(plan.learning_rate, rel=0.01), True)


def test_a_budget_that_is_already_spent_still_gives_a_model_after_part_of_an_epoch(fit):
    trained = fit(strategy="head", image_size=32, batch_size=2, time_budget_seconds=5, run={"began": -1000})
    assert (len(trained.steps), len(trained.metrics.epochs)) == (10, 1)
