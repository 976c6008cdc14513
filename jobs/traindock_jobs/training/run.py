"""All that a training run is given."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from traindock_core.backbones import Backbone
from traindock_core.hardware import Speed
from traindock_core.spec import Choice, TrainSpec

from ..datasets.stored import StoredDataset
from ..disk_cache import DiskCache
from .checkpoints import Checkpointer, State


@dataclass(frozen=True, kw_only=True)
class Run:
    spec: TrainSpec
    backbone: Backbone
    weights: Path | None
    weights_classes: tuple[str, ...] = ()  # of a model that is being continued
    dataset: StoredDataset
    cache: DiskCache
    output: Path
    earlier_plan: dict[str, Choice] | None = None
    earlier_state: Callable[[], State | None] = lambda: None  # a call, so that nothing holds it afterwards
    checkpointer: Checkpointer | None = None
    provenance: Mapping[str, object] = field(default_factory=dict)
    speed: Speed = field(default_factory=lambda: Speed(training_gflops=100))  # for a time budget's first guess
    began: float = field(default_factory=time.monotonic)  # which that budget counts from
