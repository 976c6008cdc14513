"""What a training job asks for, and the words that it may use."""

from dataclasses import dataclass

AUTO = "auto"

DEVICE_KINDS = ("cpu", "cuda", "xpu", "directml", "mps")
PRESETS = ("balanced", "plain")
STRATEGIES = ("head", "top", "full")
OPTIMIZERS = ("adamw", "adam", "sgd")
AUGMENTATIONS = ("none", "flip", "crop", "crop_flip", "plain")
HEADS = ("linear", "mlp")
CLASS_WEIGHTINGS = ("none", "balanced")
PRECISIONS = ("fp32", "bf16", "fp16")


@dataclass(frozen=True, kw_only=True)
class TrainSpec:
    """`None` and `"auto"` leave an option to the preset."""

    dataset: str
    model: str = "resnet50"
    device: str = AUTO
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
    early_stopping: int | None = None
    seed: int = 0


@dataclass(frozen=True)
class Choice:
    """One line of a job's plan: what an option became, and why."""

    value: str | int | float | bool | None
    reason: str
