"""The arithmetic of detection: scores, thresholds, targets, views and the choice of boxes."""

import math
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from torchvision.ops import generalized_box_iou

from tests import records
from traindock_core.entities.boxes import BoxSizes
from traindock_core.entities.spec import Choice
from traindock_core.errors import Invalid
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.detection import DetectionPlan, forecast_detection, plan_detection
from traindock_core.planning.inspection import spec_for_task
from traindock_core.planning.planner import DatasetStats
from traindock_core.store.dataset_files import BOX_ROW
from traindock_core.tasks import DETECTION
from traindock_jobs.tasks.detection.loss import dense_loss
from traindock_jobs.tasks.detection.network import Decoding
from traindock_jobs.tasks.detection.objective import Boxes
from traindock_jobs.tasks.detection.targets import targets_for
from traindock_jobs.tasks.detection.thresholds import fit_calibration, threshold_curves
from traindock_jobs.tasks.detection.views import draw_half, draw_view
from traindock_jobs.training.box_probes import measure_zoom
from traindock_service.sweeps.space import default_space, settled_options

A, B, C = (0.1, 0.1, 0.3, 0.3), (0.5, 0.5, 0.7, 0.8), (0.75, 0, 1, 0.25)
CPU = records.worker().device


def truth(*boxes):
    """Each is a class, its edges, and perhaps "crowd" or "difficult"."""
    return np.array(
        [(0, label, edges, "crowd" in flags, "difficult" in flags) for label, edges, *flags in boxes], BOX_ROW
    )


def labels_of(*images):
    return np.fromiter(images, object)


def rows_of(*images):
    """Each image has boxes of a class, edges and a probability."""
    rows = np.zeros((len(images), 1 + max(map(len, images)), 6), np.float32)
    for own, boxes in zip(rows, images, strict=True):
        for row, (label, edges, chance) in zip(own, sorted(boxes, key=lambda one: -one[2]), strict=False):
            row[:] = *edges, chance, label
    return rows.reshape(len(images), -1)


def random_scene(random, most):
    def edges():
        left, top = random.uniform(0, 0.7, 2)
        return np.float32([left, top, left + random.uniform(0.05, 0.3), top + random.uniform(0.05, 0.3)])

    flags = ["", "", "", "", "crowd", "difficult"]
    boxes = [(random.integers(3), edges(), random.choice(flags)) for _ in range(random.integers(most))]
    near = [(label, box + random.normal(0, 0.012, 4)) for label, box, _ in boxes for _ in range(random.integers(3))]
    found = [*near, *((random.integers(4), edges()) for _ in range(random.integers(4 * most)))]
    return truth(*boxes), [(label, box, round(random.uniform(0.01, 1), 2)) for label, box in found]  # with ties


def by_pycocotools(labels, rows):
    """A difficult box is ignored as pycocotools ignores one outside its range of areas."""

    def sized(box):
        return [float(box[0]), float(box[1]), float(box[2]) - float(box[0]), float(box[3]) - float(box[1])]

    boxes = [(at, one) for at, own in enumerate(labels) for one in own]
    annotations = [
        {"id": id, "image_id": at, "category_id": int(one["label"]), "bbox": sized(one["box"])}
        | {"iscrowd": int(one["crowd"]), "area": 1e11 if one["difficult"] else 1}
        for id, (at, one) in enumerate(boxes, 1)
    ]
    found = [[at, *sized(one), one[4], one[5]] for at, own in enumerate(rows) for one in own.reshape(-1, 6) if one[4]]
    coco, images = COCO(), [{"id": at} for at in range(len(labels))]
    coco.dataset = {"info": {}, "images": images, "categories": [{"id": at} for at in range(4)]}
    coco.dataset["annotations"] = annotations
    with redirect_stdout(None):
        coco.createIndex()
        judge = COCOeval(coco, coco.loadRes(np.array(found, np.float64)), "bbox")
        judge.evaluate()
        judge.accumulate()
        judge.summarize()
    return judge.stats[:3], judge.eval["precision"][:, :, :, 0, -1]


@pytest.mark.parametrize(("seed", "images", "most"), [(0, 40, 8), (1, 40, 3), (2, 3, 50)])
def test_average_precision_is_that_of_pycocotools(seed, images, most):
    random = np.random.default_rng(seed)
    truths, found = zip(*(random_scene(random, most) for _ in range(images)), strict=True)
    found[0].extend((0, A, 0.02) for _ in range(120))  # more of one class than it scores
    labels, rows = labels_of(*truths), rows_of(*found)
    scored = (
        Boxes(thresholds=(0.99,) * 4).score([rows], labels).summarise("test", "abcd", lambda some: list(map(str, some)))
    )
    stats, precisions = by_pycocotools(labels, rows)
    assert 0.05 < scored.score.value < 0.9
    assert [scored.figures["ap"], scored.score.value, scored.figures["ap75"]] == pytest.approx(stats, abs=1e-9)
    assert [one.average_precision for one in scored.classes[:3]] == pytest.approx(precisions[0].mean(0)[:3], abs=1e-9)
    assert [one.ap for one in scored.classes] == pytest.approx([*precisions.mean((0, 1))[:3], None], abs=1e-9)


def test_counts_and_mistakes_follow_the_thresholds_and_pass_over_crowds():
    labels = labels_of(truth((0, A), (0, B), (1, C)), truth(), truth((0, B, "crowd"), (1, A, "difficult")))
    rows = rows_of(
        [(0, A, 0.9), (0, B, 0.4), (1, C, 0.4)], [(1, A, 0.8), (1, B, 0.7)], [(0, (0.5, 0.5, 0.6, 0.6), 0.9)]
    )
    scores = Boxes(thresholds=(0.5, 0.3)).score([rows], labels)
    scored = scores.summarise("test", ["bolt", "nut"], lambda some: [f"{at}.png" for at in some])
    assert (scores.errors().tolist(), scores.errors(np.array([True, False])).tolist()) == ([1, 2, 0], [1, 0, 0])
    assert scored.figures == pytest.approx(scored.figures | {"precision": 0.5, "recall": 2 / 3, "count_error": 1})
    assert [(one.boxes, one.count_error, one.count_bias) for one in scored.classes] == [
        (2, 1 / 3, -1 / 3),
        (1, 2 / 3, 2 / 3),
    ]
    assert [(one.name, one.label, one.predicted) for one in scored.mistakes] == [
        ("1.png", "", "2 nut"),
        ("0.png", "2 bolt; 1 nut", "1 bolt; 1 nut"),
    ]
    assert [(one.outcome, one.box) for one in scored.mistakes[1].boxes] == [("missed", B), ("found", A), ("found", C)]
    curve = next(one for one in threshold_curves(scores.matching, "ab") if (one.label, one.overlap) == ("a", 0.5))
    assert (curve.boxes, curve.true_positives[40:42], curve.false_positives[0]) == (2, [2, 1], 0)


def test_the_interval_narrows_with_more_images_and_doubts_a_perfect_score():
    def interval(images, every):
        rows = rows_of(*([(0, A if (at + 1) % every else B, 0.9)] for at in range(images)))
        return Boxes().score([rows], labels_of(*[truth((0, A))] * images)).as_score("test").interval

    (low, high), (inner_low, inner_high) = interval(20, 4), interval(500, 4)
    assert low < inner_low < 0.57 < inner_high < high
    assert interval(10, 99) == pytest.approx((0.72, 1), abs=0.01)


def test_each_class_gets_its_own_threshold_and_a_rare_one_leans_on_the_rest():
    found = [(0, A, 0.9), (0, C, 0.7), (1, B, 0.3), (1, C, 0.1)]
    labels = labels_of(*[truth((0, A), (1, B))] * 200)
    first, second, unseen = Boxes(thresholds=(0.5,) * 3).calibrated(rows_of(*[found] * 200), labels).thresholds
    assert (0.7 < first <= 0.9, 0.1 < second <= 0.3, 0.05 < unseen < 0.95) == (True, True, True)


def test_calibration_makes_a_probability_the_chance_of_being_right():
    random = np.random.default_rng(0)
    logits = random.normal(-1, 1, 3000)
    is_right = random.random(3000) < 1 / (1 + np.exp(-(2 * logits + 1)))
    rows = rows_of(
        *([(0, A if right else B, 1 / (1 + np.exp(-one)))] for one, right in zip(logits, is_right, strict=True))
    )
    matching = Boxes().score([rows], labels_of(*[truth((0, A))] * 3000)).matching
    assert fit_calibration(matching) == pytest.approx((2, 1), abs=0.2)


def test_every_box_gets_a_cell_and_the_same_weight():
    tiny = (0.999, 0.999, 1, 1)
    targets = targets_for(truth((0, (0, 0, 1, 1)), (1, (0.4, 0.4, 0.45, 0.45)), (2, tiny), (0, C, "crowd")), 8, 12)
    assert [targets[targets[:, 4] == label, 5].sum() for label in range(3)] == pytest.approx([1, 1, 1])
    grid = targets.reshape(8, 12, 7)
    assert (grid[-1, -1, :5].tolist(), grid[0, 0, 6], grid[0, -1, 6]) == (pytest.approx([*tiny, 2]), 1, 0)


def test_the_loss_of_a_box_is_its_generalized_iou_and_a_crowd_costs_nothing():
    targets = torch.tensor([[[*A, 0, 1, 0], [0, 0, 0, 0, -1, 0, 0]]])
    expected = 2 * (1 - generalized_box_iou(torch.tensor([B]), torch.tensor([A])).item())
    assert dense_loss(torch.tensor([[[*B, -30], [*C, 30]]]), targets).item() == pytest.approx(expected, abs=1e-5)
    targets[0, 1, 6] = 1
    assert dense_loss(torch.tensor([[[*B, -30], [*C, 30]]]), targets).item() == pytest.approx(expected + 30)


def planned(side=640, small=0.05, large=0.1, images=200, **options):
    sizes = BoxSizes(boxes=999, most=9, small=small, median=small, large=large, width=side, height=side * 3 // 4)
    stats = DatasetStats(classes=2, splits={"train": images, "validation": 30}, median_side=side, box_sizes=sizes)
    spec = spec_for_task(DETECTION, TrainSpec(dataset="ds", **options))
    backbone = BACKBONES[spec.model]
    plan = DetectionPlan.of(plan_detection(spec, backbone, stats, CPU, measured_gflops=90, cache_room=sys.maxsize))
    return plan, forecast_detection(plan, backbone, stats, CPU).total(plan.epochs).seconds(90 * backbone.efficiency)


def test_the_size_the_scales_and_the_tiles_follow_the_boxes():
    large, small, mixed = (planned(*one)[0] for one in ((4000, 0.5, 0.9), (640, 0.05, 0.1), (4000, 0.015, 0.6)))
    assert [(one.has_tiles, one.scales) for one in (large, small, mixed)] == [(False, 1), (True, 1), (True, 2)]
    assert (large.canvas, small.canvas_shape[1] > 480, mixed.canvas_shape[1] > 1600) == ("256x192", True, True)
    assert planned(4000, 0.01, 0.02, images=20)[0].epochs <= 100
    asked = planned(2000, tile_size=500, image_size=256)[0]
    assert (asked.tile, asked.canvas, planned(4000, 0.015, tile_size=0)[0].has_tiles) == ("256x256", "1024x768", False)


def test_a_sweep_searches_only_what_a_detector_has_and_keeps_its_canvas():
    spec, plan = TrainSpec(dataset="ds"), {name: Choice(value, "") for name, value in vars(planned()[0]).items()}
    del plan["label_smoothing"]
    assert list(default_space(spec, plan)) == ["learning_rate", "epochs", "weight_decay"]
    assert planned(**settled_options(spec, plan))[0] == planned()[0]


def test_a_short_budget_goes_to_steps():
    plan = planned(192, 0.2, 0.3, images=50, model="resnet18", time_budget_seconds=10)[0]
    assert (plan.views, plan.augmentation, plan.epochs > 10) == (1, "crop", True)


def test_a_budget_counts_on_the_precision_that_was_asked_for():
    usual, emulated = (planned(time_budget_seconds=300, precision=one)[0] for one in ("fp32", "bf16"))
    assert math.prod(emulated.canvas_shape) < math.prod(usual.canvas_shape)


@pytest.mark.parametrize("budget", [40, 100, 300])
def test_a_plan_fits_its_time_budget(budget):
    assert planned(time_budget_seconds=budget)[1] == pytest.approx(budget, rel=0.15)


@pytest.mark.parametrize(
    "options",
    [{"preset": "small"}, {"model": "lenet5"}, {"teacher": "model_1"}, {"tile_size": 20}, {"normal_class": "a"}],
    ids=lambda options: next(iter(options)),
)
def test_an_option_that_a_detector_cannot_honour_is_refused_by_name(options):
    with pytest.raises(Invalid, match=f"^{next(iter(options))}: "):
        planned(**options)


@pytest.mark.parametrize("geometry", [(640, 0.2, 0.3), (4000, 0.015, 0.8)], ids=["whole", "tiles"])
def test_a_views_boxes_lie_on_its_pixels(geometry):
    plan, photo, seen = planned(*geometry)[0], Image.new("RGB", (800, 600)), 0
    ImageDraw.Draw(photo).rectangle((160, 360, 239, 449), "white")
    boxes = truth((0, (0.2, 0.6, 0.3, 0.75)))
    for number in range(30):
        view = draw_view(plan, boxes, number, Random(number))
        found = view.pixels(photo, plan).convert("L").point(lambda grey: 255 * (grey > 190)).getbbox()
        for moved in view.boxes(boxes, plan)["box"] if found else ():
            assert moved * np.tile(plan.tile_shape[::-1], 2) == pytest.approx(found, abs=2)
            seen += 1
    assert seen > 20


@pytest.mark.parametrize(("other", "zoom"), [(A, 0.25), (B, 0)])
def test_views_are_zoomed_unless_size_tells_the_classes_apart(other, zoom):
    assert measure_zoom(SimpleNamespace(labels=labels_of(truth((0, A), (1, other))))).value == zoom


def test_half_a_view_has_its_object_in_its_own_columns():
    plan, photo = planned(640, 0.2, 0.3)[0], Image.new("RGB", (800, 600))
    ImageDraw.Draw(photo).rectangle((0, 360, 79, 449), "white")
    for number in range(10):
        view = draw_half(plan, boxes := truth((0, (0, 0.6, 0.1, 0.75))), (0.6, 1), Random(number))
        found = view.pixels(photo, plan).convert("L").point(lambda grey: 255 * (grey > 190)).getbbox()
        (moved,) = view.boxes(boxes, plan)["box"]
        assert moved * np.tile(plan.tile_shape[::-1], 2) == pytest.approx(found, abs=2)
        assert moved[::2].mean() == pytest.approx(0.8)


def test_one_object_gives_one_box_and_a_broken_output_shows():
    decoding, near = Decoding(replace(planned()[0], most_boxes=5)), (0.1, 0.1, 0.3, 0.31)
    cells = torch.tensor([[*A, 2, 1.5], [*near, 1, -9], [*B, -9, 0], [*C, -9, -9]])
    found = Boxes(thresholds=(0.4, 0.4)).boxes(decoding(cells).numpy())
    assert [(label, edges) for label, _, edges in found] == [(0, A), (1, B)]
    cells[3, 4] = torch.nan
    assert decoding(cells).isnan().all()
