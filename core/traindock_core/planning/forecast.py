"""Forecast how long a plan takes, from its arithmetic, the device's measured speed, decoding and fixed costs."""

import math
from dataclasses import dataclass

from ..entities.hardware import DeviceInfo
from .backbones import Backbone
from .plan import Plan
from .planner import DatasetStats

# These times are for one core of a recent x86 CPU.
_DECODE_SECONDS_PER_PIXEL = 1.2e-8
_SECONDS_PER_IMAGE = 2e-4
_SECONDS_PER_STEP = 3e-3
_LOAD_SECONDS = (0.3, 0.02)  # fixed, and for each million parameters
_EXPORT_SECONDS = (1.7, 0.11)  # with the upload
# These are assumed for several devices, and have not been measured on cards or on a network.
_GATHERING_SECONDS = 3.0
_LAUNCH_SECONDS = (0.002, 0.018)  # for Python to queue an eager step on a card: fixed, and to train every layer
_BYTES_A_SECOND = {"between_cards": 8e9, "network": 1e9}
_IMAGES_CHECKED = 16  # on two engines
_CALIBRATION_IMAGES = 2000
THRESHOLD_IMAGES = 1000  # of the validation split, on which the threshold for unknown images is fitted


@dataclass(frozen=True)
class Cost:
    """A cost is an amount of arithmetic, plus the seconds that do not depend on the device's speed."""

    gflop: float = 0.0
    other_seconds: float = 0.0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.gflop + other.gflop, self.other_seconds + other.other_seconds)

    def __mul__(self, times: float) -> "Cost":
        return Cost(self.gflop * times, self.other_seconds * times)

    def seconds(self, gflops: float) -> float:
        """Return the time that this takes on a device that computes `gflops` GFLOP a second."""
        return self.gflop / gflops + self.other_seconds


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """A forecast holds the cost of each phase of a training job."""

    start: Cost
    features: Cost  # the frozen layers' one pass, which a later job may find in the cache
    test_features: Cost
    steps: Cost  # of one epoch
    validation: Cost
    finish: Cost

    def total(self, epochs: float, *, cached: bool = False) -> Cost:
        """Return the cost of the whole job. `cached` means that the features are already in the cache."""
        once = Cost() if cached else self.features + self.test_features
        return self.start + once + (self.steps + self.validation) * epochs + self.finish


def forecast(plan: Plan, backbone: Backbone, dataset: DatasetStats, device: DeviceInfo) -> Forecast:
    """Estimate the cost of each phase of a plan on this dataset and device."""
    structure = backbone.structure
    skipped = backbone.skippable.gflop if backbone.skippable and plan.skip_last_blocks else 0
    whole = (structure.gflop - skipped) * (plan.image_size / backbone.image_size) ** 2
    last_stage = (structure.last_stage_share * structure.gflop - skipped) / (structure.gflop - skipped)
    share = {"head": 0.0, "top": last_stage, "full": 1.0}[plan.strategy]
    # A large JPEG is decoded at reduced size.
    decoding = _SECONDS_PER_IMAGE + _DECODE_SECONDS_PER_PIXEL * min(dataset.median_side, 4 * plan.image_size) ** 2
    decode = Cost(0, decoding / max(1, plan.decode_threads))
    decoded_once = plan.data_location != "source" and not plan.cache_features
    frozen = Cost((1 - share) * whole) + decode * (not decoded_once)
    forward = Cost(share * whole + 2e-9 * structure.features * dataset.classes)
    once, each_time = (frozen, Cost()) if plan.cache_features else (Cost(), frozen)
    train, validation, test = (dataset.splits.get(name, 0) for name in ("train", "validation", "test"))
    millions = structure.parameters / 1e6
    check = Cost() if device.is_accelerator else Cost(whole * _IMAGES_CHECKED)
    for_unknown = min(train, reference_count(dataset.classes)) + min(validation, THRESHOLD_IMAGES)
    return Forecast(
        start=Cost(0, _LOAD_SECONDS[0] + _LOAD_SECONDS[1] * millions)
        + decode * decoded_once * (train + validation + test),
        features=once * (train + validation),
        test_features=once * test,
        steps=(each_time + forward * 3 * plan.feature_crop**2) * (train * (plan.step_image_size / plan.image_size) ** 2)
        + Cost(0, _SECONDS_PER_STEP) * math.ceil(train / plan.batch_size),
        validation=(each_time + forward) * validation,
        finish=(each_time + forward) * ((test or validation) + min(validation, _CALIBRATION_IMAGES) + for_unknown)
        + check
        + Cost(0, _EXPORT_SECONDS[0] + _EXPORT_SECONDS[1] * millions),
    )


def seconds_together(
    costs: Forecast,
    plan: Plan,
    backbone: Backbone,
    dataset: DatasetStats,
    device: DeviceInfo,
    gflops: float,
    *,
    on_one_host: bool,
) -> float:
    """Return the time of a plan's epochs on its several devices. The rest of the job takes as long as on one."""
    count, structure = plan.device_count, backbone.structure
    steps = math.ceil(dataset.splits["train"] / plan.batch_size)
    # A last stage has a small share of the layers, and most of the parameters.
    layers, parameters = {"head": (0, 0), "top": (0.2, 0.6), "full": (1, 1)}[plan.strategy]
    gradient_bytes = 4 * (parameters * structure.parameters + structure.features * dataset.classes)
    link = "between_cards" if device.is_accelerator and on_one_host else "network"
    exchanging = 2 * (count - 1) / count * gradient_bytes / _BYTES_A_SECOND[link]  # around a ring
    launching = _LAUNCH_SECONDS[0] + _LAUNCH_SECONDS[1] * layers if device.is_accelerator else 0
    computing = (costs.steps.seconds(gflops) / steps - _SECONDS_PER_STEP) / count + _SECONDS_PER_STEP
    epoch = steps * (max(computing, launching) + exchanging) + costs.validation.seconds(gflops) / count
    return _GATHERING_SECONDS + plan.epochs * epoch


def reference_count(classes: int) -> int:
    """Return the most training images whose features a model keeps. Every prediction is compared with them all."""
    return min(max(512, 8 * classes), 4096)


def expected_gflops(measured: float, precision: str, backbone: Backbone, device: DeviceInfo) -> float:
    """Return the GFLOP/s to expect for this precision and backbone.

    `measured` comes from a worker's self-test, which ran another network in the device's best precision.
    """
    if precision == device.best_precision.value:
        share = 1.0
    elif precision == "fp32":
        share = 0.35
    else:
        share = 1.0 if device.is_accelerator else 0.05  # a CPU emulates it
    return max(measured, 1.0) * share * backbone.efficiency
