"""Choose how a plan's data reaches the device, and how its steps are run. Each attempt chooses anew for its device."""

from ..entities.hardware import DeviceInfo
from ..entities.spec import Choice
from .backbones import Backbone
from .forecast import expected_gflops, forecast
from .memory import estimate_plan_memory
from .plan import Plan
from .planner import DatasetStats, feature_bytes

_GB = 10**9
_SHARE_OF_A_CARD = 0.5  # of the memory that the steps leave free
_LARGEST_TENSOR_BYTES = {"mps": 2 * _GB, "xpu": 4 * _GB}  # their drivers limit one allocation
_MOST_HOST_BYTES = _GB  # a container's limit may be far below the machine's memory. The disk's own cache serves more
_FEWEST_STEPS_FOR_A_GRAPH = 50  # capturing and checking one costs about as much as ten steps
# Compiling is taken to cost three minutes and to save a fifth of each step. Neither has been measured.
_FEWEST_SECONDS_FOR_COMPILING = 900


def choose_device_path(
    plan: Plan,
    backbone: Backbone,
    dataset: DatasetStats,
    device: DeviceInfo,
    *,
    measured_gflops: float,
    cache_room: int,
    may_compile: bool,
) -> dict[str, Choice]:
    """Return the choices of `data_location` and `step_mode` for a plan that has all its other values."""
    gflops = expected_gflops(measured_gflops, plan.precision, backbone, device)
    step_seconds = plan.epochs * forecast(plan, backbone, dataset, device).steps.gflop / gflops
    mode = _step_mode(plan, backbone, dataset, device, step_seconds, may_compile)
    return {"data_location": _data_location(plan, backbone, dataset, device, cache_room), "step_mode": mode}


def data_bytes(plan: Plan, backbone: Backbone, dataset: DatasetStats) -> int:
    """Return the size of the training and validation splits' cached features, or else of their decoded images."""
    train, validation = dataset.splits["train"], dataset.splits.get("validation", 0)
    if plan.cache_features:
        return feature_bytes(backbone, plan.strategy, plan.image_size) * (train + validation)
    return 3 * (train * plan.stored_image_size**2 + validation * plan.image_size**2)


def _data_location(
    plan: Plan, backbone: Backbone, dataset: DatasetStats, device: DeviceInfo, cache_room: int
) -> Choice:
    if plan.augmentation == "plain" or not plan.decode_threads:
        return Choice("source", "the plain recipe decodes and augments each image anew in every epoch")
    size = data_bytes(plan, backbone, dataset)
    what = f"the {'cached features' if plan.cache_features else 'decoded images'} ({size / _GB:.2f} GB)"
    short_of_memory = plan.micro_batch_size < plan.batch_size
    if device.is_accelerator and device.memory_bytes and not short_of_memory:
        # Twice the steps' memory, as a graph keeps a copy of its own.
        free = device.memory_bytes - 2 * estimate_plan_memory(plan, backbone)
        if size <= min(_SHARE_OF_A_CARD * free, _LARGEST_TENSOR_BYTES.get(device.kind, free)):
            return Choice("device", f"{what} fit on the device beside the steps")
    if plan.cache_features:
        return Choice("disk", f"{what} are read from the disk cache")
    if size <= _MOST_HOST_BYTES and not short_of_memory:
        if device.is_accelerator:
            return Choice("host", f"{what} fit in the host's memory, and may not on the device")
        return Choice("device", f"{what} fit in memory")
    if plan.epochs == 1:
        return Choice("source", "one epoch reads each image only once")
    if size <= cache_room:
        return Choice("disk", f"{what} are too large for memory, and are read from the disk cache")
    return Choice(
        "source", f"{what} fit neither in memory nor in the cache (see TRAINDOCK_CACHE_GB), so each epoch decodes"
    )


def _step_mode(
    plan: Plan, backbone: Backbone, dataset: DatasetStats, device: DeviceInfo, step_seconds: float, may_compile: bool
) -> Choice:
    if not (device.captures_graphs and plan.fused_optimizer):
        return Choice("eager", "only CUDA replays a step as a graph, and only with a fused optimizer")
    if plan.micro_batch_size < plan.batch_size or 2 * estimate_plan_memory(plan, backbone) > (device.memory_bytes or 0):
        return Choice("eager", "a graph keeps memory of its own, which this device may not have to spare")
    if plan.epochs * (dataset.splits["train"] // plan.batch_size) < _FEWEST_STEPS_FOR_A_GRAPH:
        return Choice("eager", f"under {_FEWEST_STEPS_FOR_A_GRAPH} whole batches would not repay a graph")
    if step_seconds >= _FEWEST_SECONDS_FOR_COMPILING and may_compile:
        return Choice("compiled_graph", f"about {step_seconds / 60:.0f} minutes of steps repay torch.compile")
    return Choice("graph", "one launch replays a whole step, so the card does not wait for Python")
