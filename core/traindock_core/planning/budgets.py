"""Choose the most thorough plan that fits a time budget. The trainer adjusts the number of steps as it runs."""

import math

from ..entities.hardware import DeviceInfo
from ..entities.spec import Choice
from ..kinds import TrainSpec
from .backbones import Backbone
from .device_path import choose_device_path
from .forecast import expected_gflops, forecast
from .plan import Plan
from .planner import DatasetStats, make_plan
from .sizing import default_image_size, round_up_image_size

MOST_EPOCHS = 200  # more would only overfit

# A strategy, the share of the usual image size, and the fewest epochs that make it better than the next.
_LADDER = (
    ("full", 1.0, 8),
    ("top", 1.0, 3),
    ("top", 0.85, 2.5),
    ("top", 0.7, 2),
    *(("head", share, 5) for share in (1.0, 0.85, 0.7, 0.55, 0.4, 0.25)),
)


def plan_job(
    spec: TrainSpec,
    backbone: Backbone,
    dataset: DatasetStats,
    device: DeviceInfo,
    *,
    measured_gflops: float,
    cache_room: int,
    earlier: dict[str, Choice] | None = None,
) -> dict[str, Choice]:
    """Return a training job's plan, with the strategy, image size and epochs fitted to its time budget, if any.

    `earlier` is the plan of an earlier attempt, which is not fitted again.
    """
    if earlier:  # its checkpoints have learned from those pixels
        earlier = {"convert_to_srgb": Choice(False, "the job began without it")} | earlier
    if earlier and backbone.name == "mobilenetv3_large":  # and have only those layers
        earlier = {"first_trained": Choice("blocks.5", "the job began with it")} | earlier
    choices = make_plan(spec, backbone, dataset, device, cache_room=cache_room, earlier=earlier)
    if spec.time_budget_seconds and not earlier:
        choices = _fit_budget(
            choices, spec, backbone, dataset, device, measured_gflops=measured_gflops, cache_room=cache_room
        )
    # The compiler may be what ended the earlier attempt, and would then end this one too.
    choices |= choose_device_path(
        Plan.of(choices),
        backbone,
        dataset,
        device,
        measured_gflops=measured_gflops,
        cache_room=cache_room,
        may_compile=not earlier,
    )
    if spec.device_count > 1:
        choices["step_mode"] = Choice("eager", "the devices exchange gradients within each step")
    return choices


def _fit_budget(
    usual: dict[str, Choice],
    spec: TrainSpec,
    backbone: Backbone,
    dataset: DatasetStats,
    device: DeviceInfo,
    *,
    measured_gflops: float,
    cache_room: int,
) -> dict[str, Choice]:
    budget = spec.time_budget_seconds or 0
    base, reason = Plan.of(usual), f"the most that fits in {budget:g} seconds"
    # With a head by choice, or nothing pretrained, time changes nothing about which layers should train.
    free = spec.preset != "plain" and backbone.weights and base.strategy != "head" and backbone.structure.last_stage
    largest = max(base.image_size, default_image_size(backbone, dataset.median_side)[0])
    size_is_set = backbone.fixed_size or backbone.continued_size or spec.preset == "plain"
    rules_out_full = bool(spec.cache_features) or dataset.is_too_small_for_full  # it has nothing to cache
    for strategy, share, fewest in _LADDER[rules_out_full:]:
        size = Choice(round_up_image_size(backbone, max(32, int(share * largest))), reason)
        steps = {"strategy": Choice(strategy, reason)} if free else {}
        steps["image_size"] = usual["image_size"] if size_is_set else size
        choices = make_plan(spec, backbone, dataset, device, cache_room=cache_room, earlier=steps)
        plan = Plan.of(choices)
        costs, rate = (
            forecast(plan, backbone, dataset, device),
            expected_gflops(measured_gflops, plan.precision, backbone, device),
        )
        epochs = (budget - costs.total(0).seconds(rate)) / (costs.steps + costs.validation).seconds(rate)
        if epochs >= min(fewest, spec.epochs or fewest):
            break
    count = max(1, min(math.ceil(epochs), spec.epochs or MOST_EPOCHS))
    return choices | {
        "epochs": Choice(count, f"about as many as fit in {budget:g} seconds; the schedule is refitted at each step")
    }
