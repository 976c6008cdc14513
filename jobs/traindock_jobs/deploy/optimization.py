"""Export a model within an accuracy bound. The validation split chooses; the test split only reports."""

import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from traindock_core.entities import ENGINE_FILES, ONNX, AccuracyChange, Agreement, Optimization, Trial
from traindock_core.errors import TraindockError
from traindock_core.kinds import OptimizeSpec

from ..evaluation.agreement import accuracy_change, agreement
from ..evaluation.classes import covers_half_of_classes
from ..evaluation.samples import Samples
from ..evaluation.seen import Seen
from ..models.openvino_models import read_model, save_model
from ..models.runners import Runner, as_logits, open_tapped_runner, untapped
from ..objectives import Logits, Objective, Scores
from ..reporting.monitor import Monitor

BOUND_MISSED = "accuracy_bound_missed"
_ONE_POINT = 0.01
_FP32_AGREEMENT = 0.995


class OutOfTime(Exception):
    """The search for a recipe has used up its `max_search_seconds`."""


@dataclass(frozen=True, kw_only=True)
class SourceModel:
    """The model to optimize, with the images to calibrate it on and to check it on."""

    file: Path
    outputs: str
    objective: Objective
    size: int
    engine: str  # that gives its reference answers
    reference: Callable[[Samples], Logits]
    calibration: Samples
    validation: Samples
    test: Samples | None
    unmatched_images: int
    seen: Seen
    seen_images: int  # left out of the validation and test samples


@dataclass(frozen=True, kw_only=True)
class Exported:
    """An export that met the accuracy bound, with the trials that led to it."""

    engine: str
    precision: str
    folder: Path
    runner: Runner
    objective: Objective
    logits: Logits  # on the validation split
    scores: Scores
    validation: AccuracyChange
    trials: tuple[Trial, ...]


def export_within_bound(
    parent: SourceModel, precision: str, spec: OptimizeSpec, folder: Path, monitor: Monitor
) -> Exported:
    """Try the precision's recipes in order, and return the first export that meets the accuracy bound.

    Each export is judged as it loads from its files. Raise `BOUND_MISSED` if none meets the bound in time.
    """
    with monitor.phase("evaluating", images=len(parent.validation.split)):
        reference = parent.reference(parent.validation)
    labels, threads = parent.validation.split.labels, parent.validation.threads
    before = parent.objective.score([reference], labels)
    recalibrates = covers_half_of_classes(parent.validation.split, reference.shape[1])
    deadline = time.monotonic() + spec.max_search_seconds
    trials: list[Trial] = []

    def check_deadline() -> None:
        monitor.report()
        if time.monotonic() > deadline:
            raise OutOfTime

    ending = "No other recipe is left."
    try:
        started = time.monotonic()
        with monitor.phase("optimizing"):
            for number, (recipe, write) in enumerate(_recipes(parent, precision, spec, check_deadline)):
                place = folder / f"{precision}-{number}"  # of its own, as a model that was read keeps its file mapped
                place.mkdir()
                write(place)
                tapped = open_tapped_runner(place, spec.engine, precision, threads, device=spec.inference_device)
                runner = as_logits(untapped(tapped), parent.outputs)
                logits = parent.validation.logits(runner)
                objective = parent.objective.calibrated(logits, labels) if recalibrates else parent.objective
                change = accuracy_change(scores := objective.score([logits], labels), before, "validation")
                trials.append(
                    Trial(recipe=recipe, validation_drop=change.drop, seconds=round(time.monotonic() - started, 1))
                )
                monitor.send(trials[-1])
                if change.drop <= spec.max_accuracy_drop + 1e-9 and np.isfinite(logits).all():
                    return Exported(
                        engine=spec.engine,
                        precision=precision,
                        folder=place,
                        runner=runner,
                        objective=objective,
                        logits=logits,
                        scores=scores,
                        validation=change,
                        trials=tuple(trials),
                    )
                started = time.monotonic()
    except OutOfTime:
        ending = f"The search ran out of its max_search_seconds of {spec.max_search_seconds:g}."
    least = min((trial.validation_drop for trial in trials), default=None)
    found = (
        f"The best of {len(trials)} recipes lost {100 * least:.1f} on {len(labels):,} validation images. "
        if least is not None
        else ""
    )
    bound = f"{100 * spec.max_accuracy_drop:g} points of {parent.objective.metric_words}"
    message = f"{precision} cannot be kept within {bound}. {found}{ending}"
    raise TraindockError(BOUND_MISSED, f"{message} No model was made.")


def report(
    parent: SourceModel, exported: Exported, spec: OptimizeSpec, monitor: Monitor
) -> tuple[Optimization, Scores]:
    """Compare an export with its parent. Return the findings, and its scores on the test or else on validation."""
    logits, reference, test, scores = exported.logits, parent.reference(parent.validation), None, exported.scores
    if parent.test:
        with monitor.phase("evaluating"):
            own, theirs = parent.test.logits(exported.runner), parent.reference(parent.test)
        scores = exported.objective.score([own], labels := parent.test.split.labels)
        test = accuracy_change(scores, parent.objective.score([theirs], labels), "test")
        logits, reference = np.concatenate([logits, own]), np.concatenate([reference, theirs])
    agreed = agreement(logits, reference, parent.engine, parent.objective)
    cautions = _warnings(exported.validation, test, spec.max_accuracy_drop, parent.objective.metric_words)
    found = Optimization(
        precision=exported.precision,
        recipe=exported.trials[-1].recipe,
        max_accuracy_drop=spec.max_accuracy_drop,
        validation=exported.validation,
        test=test,
        agreement=agreed,
        size=sum((exported.folder / name).stat().st_size for name in ENGINE_FILES[exported.engine]),
        parent_size=parent.size,
        trials=exported.trials,
        warnings=(*_doubts(parent, exported, agreed), *cautions),
    )
    return found, scores


def _recipes(
    parent: SourceModel, precision: str, spec: OptimizeSpec, check_deadline: Callable[[], None]
) -> Iterator[tuple[str, Callable[[Path], object]]]:
    """Yield each recipe's name, and a call that writes its model into a folder."""
    if precision == "int8":
        from .quantization import int8_recipes  # NNCF is slow to import

        yield from int8_recipes(
            parent.file,
            spec.engine,
            parent.calibration,
            parent.validation,
            spec.inference_device,
            spec.max_accuracy_drop,
            check_deadline,
        )
    elif spec.engine == "onnxruntime":
        yield f"weights in {precision}", lambda folder: shutil.copyfile(parent.file, folder / ONNX)
    else:
        yield f"weights in {precision}", partial(save_model, read_model(parent.file), half=precision == "fp16")


def _doubts(parent: SourceModel, exported: Exported, agreed: Agreement) -> Iterator[str]:
    if exported.precision == "fp32" and agreed.same_top1 < _FP32_AGREEMENT:
        yield f"It gives the same answer as {agreed.reference} for only {agreed.same_top1:.1%} of the images."
    split, classes = parent.validation.split, exported.logits.shape[1]
    if not covers_half_of_classes(split, classes):
        present = parent.objective.count_classes(split.labels)
        yield f"The bound was checked on only {present} of the model's {classes:,} classes."
    if parent.unmatched_images:
        yield f"{parent.unmatched_images:,} validation images are of classes that the model lacks, and were left out."


def _warnings(validation: AccuracyChange, test: AccuracyChange | None, bound: float, metric: str) -> Iterator[str]:
    if test is None:
        yield "With no test split, the drop is that on the images which chose this model, and may flatter it."
    elif test.drop > bound:
        yield f"The validation split met the bound, but {metric} fell by {100 * test.drop:.2f} points on the test."
    shown = test or validation
    if (lost := (shown.parent_macro_f1 or 0) - (shown.macro_f1 or 0)) > max(bound, _ONE_POINT):
        yield f"The bound is on mAP. Macro F1 fell by {100 * lost:.2f} points on the {shown.split} split."
    if shown.margin > _ONE_POINT:
        yield (
            f"{shown.images:,} {shown.split} images are too few to show a change of one point: "
            f"the drop is known only to within ±{100 * shown.margin:.1f}."
        )
