"""Plan a job that learns from good parts alone: its network, and how it cuts a photo into tiles."""

import math
from dataclasses import dataclass, fields, replace

from ..entities.spec import Choice
from ..errors import Invalid
from ..kinds import TrainSpec
from ..options import AUTO
from ..tasks import TaskTraits
from .backbones import BACKBONES, Backbone
from .detection import require_detector_options

DEFAULT_BACKBONE = "dinov2_small"  # ResNets are faster, but scored far worse on tiles
FALSE_ALARM_RATE = 0.05
MOST_TILES = 64
BANK_ROWS = 8000  # of each level

_IMAGE_SIZE, _FAST_IMAGE_SIZE = 308, 224
_MOST_SHRINKING = 2.25  # which leaves a fault of 32 px as large as one patch of the default network
_MOST_ENLARGING = 2
_AUTO_TILES_A_SIDE = 3.5
_OVERLAP = 28  # of the network's pixels, at least
_OF_GRADIENT_STEPS = """strategy epochs batch_size learning_rate optimizer weight_decay label_smoothing augmentation
head class_weighting cache_features skip_last_blocks early_stopping time_budget_seconds"""


@dataclass(frozen=True)
class Axis:
    """How tiles lie along one side of the network's input, in that input's pixels."""

    tile: int
    count: int = 1
    overlap: int = 0

    @property
    def length(self) -> int:
        """Return the whole side."""
        return self.count * (self.tile - self.overlap) + self.overlap

    @property
    def starts(self) -> range:
        """Return where each tile begins."""
        return range(0, self.length - self.tile + 1, self.tile - self.overlap)


@dataclass(frozen=True)
class Tiling:
    """Every photo is resized to one canvas, which has the shape of the usual good photo, and is cut into tiles."""

    down: Axis
    across: Axis

    @property
    def tiles(self) -> int:
        """Return how many there are."""
        return self.down.count * self.across.count

    def gflop(self, backbone: Backbone) -> float:
        """Return the cost of one photo. The network's last layers do not run, which about pays for the search."""
        return backbone.structure.gflop * self.tiles * self.down.tile * self.across.tile / backbone.image_size**2


def spec_for_task(task: TaskTraits, spec: TrainSpec) -> TrainSpec:
    """Return a job's options with the task's own defaults. Raise `Invalid` for one that the task cannot honour."""
    if task.has_boxes and spec.preset == "accurate" and spec.try_candidates:  # which the preset has set
        spec = replace(spec, model=TrainSpec.model, try_candidates=None)
    _require_options_for(task, spec)
    if task.has_boxes:
        require_detector_options(spec)
    return replace(spec, model=DEFAULT_BACKBONE) if task.verdicts and spec.chooses_model else spec


def _require_options_for(task: TaskTraits, spec: TrainSpec) -> None:
    line = next((name for name in ("normal_class", "false_alarm_rate", "miss_cost") if getattr(spec, name)), None)
    is_pretrained = spec.model not in BACKBONES or BACKBONES[spec.model].weights
    obstacles = (
        ("miss_cost", spec.miss_cost and spec.false_alarm_rate, "Give either it or false_alarm_rate, and not both"),
        (line, line and task.multi_label, "An image with several labels is not either good or faulty"),
        (
            "tile_size",
            spec.tile_size and not (task.verdicts or task.has_boxes),
            "Only the tasks anomaly and detection cut photos into tiles. Read the dataset again with one of them",
        ),
        (
            "model",
            task.verdicts and (spec.model.startswith("model_") or not is_pretrained),
            f"The task {task.name} needs a pretrained backbone, such as {DEFAULT_BACKBONE}",
        ),
        ("model", task.has_boxes and not is_pretrained, "A detector needs a pretrained backbone, such as resnet50"),
        ("teacher", task.verdicts and spec.teacher, f"The task {task.name} takes no gradient step, and so no teacher"),
        ("preset", task.verdicts and spec.preset == "small", f"The task {task.name} has no small model for phones"),
        ("device_count", task.verdicts and spec.device_count > 1, f"The task {task.name} runs on one device"),
        ("precision", task.verdicts and spec.precision not in (AUTO, "fp32"), "Its line holds only in fp32, as served"),
    )
    for field, applies, words in obstacles:
        if applies:
            raise Invalid("invalid_request", f"{field}: {words}.", field=field)


def require_gradient_steps(task: TaskTraits, what: str, *, takes_boxes: bool = False) -> None:
    """Raise `Invalid` for work that means nothing for a task with no training step or, by default, with boxes."""
    if task.verdicts or (task.has_boxes and not takes_boxes):
        message = f"dataset: Its task is {task.name}, which {what} does not cover. Make a training job."
        raise Invalid("unsupported_task", message, field="dataset")


def unused_options(spec: TrainSpec) -> list[str]:
    """Return the options that were set, and bear only on gradient steps."""
    return [
        one.name
        for one in fields(TrainSpec)
        if one.name in _OF_GRADIENT_STEPS.split() and getattr(spec, one.name) != one.default
    ]


def plan_inspection(spec: TrainSpec, backbone: Backbone, width: int, height: int) -> tuple[Tiling, dict[str, Choice]]:
    """Return the tiling for photos of this usual size, and the plan that a job shows."""
    size = spec.image_size or (_FAST_IMAGE_SIZE if spec.preset == "fast" else _IMAGE_SIZE)
    whole = math.sqrt(width * height) / size  # the shrinking at which a photo is one tile
    if spec.tile_size is None:
        shrinking = min(whole, max(_MOST_SHRINKING, whole / _AUTO_TILES_A_SIDE))
    else:
        shrinking = min(whole, spec.tile_size / size or whole)
    is_whole, unit = shrinking == whole, backbone.usual_size_step
    shrinking = shrinking if spec.image_size else max(shrinking, 1 / _MOST_ENLARGING)
    lengths = (max(2, round(side / shrinking / unit)) for side in (height, width))
    tiling = Tiling(*(Axis(one * unit) if is_whole else _tiled(one, round(size / unit), unit) for one in lengths))
    if tiling.tiles > MOST_TILES:
        message = f"It cuts a photo of {width}×{height} px into {tiling.tiles:,} tiles, and there may be {MOST_TILES}."
        raise Invalid(
            "invalid_request", f"tile_size: {message} Give a larger one, or crop the photos.", field="tile_size"
        )
    canvas = f"{tiling.across.length}×{tiling.down.length}"
    seen = f"a photo of {width}×{height} px is seen at {canvas}, so a patch covers {math.ceil(14 * shrinking)} px of it"
    return tiling, {
        "model": Choice(backbone.name, "the default for this task" if spec.chooses_model else "requested"),
        "image_size": Choice(size, "requested" if spec.image_size else "a tile has about the area of such a square"),
        "tile_size": Choice(round(size * shrinking) if tiling.tiles > 1 else 0, seen),
        "tiles": Choice(tiling.tiles, f"{tiling.across.count} across and {tiling.down.count} down"),
        "bank_patches": Choice(BANK_ROWS, "at most, of each of two layers"),
        "precision": Choice("fp32", "the line must hold as the model is served"),
    }


def _tiled(length: int, most: int, unit: int) -> Axis:
    """Cover a side with the fewest tiles of up to `most`. Both are in units, as is all that follows."""
    overlap = 2 * math.ceil(_OVERLAP / unit / 2) if unit < _OVERLAP else 1
    if length <= most or most <= 2 * overlap:
        return Axis(length * unit)
    count = math.ceil((length - overlap) / (most - overlap))
    return Axis((math.ceil((length - overlap) / count) + overlap) * unit, count, overlap * unit)
