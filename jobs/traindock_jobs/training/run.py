"""Describe the inputs of a training run."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from traindock_core.entities.hardware import Speed
from traindock_core.entities.spec import Choice
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import Backbone

from ..data.disk_cache import DiskCache
from ..datasets.stored import StoredDataset
from ..models.state import CheckpointState
from .checkpoints import Checkpointer


@dataclass(frozen=True, kw_only=True)
class TrainingRun:
    """Everything that `train` needs apart from a device and a monitor, including what an earlier attempt left."""

    spec: TrainSpec
    backbone: Backbone
    weights: Path | None
    weights_classes: tuple[str, ...] = ()  # of a model that is being continued
    dataset: StoredDataset
    cache: DiskCache
    output: Path
    earlier_plan: dict[str, Choice] | None = None
    earlier_state: Callable[[], CheckpointState | None] = lambda: None  # a call, so that nothing holds it afterwards
    checkpointer: Checkpointer | None = None
    provenance: Mapping[str, object] = field(default_factory=dict)
    speed: Speed = field(default_factory=lambda: Speed(training_gflops=100))  # for a time budget's first guess
    began: float = field(default_factory=time.monotonic)  # which that budget counts from
