"""Plan a detector's job from the sizes of its boxes: the size of its input, its scales, its tiles and its steps."""

import math
from dataclasses import dataclass, replace

from ..entities.boxes import BoxSizes
from ..entities.hardware import DeviceInfo
from ..entities.spec import Choice
from ..errors import Invalid
from ..kinds import TrainSpec
from ..options import AUTO
from ..preprocessing import PixelRange, Preprocessing
from .backbones import Backbone
from .forecast import Cost, Forecast, expected_gflops
from .plan import Plan
from .planner import DatasetStats, Planner, validate_options

DILATIONS = (1, 2, 4, 8, 1)  # of the head's blocks, which together see 33 cells across
SCALE_STEP = 4
LONGEST_BOX = 320  # in the network's pixels, that a scale answers for if there is a next one
UNTIL_MEASURED = "unless the training boxes show otherwise"
MOST_VIEWS = 7  # of a photo that has no tiles, with the usual effort
MOST_ZOOM = 0.35  # the logarithm of a view's zoom, either way

# These sides are of a square with the same area, in the network's pixels.
_SMALLEST_SIDE, _SMALLEST_TILE, _TILE_SIDE, _LARGEST_SIDE = 224, 256, 384, 2048
_BOXES_A_TILE, _TILES_WORTH_CUTTING = 3, 1.35  # along a side. Small tiles give more steps in the same time
_LARGEST_FOR_A_TRANSFORMER = 672  # whose attention grows with the square of the area
_WANTED_BOX, _LEAST_BOX, _SMALLEST_FOR_COARSE_GRID = 34, 27, 24  # the size of the small boxes
_MOST_ENLARGING = 2

# The work that the preset balanced allows on a CPU. It is not fitted to a machine, so each gives the same model.
_FEATURE_GFLOP, _HEAD_GFLOP = 10_000, 6000
_EFFORT = {"fast": 0.35, "accurate": 3}
_EFFORT_OF_AN_ACCELERATOR = 3
_FEWEST_EPOCHS, _MOST_EPOCHS, _FEWEST_STEPS = 6, 50, 300
_BATCH_SIZE, _HEAD_RATE, _BODY_RATE, _TOTAL_DECAY = 8, 4e-3, 1e-4, 3.6
_SGD_FACTOR = 10
_EPOCHS_FROM_PIXELS = 20
_MANY_CLASSES = 12
_MOST_VALIDATIONS = 100
_SHORTEST_BUDGET_TO_PROBE = 90
_RESERVED_SECONDS, _SHARE_FOR_FEATURES = 12, 0.4  # of a time budget: for loading and the first steps, and of the rest
_MOST_TABLES = 64  # of cached views, each of which holds files open
_HEAD_EFFICIENCY = 0.6  # its FLOP/s, against a backbone's


@dataclass(frozen=True, kw_only=True)
class DetectionPlan(Plan):
    """Every photo is resized to one canvas. The model sees that whole, and a step sees it or a tile of it."""

    canvas: str  # WIDTHxHEIGHT, as is the next
    tile: str
    tile_size: int
    scales: int
    stride: int
    views: int
    tiles_an_epoch: int
    zoom: float
    head_width: int
    first_box: int
    nms_overlap: float
    most_boxes: int
    label_smoothing: float = 0
    class_weighting: str = "none"
    centre_features: bool = False

    @property
    def canvas_shape(self) -> tuple[int, int]:
        """Return the height and the width of the model's input."""
        return _shape(self.canvas)

    @property
    def tile_shape(self) -> tuple[int, int]:
        """Return the height and the width of a step's input."""
        return _shape(self.tile)

    @property
    def has_tiles(self) -> bool:
        """Return whether a step sees only a part of a photo."""
        return self.tile != self.canvas

    @property
    def scale_shapes(self) -> list[tuple[int, int]]:
        """Return the canvas's shape, and those of the smaller copies in which large objects are found."""
        height, width = self.canvas_shape
        reductions = (SCALE_STEP**scale for scale in range(1, self.scales))
        return [(height, width), *((_round(height / one, 32), _round(width / one, 32)) for one in reductions)]

    @property
    def kept_channels(self) -> tuple[int, int, int]:
        """Return how many principal components are kept of each level of the backbone."""
        return 3 * self.head_width // 4, 5 * self.head_width // 2, 2 * self.head_width

    @property
    def cached_bytes_a_pixel(self) -> float:
        """Return the size of the cached features, which are kept in 16 bits."""
        return sum(2 * kept / stride**2 for kept, stride in zip(self.kept_channels, (8, 16, 32), strict=True))

    def preprocessing(self, backbone: Backbone, pixel_range: PixelRange | None) -> Preprocessing:
        """Return how the model's input is made."""
        height, width = self.canvas_shape
        return replace(backbone.preprocessing(self, pixel_range), image_size=height, width=width)


def require_detector_options(spec: TrainSpec) -> None:
    """Raise `Invalid` if a job has an option that a detector cannot honour."""
    obstacles = (
        ("preset", spec.preset in ("small", "plain"), "A detector has the presets fast, balanced and accurate"),
        ("teacher", spec.teacher, "A detector learns from boxes alone"),
        ("try_candidates", spec.try_candidates, "A detector has one plan. A sweep can try several"),
        ("head", spec.head != AUTO, "A detector has a head of its own"),
        ("label_smoothing", spec.label_smoothing, "A detector's loss has none"),
        ("class_weighting", spec.class_weighting == "balanced", "A detector counts every object alike"),
        ("augmentation", spec.augmentation == "plain", "A detector takes none, flip, crop or crop_flip"),
        ("cache_features", spec.cache_features and spec.strategy not in (AUTO, "head"), "It needs the strategy head"),
    )
    for field, applies, words in obstacles:
        if applies:
            raise Invalid("invalid_request", f"{field}: {words}.", field=field)


def plan_detection(
    spec: TrainSpec,
    backbone: Backbone,
    dataset: DatasetStats,
    device: DeviceInfo,
    *,
    measured_gflops: float,
    cache_room: int,
    earlier: dict[str, Choice] | None = None,
) -> dict[str, Choice]:
    """Return the value and the reason for every setting. `earlier` is the plan of an earlier attempt."""
    if not (sizes := dataset.box_sizes):
        raise Invalid("too_few_images", "The training split has no box to learn from. Draw some.", field="dataset")
    validate_options(spec, backbone)
    planner = Planner(spec, earlier or {})
    choose, images = planner.choose, dataset.splits["train"]
    effort = _EFFORT.get(spec.preset, 1) * (_EFFORT_OF_AN_ACCELERATOR if device.is_accelerator else 1)
    seconds = max(0, (spec.time_budget_seconds or math.inf) - _RESERVED_SECONDS)
    _choose_for_device(planner, backbone, device)
    rate = expected_gflops(measured_gflops, str(planner.choices["precision"].value), backbone, device)
    affordable = _SHARE_FOR_FEATURES * seconds * rate  # in GFLOP

    strategy = choose("strategy", "head", "a head on frozen features is quick, and hard to overfit")
    skips = choose(
        "skip_last_blocks", bool(backbone.skippable), "blocks that serve only ImageNet's classes are left out"
    )
    per_pixel = _gflop_a_pixel(backbone, skips=skips)
    allowed = min(_FEATURE_GFLOP * effort, affordable) / per_pixel  # pixels
    side, reason = _side(sizes, allowed / sum(dataset.splits.values()), is_hurried=affordable < _FEATURE_GFLOP * effort)
    canvas, tile = _choose_geometry(planner, spec, backbone, sizes, Choice(side, reason))
    small = sizes.small * math.sqrt(math.prod(canvas))
    is_fine = small < _SMALLEST_FOR_COARSE_GRID
    stride = choose(
        "stride",
        8 if is_fine else 16,
        f"small boxes are {'under' if is_fine else 'at least'} {_SMALLEST_FOR_COARSE_GRID} px",
    )
    choose("head_width", 64 if dataset.classes <= _MANY_CLASSES else 128, "enough for this many classes")
    choose("first_box", math.ceil(sizes.median * small / sizes.small), "the side of a new head's boxes, in pixels")
    choose("most_boxes", max(1000, 2 * sizes.most), "of one photo")
    choose("nms_overlap", 0.4, f"a box that overlaps a likelier one of its class by more is dropped, {UNTIL_MEASURED}")
    changes = choose("augmentation", *_augmentation(spec))
    choose("zoom", MOST_ZOOM, f"about as far as objects differ in size, {UNTIL_MEASURED}")

    area, tiles = math.prod(tile), math.prod(canvas) / math.prod(tile)
    most = math.ceil(tiles * (MOST_VIEWS * max(1, effort) if "crop" in changes else 1 + ("flip" in changes)))
    views = choose(
        "views", max(1, min(most, _MOST_TABLES, int(0.25 + allowed / (images * area)))), "of each photo, as time allows"
    )
    batch_size = choose("batch_size", _BATCH_SIZE * spec.device_count, f"{_BATCH_SIZE} for each device")
    choose("micro_batch_size", batch_size, "each batch is done whole, unless memory runs out")
    if spec.device_count > 1:
        choose("device_count", spec.device_count, "as requested")
    steps = math.ceil(images / batch_size)
    passes = _HEAD_GFLOP * effort / (3 * images * area * _head_gflop_a_pixel(64, stride))
    passes = max(
        _FEWEST_EPOCHS, min(passes, _MOST_EPOCHS * tiles * max(1, effort)), _FEWEST_STEPS * min(1, effort) / steps
    )
    passes = passes if strategy == "head" else max(_EPOCHS_FROM_PIXELS * effort, _FEWEST_STEPS / steps)
    each = math.ceil(passes / _MOST_VALIDATIONS) if tiles > 1 else 1
    each = choose(
        "tiles_an_epoch", each, "of each photo, so that validating whole photos does not take most of the time"
    )
    steps = math.ceil(each * images / batch_size)
    epochs = choose("epochs", math.ceil(passes / each), "each shows every photo")
    _choose_optimizer(planner, backbone, strategy, batch_size, epochs * steps)

    planner.choices["cache_features"] = Choice(False, "layers of the backbone train")
    if strategy == "head":
        held_out = (sum(dataset.splits.values()) - images) * math.prod(canvas)
        needed = DetectionPlan.of(planner.choices).cached_bytes_a_pixel * (images * views * area + held_out)
        planner.choices["cache_features"] = _caching(spec, needed, cache_room, (earlier or {}).get("cache_features"))
    if spec.time_budget_seconds and not (spec.epochs or earlier):
        costs = forecast_detection(DetectionPlan.of(planner.choices), backbone, dataset, device)
        fit = (spec.time_budget_seconds - costs.total(0).seconds(rate)) / (costs.steps + costs.validation).seconds(rate)
        choose("epochs", max(1, math.ceil(fit)), "about as many as fit in the time; refitted at each step")
        _choose_optimizer(planner, backbone, strategy, batch_size, max(1, math.ceil(fit)) * steps)
    return planner.choices


def forecast_detection(plan: DetectionPlan, backbone: Backbone, dataset: DatasetStats, device: DeviceInfo) -> Forecast:
    """Estimate the cost of each phase of a detector's job."""
    train, validation, test = (dataset.splits.get(name, 0) for name in ("train", "validation", "test"))
    body, head = (
        _gflop_a_pixel(backbone, skips=plan.skip_last_blocks),
        _head_gflop_a_pixel(plan.head_width, plan.stride),
    )
    tile, canvas = math.prod(plan.tile_shape), sum(map(math.prod, plan.scale_shapes))
    once, each_time = (body, 0.0) if plan.cache_features else (0.0, body)
    backward = {"head": 0, "top": 2 * backbone.structure.last_stage_share, "full": 2}[plan.strategy] * body
    looking = Cost(canvas * (each_time + head / _HEAD_EFFICIENCY), 0.002)
    return Forecast(
        start=Cost(body * min(24 * tile, train * tile), 1.5),
        features=Cost(once * (train * plan.views * tile + validation * canvas)),
        test_features=Cost(once * test * canvas),
        steps=Cost(train * tile * (each_time + backward + 3 * head / _HEAD_EFFICIENCY), 0.001 * train)
        * plan.tiles_an_epoch,
        validation=looking * validation,
        finish=looking * (2 * validation + test) + Cost(body * 4 * canvas * (not device.is_accelerator), 2),
    )


def _augmentation(spec: TrainSpec) -> tuple[str, str]:
    if (spec.time_budget_seconds or math.inf) < _SHORTEST_BUDGET_TO_PROBE:
        return "crop", "there is no time to probe whether mirroring keeps the classes"
    return "crop_flip", f"views are zoomed and mirrored, {UNTIL_MEASURED}"


def _side(sizes: BoxSizes, allowed_pixels: float, *, is_hurried: bool) -> tuple[int, str]:
    """Return the canvas's side at which the small boxes are large enough, with fewer pixels for a large dataset."""
    own = math.sqrt(sizes.width * sizes.height)
    side = min(_WANTED_BOX / sizes.small, max(_LEAST_BOX / sizes.small * (not is_hurried), math.sqrt(allowed_pixels)))
    side = min(max(side, _SMALLEST_SIDE / (1 + is_hurried)), _MOST_ENLARGING * own, _LARGEST_SIDE)
    return round(side), f"small boxes of {sizes.small * own:.0f} px are then seen at about {sizes.small * side:.0f} px"


def _choose_geometry(
    planner: Planner, spec: TrainSpec, backbone: Backbone, sizes: BoxSizes, wanted: Choice
) -> tuple[tuple[int, int], tuple[int, int]]:
    """Choose the canvas, the tiles and the scales, and return the shapes of the first two.

    `image_size` is the side of what a step sees. With a `tile_size`, that shows so many of the photo's pixels.
    """
    own, unit, side = math.sqrt(sizes.width * sizes.height), 2 * (backbone.size_step or 16), int(str(wanted.value))
    is_whole = spec.tile_size == 0 or bool(backbone.size_step) or backbone.fixed_size
    if spec.tile_size and is_whole:
        raise Invalid("invalid_request", f"tile_size: {backbone.name} takes no tiles. Use resnet50.", field="tile_size")
    if spec.tile_size:
        side = round((spec.image_size or _TILE_SIDE) * max(1, own / spec.tile_size))
        if side > _LARGEST_SIDE:
            least = math.ceil((spec.image_size or _TILE_SIDE) * own / _LARGEST_SIDE)
            message = f"tile_size: Photos of {sizes.width}×{sizes.height} px need {least:,} or more."
            raise Invalid("invalid_request", message, field="tile_size")
    elif spec.image_size:
        side = spec.image_size
    elif backbone.size_step or backbone.fixed_size:
        side = backbone.image_size if backbone.fixed_size else min(side, _LARGEST_FOR_A_TRANSFORMER)
    tile_side = _round(min(max(_BOXES_A_TILE * sizes.large * side, _SMALLEST_TILE), _TILE_SIDE), unit)
    has_tiles = spec.tile_size or (side > _TILES_WORTH_CUTTING * tile_side and not (is_whole or spec.image_size))
    seen = (_TILE_SIDE if spec.tile_size else tile_side, "of a tile") if has_tiles else (side, wanted.reason)
    shown = planner.choose("image_size", *seen)
    usual = (own, own) if backbone.fixed_size else (sizes.height, sizes.width)
    height, width = (_round(length * side / own, unit) for length in usual)
    canvas = _shape(
        planner.choose("canvas", f"{width}x{height}", "requested" if side != wanted.value else wanted.reason)
    )
    height, width = (min(length, _round(shown, unit)) for length in canvas) if has_tiles else canvas
    tile = _shape(planner.choose("tile", f"{width}x{height}", "what a step sees of the canvas"))
    in_photo = round(shown * own / side) if tile != canvas else 0
    planner.choose("tile_size", in_photo, "in the photo's pixels" if in_photo else "a step sees the whole photo")
    largest = sizes.large * math.sqrt(math.prod(canvas))
    scales = 1 + max(0, math.ceil(math.log(largest / LONGEST_BOX, SCALE_STEP))) if in_photo else 1
    planner.choose("scales", scales, f"for large boxes of {largest:.0f} px")
    return canvas, tile


def _choose_optimizer(planner: Planner, backbone: Backbone, strategy: str, batch_size: int, steps: int) -> None:
    optimizer = planner.choose("optimizer", "adamw", "the least sensitive to its learning rate")
    usual = _HEAD_RATE if strategy == "head" else _BODY_RATE * math.sqrt(backbone.rate_factor)
    scaled = usual * math.sqrt(batch_size / _BATCH_SIZE) * (_SGD_FACTOR if optimizer == "sgd" else 1)
    rate = planner.choose("learning_rate", float(f"{scaled:.2g}"), "scaled by the square root of the batch size")
    factor = planner.choose("head_rate_factor", round(_HEAD_RATE / usual, 1), "the new head has the furthest to go")
    decay = float(f"{min(1, _TOTAL_DECAY / (rate * factor * steps)):.2g}") if optimizer == "adamw" else 1e-4
    planner.choose("weight_decay", decay, "a head whose weights stay small generalizes better")
    planner.choose("schedule", "one_cycle", "the rate rises for a quarter of the steps, then falls as a cosine")


def _choose_for_device(planner: Planner, backbone: Backbone, device: DeviceInfo) -> None:
    """Choose what depends on the device, and what no detector varies."""
    planner.choose_for(device)
    planner.choose("convert_to_srgb", not backbone.ignores_colour_profiles, "as the backbone's other models do")
    planner.choose("head", "dense", "each cell of a grid gives a box")
    planner.choose("batch_norm", "trainable_only", "only the head's statistics change")


def _caching(spec: TrainSpec, needed: float, room: int, earlier: Choice | None) -> Choice:
    if needed > room:
        cause = f"the features need {needed / 1e9:.2f} GB, and the cache has room for {room / 1e9:.2f}"
        if spec.cache_features:
            raise Invalid("cannot_cache", f"cache_features is true, but {cause}.", field="cache_features")
        return Choice(False, f"{cause} (see TRAINDOCK_CACHE_GB), so the backbone runs in every epoch")
    if spec.cache_features is not None:
        return Choice(spec.cache_features, "as requested")
    return earlier or Choice(True, "the backbone sees each view once")


def _gflop_a_pixel(backbone: Backbone, *, skips: bool) -> float:
    skipped = backbone.skippable.gflop if backbone.skippable and skips else 0
    return (backbone.structure.gflop - skipped) / backbone.image_size**2


def _head_gflop_a_pixel(width: int, stride: int) -> float:
    """Count the 3×3 convolutions at the middle level. One at the finest costs as much as four."""
    convolutions = len(DILATIONS) + 1 + (4 if stride == 8 else 0)
    return 2e-9 * convolutions * 9 * width**2 / 16**2


def _round(length: float, unit: int) -> int:
    return max(2, round(length / unit)) * unit


def _shape(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(height), int(width)
