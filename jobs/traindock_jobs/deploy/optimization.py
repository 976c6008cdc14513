"""Export a model within an accuracy bound. The validation split chooses; the test split can only refuse."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from traindock_core.entities import EXPORT_FORMATS, AccuracyChange, Agreement, Optimization, Trial
from traindock_core.errors import TraindockError
from traindock_core.kinds import OptimizeSpec

from ..evaluation.agreement import accuracy_change, agreement
from ..evaluation.classes import covers_half_of_classes
from ..evaluation.samples import Samples
from ..evaluation.seen import Seen
from ..exports import exporter_for, open_tapped_runner
from ..exports.interface import ExportOrder
from ..models.runners import Runner, as_logits, untapped
from ..reporting.monitor import Monitor
from ..tasks import Logits, Objective, Scores

BOUND_MISSED = "accuracy_bound_missed"
_ONE_POINT = 0.01
_ROUNDING = 1e-9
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
class Tested:
    """An export's results on the test split."""

    logits: Logits
    scores: Scores
    change: AccuracyChange


@dataclass(frozen=True, kw_only=True)
class Exported:
    """An export that met the accuracy bound, with the trials that led to it."""

    engine: str
    precision: str
    folder: Path
    objective: Objective
    logits: Logits  # on the validation split
    scores: Scores
    validation: AccuracyChange
    test: Tested | None
    trials: tuple[Trial, ...]


def export_within_bound(
    parent: SourceModel, precision: str, spec: OptimizeSpec, folder: Path, monitor: Monitor
) -> Exported:
    """Try the precision's recipes in order, and return the first export that meets the accuracy bound.

    Each export is judged as it loads from its files. It must be within the bound on the validation split, and not
    clearly over it on the test split. Raise `BOUND_MISSED` if none meets the bound in time.
    """
    with monitor.phase("evaluating", images=len(parent.validation.split)):
        reference = parent.reference(parent.validation)
    labels, threads = parent.validation.split.labels, parent.validation.threads
    before = parent.objective.score([reference], labels)
    recalibrates = covers_half_of_classes(parent.validation.split, parent.objective, reference.shape[1])
    deadline, bound = time.monotonic() + spec.max_search_seconds, spec.max_accuracy_drop + _ROUNDING
    trials: list[Trial] = []

    def check_deadline() -> None:
        monitor.report()
        if time.monotonic() > deadline:
            raise OutOfTime

    order = ExportOrder(
        file=parent.file,
        objective=parent.objective,
        precision=precision,
        device=spec.inference_device,
        calibration=parent.calibration,
        validation=parent.validation,
        max_drop=spec.max_accuracy_drop,
        check_deadline=check_deadline,
    )
    ending = "No other recipe is left."
    try:
        started = time.monotonic()
        with monitor.phase("optimizing"):
            for number, (recipe, write) in enumerate(exporter_for(spec.engine).recipes(order)):
                place = folder / f"{precision}-{number}"  # of its own, as a model that was read keeps its file mapped
                place.mkdir()
                write(place)
                tapped = open_tapped_runner(place, spec.engine, precision, threads, device=spec.inference_device)
                runner = as_logits(untapped(tapped), parent.outputs)
                logits = parent.validation.logits(runner)
                objective = parent.objective.calibrated(logits, labels) if recalibrates else parent.objective
                change = accuracy_change(scores := objective.score([logits], labels), before, "validation")
                is_within = change.drop <= bound and np.isfinite(logits).all()
                test = _tested(parent, runner, objective) if is_within else None
                trial = Trial(
                    recipe=recipe,
                    validation_drop=change.drop,
                    test_drop=test.change.drop if test else None,
                    seconds=round(time.monotonic() - started, 1),
                )
                trials.append(trial)
                monitor.send(trial)
                if is_within and not (test and test.change.drop - test.change.margin > bound):
                    return Exported(
                        engine=spec.engine,
                        precision=precision,
                        folder=place,
                        objective=objective,
                        logits=logits,
                        scores=scores,
                        validation=change,
                        test=test,
                        trials=tuple(trials),
                    )
                started = time.monotonic()
    except OutOfTime:
        ending = f"The search ran out of its max_search_seconds of {spec.max_search_seconds:g}."
    limit = f"{100 * spec.max_accuracy_drop:g} points of {parent.objective.traits.metric_words}"
    message = f"{precision} cannot be kept within {limit}. {_describe_nearest(trials, parent)}{ending}"
    raise TraindockError(BOUND_MISSED, f"{message} No model was made.")


def report(parent: SourceModel, exported: Exported, spec: OptimizeSpec) -> tuple[Optimization, Scores]:
    """Compare an export with its parent. Return the findings, and its scores on the test or else on validation."""
    logits, reference, test, scores = exported.logits, parent.reference(parent.validation), None, exported.scores
    if parent.test and exported.test:
        test, scores = exported.test.change, exported.test.scores
        logits = np.concatenate([logits, exported.test.logits])
        reference = np.concatenate([reference, parent.reference(parent.test)])
    agreed = agreement(logits, reference, parent.engine, parent.objective)
    cautions = _accuracy_warnings(
        exported.validation, test, spec.max_accuracy_drop, parent.objective.traits.metric_words
    )
    found = Optimization(
        precision=exported.precision,
        recipe=exported.trials[-1].recipe,
        max_accuracy_drop=spec.max_accuracy_drop,
        validation=exported.validation,
        test=test,
        agreement=agreed,
        size=sum((exported.folder / name).stat().st_size for name in EXPORT_FORMATS[exported.engine].files),
        parent_size=parent.size,
        trials=exported.trials,
        warnings=(*_search_warnings(parent, exported, agreed), *cautions),
    )
    return found, scores


def _tested(parent: SourceModel, runner: Runner, objective: Objective) -> Tested | None:
    if not parent.test:
        return None
    logits, labels = parent.test.logits(runner), parent.test.split.labels
    scores, before = objective.score([logits], labels), parent.objective.score([parent.reference(parent.test)], labels)
    return Tested(logits=logits, scores=scores, change=accuracy_change(scores, before, "test"))


def _describe_nearest(trials: list[Trial], parent: SourceModel) -> str:
    """Say how near the recipes came to the bound, on the split that stopped the best of them."""
    on_test = [trial.test_drop for trial in trials if trial.test_drop is not None]
    drops = on_test or [trial.validation_drop for trial in trials]
    if not drops:
        return ""
    split = (parent.test if parent.test and on_test else parent.validation).split
    return f"The best of {len(trials)} recipes lost {100 * min(drops):.1f} on {len(split):,} {split.name} images. "


def _search_warnings(parent: SourceModel, exported: Exported, agreed: Agreement) -> Iterator[str]:
    if exported.precision == "fp32" and agreed.same_top1 < _FP32_AGREEMENT:
        yield f"It gives the same answer as {agreed.reference} for only {agreed.same_top1:.1%} of the images."
    if any(trial.test_drop is not None for trial in exported.trials[:-1]):
        yield (
            "An earlier recipe was clearly over the bound on the test split. So that split helped to choose this "
            "model, and its test score may flatter it."
        )
    split, classes = parent.validation.split, exported.logits.shape[1]
    if not covers_half_of_classes(split, parent.objective, classes):
        present = parent.objective.count_classes(split.labels)
        yield f"The bound was checked on only {present} of the model's {classes:,} classes."
    if parent.unmatched_images:
        yield f"{parent.unmatched_images:,} validation images are of classes that the model lacks, and were left out."


def _accuracy_warnings(
    validation: AccuracyChange, test: AccuracyChange | None, bound: float, metric: str
) -> Iterator[str]:
    if test is None:
        yield "With no test split, the drop is that on the images which chose this model, and may flatter it."
    elif test.drop > bound + _ROUNDING:
        yield (
            f"The optimized model is over its accuracy bound of {100 * bound:.2f} points on the test split, where "
            f"{metric} fell by {100 * test.drop:.2f} ±{100 * test.margin:.2f}. It met the bound on validation."
        )
    shown = test or validation
    if (lost := (shown.parent_macro_f1 or 0) - (shown.macro_f1 or 0)) > max(bound, _ONE_POINT):
        yield f"The bound is on mAP. Macro F1 fell by {100 * lost:.2f} points on the {shown.split} split."
    if shown.margin > _ONE_POINT:
        yield (
            f"{shown.images:,} {shown.split} images are too few to show a change of one point: "
            f"the drop is known only to within ±{100 * shown.margin:.1f}."
        )
