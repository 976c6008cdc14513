"""What each kind of job asks for, and the words that it may use."""

from dataclasses import dataclass

AUTO = "auto"

DEVICE_KINDS = ("cpu", "cuda", "xpu", "directml", "mps")
TRAINING_RUNTIMES = ("torch", "ipex")
RUNTIMES = (*TRAINING_RUNTIMES, "tensorflow", "mindspore")  # the others only take part in comparisons
PRESETS = ("fast", "balanced", "accurate", "plain")
PRESET_MODELS = {"accurate": "dinov2_small"}  # where a request names no model
STRATEGIES = ("head", "top", "full")
OPTIMIZERS = ("adamw", "adam", "sgd")
AUGMENTATIONS = ("none", "flip", "crop", "crop_flip", "plain")
HEADS = ("linear", "mlp")
CLASS_WEIGHTINGS = ("none", "balanced")
PRECISIONS = ("fp32", "bf16", "fp16")
EXPORT_PRECISIONS = ("fp32", "fp16", "int8")


class Spec:
    """What placement needs to know of any job. It is no dataclass, so that the codec asks `kind` which one it is."""

    kind: str
    dataset: str | None
    model: str
    device: str
    runtime: str
    precision: str

    @property
    def inputs(self) -> set[str]:
        """The ids of what must not be deleted while the job is unfinished."""
        return {id for id in (self.dataset, self.model) if id}


@dataclass(frozen=True, kw_only=True)
class TrainSpec(Spec):
    """`None` and `"auto"` leave an option to the preset."""

    kind: str = "train"
    dataset: str
    model: str = "resnet50"
    device: str = AUTO
    runtime: str = "torch"
    preset: str = "balanced"
    strategy: str = AUTO
    epochs: int | None = None
    batch_size: int | None = None
    learning_rate: float | None = None
    optimizer: str = AUTO
    image_size: int | None = None
    augmentation: str = AUTO
    head: str = AUTO
    precision: str = AUTO
    class_weighting: str = AUTO
    cache_features: bool | None = None
    skip_last_blocks: bool | None = None
    early_stopping: int | None = None
    time_budget_seconds: float | None = None
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class ComparisonSpec(TrainSpec):
    """One row of a comparison. The rows differ only in device, runtime and precision."""

    kind: str = "comparison"
    comparison: str = ""
    steps: int | None = None
    evaluation_images: int = 1000


@dataclass(frozen=True, kw_only=True)
class DeploySpec(Spec):
    """Work on a finished model. `device` chooses the worker, and `inference_device` one of OpenVINO's there."""

    model: str
    dataset: str | None = None
    device: str = AUTO
    runtime: str = "openvino"
    precision: str = AUTO
    inference_device: str = "CPU"


@dataclass(frozen=True, kw_only=True)
class OptimizeSpec(DeploySpec):
    kind: str = "optimize"
    precision: str = "int8"
    max_accuracy_drop: float = 0.01
    calibration_images: int = 300
    max_search_seconds: float = 1200


@dataclass(frozen=True, kw_only=True)
class ProfileSpec(DeploySpec):
    kind: str = "profile"
    batch_sizes: tuple[int, ...] = (1, 2, 4, 8)
    streams: tuple[int, ...] | None = None
    seconds_per_point: float = 3
    max_latency_ms: float | None = None


@dataclass(frozen=True, kw_only=True)
class ShipSpec(OptimizeSpec, ProfileSpec):
    kind: str = "ship"
    precision: str = AUTO
    precisions: tuple[str, ...] = EXPORT_PRECISIONS


@dataclass(frozen=True, kw_only=True)
class EvaluateSpec(DeploySpec):
    kind: str = "evaluate"
    split: str | None = None
    against: str | None = None

    @property
    def inputs(self) -> set[str]:
        return {id for id in (self.dataset, self.model, self.against) if id}


@dataclass(frozen=True, kw_only=True)
class ImportSpec(DeploySpec):
    """`model` is an upload's id or a backbone's name. What is None comes from the files, or has a default."""

    kind: str = "import"
    name: str | None = None
    architecture: str | None = None
    classes: tuple[str, ...] | None = None
    outputs: str | None = None
    image_size: int | None = None
    interpolation: str | None = None
    crop_mode: str | None = None
    crop_pct: float | None = None
    mean: tuple[float, ...] | None = None
    std: tuple[float, ...] | None = None
    channels: str | None = None


SPECS: dict[str, type[Spec]] = {
    spec.kind: spec
    for spec in (TrainSpec, ComparisonSpec, OptimizeSpec, ProfileSpec, ShipSpec, EvaluateSpec, ImportSpec)
}


@dataclass(frozen=True)
class Choice:
    """One line of a job's plan: what an option became, and why."""

    value: str | int | float | bool | None
    reason: str
