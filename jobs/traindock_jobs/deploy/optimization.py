"""Export a model within an accuracy bound. The validation split chooses; the test split can only refuse."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from traindock_core.entities import EXPORT_FORMATS, AccuracyChange, Agreement, Model, Optimization, TriedRecipe
from traindock_core.errors import TraindockError
from traindock_core.kinds import OptimizeSpec

from ..evaluation.agreement import accuracy_change, agreement
from ..evaluation.classes import covers_half_of_classes
from ..evaluation.line import Judged, beyond_line
from ..evaluation.samples import Samples
from ..evaluation.seen import Seen
from ..exports import exporter_for, open_runner
from ..exports.interface import ExportSource
from ..reporting.monitor import Monitor
from ..tasks import ImageScores, Logits, Objective

BOUND_MISSED = "accuracy_bound_missed"
_ONE_POINT = 0.01
_ROUNDING = 1e-9
_FP32_AGREEMENT = 0.995
_NEAREST_TO_LINE = 20  # images, at least


class OutOfTime(Exception):
    """The search for a recipe has used up its `max_search_seconds`."""


@dataclass(frozen=True, kw_only=True)
class SourceModel(ExportSource):
    """The model to optimize, with all that its exports are checked against."""

    record: Model
    reference: Callable[[Samples], Logits]
    test: Samples | None
    unmatched_images: int
    seen: Seen
    seen_images: int  # left out of the validation and test samples
    judged: Judged | None = None  # if it has a line

    @property
    def normal(self) -> int | None:
        """Return the position of the normal class, if it has a line."""
        return self.judged.normal if self.judged else None


@dataclass(frozen=True)
class Checked:
    """An export's results on one split, beside the `reference` logits of its parent."""

    logits: Logits
    reference: Logits
    scores: ImageScores
    change: AccuracyChange


@dataclass(frozen=True)
class Exported:
    """An export that met the accuracy bound, with the trials that led to it."""

    spec: OptimizeSpec
    folder: Path
    objective: Objective
    validation: Checked
    test: Checked | None
    trials: tuple[TriedRecipe, ...]


def export_within_bound(parent: SourceModel, spec: OptimizeSpec, folder: Path, monitor: Monitor) -> Exported:
    """Try the precision's recipes in order, and return the first export that meets the accuracy bound.

    Each export is judged as it loads from its files. It must be within the bound on the validation split, and not
    clearly over it on the test split. Raise `BOUND_MISSED` if none meets the bound in time.
    """
    with monitor.phase("evaluating", images=len(parent.validation.split)):
        reference = parent.reference(parent.validation)
    labels, threads, precision = parent.validation.split.labels, parent.validation.threads, spec.precision
    recalibrates = covers_half_of_classes(parent.validation.split, parent.objective, reference.shape[1])
    deadline, bound = time.monotonic() + spec.max_search_seconds, spec.max_accuracy_drop + _ROUNDING
    trials: list[TriedRecipe] = []

    def check_deadline() -> None:
        monitor.report()
        if time.monotonic() > deadline:
            raise OutOfTime

    ending = "No other recipe is left."
    try:
        started = time.monotonic()
        with monitor.phase("optimizing"):
            for number, (recipe, write) in enumerate(exporter_for(spec.engine).recipes(parent, spec, check_deadline)):
                place = folder / f"{precision}-{number}"  # of its own, as a model that was read keeps its file mapped
                place.mkdir()
                write(place)
                load = partial(
                    open_runner, place, spec.engine, precision, parent.record.outputs, threads, spec.inference_device
                )
                logits = parent.validation.logits(run := load())
                if precision != "fp32" and (shift := _shift_of_line(parent, logits, reference)).any():
                    exporter_for(spec.engine).shift_logits(place, shift)
                    run, logits = load(), logits + shift
                objective = parent.objective.calibrated(logits, labels) if recalibrates else parent.objective
                validation, test = _check(parent, parent.validation, logits, objective), None
                is_within = validation.change.drop <= bound and np.isfinite(logits).all()
                if is_within and parent.test:
                    test = _check(parent, parent.test, parent.test.logits(run), objective)
                trial = TriedRecipe(
                    recipe=recipe,
                    validation_drop=validation.change.drop,
                    test_drop=test.change.drop if test else None,
                    seconds=round(time.monotonic() - started, 1),
                )
                trials.append(trial)
                monitor.send(trial)
                if is_within and not (test and test.change.drop - test.change.margin > bound):
                    return Exported(spec, place, objective, validation, test, tuple(trials))
                started = time.monotonic()
    except OutOfTime:
        ending = f"The search ran out of its max_search_seconds of {spec.max_search_seconds:g}."
    limit = f"{100 * spec.max_accuracy_drop:g} points of {parent.objective.traits.metric_words}"
    message = f"{precision} cannot be kept within {limit}. {_describe_nearest(trials, parent)}{ending}"
    raise TraindockError(BOUND_MISSED, f"{message} No model was made.")


def report(parent: SourceModel, exported: Exported) -> Optimization:
    """Compare an export with its parent."""
    spec, record, checks = exported.spec, parent.record, [one for one in (exported.validation, exported.test) if one]
    logits, reference = (
        np.concatenate([one.logits for one in checks]),
        np.concatenate([one.reference for one in checks]),
    )
    agreed = agreement(logits, reference, "torch" if record.has_weights else record.engine, parent.objective)
    validation, test = exported.validation.change, exported.test.change if exported.test else None
    cautions = _accuracy_warnings(validation, test, spec.max_accuracy_drop, parent.objective.traits.metric_words)
    return Optimization(
        precision=spec.precision,
        recipe=exported.trials[-1].recipe,
        max_accuracy_drop=spec.max_accuracy_drop,
        validation=validation,
        test=test,
        agreement=agreed,
        size=sum((exported.folder / name).stat().st_size for name in EXPORT_FORMATS[spec.engine].files),
        parent_size=record.size,
        trials=exported.trials,
        warnings=(*_search_warnings(parent, exported, agreed), *cautions),
    )


def _shift_of_line(parent: SourceModel, logits: Logits, reference: Logits) -> Logits:
    """Return what to add to an export's logits, so that its line lies where the parent's does.

    Rounding makes every patch less like the bank. The images nearest to the line show by how much.
    """
    shift, normal = np.zeros(logits.shape[1], np.float32), parent.normal
    if normal is not None and np.isfinite(logits).all():
        own, before = beyond_line(logits, normal), beyond_line(reference, normal)
        nearest = np.argsort(np.abs(own + before))[: max(_NEAREST_TO_LINE, len(own) // 4)]
        shift[normal] = np.mean((own - before)[nearest])
    return shift


def _check(parent: SourceModel, samples: Samples, logits: Logits, objective: Objective) -> Checked:
    reference, split = parent.reference(samples), samples.split
    scores, before = objective.score([logits], split.labels), parent.objective.score([reference], split.labels)
    return Checked(logits, reference, scores, accuracy_change(scores, before, split.name))


def _describe_nearest(trials: list[TriedRecipe], parent: SourceModel) -> str:
    """Say how near the recipes came to the bound, on the split that stopped the best of them."""
    on_test = [trial.test_drop for trial in trials if trial.test_drop is not None]
    drops = on_test or [trial.validation_drop for trial in trials]
    if not drops:
        return ""
    split = (parent.test if parent.test and on_test else parent.validation).split
    return f"The best of {len(trials)} recipes lost {100 * min(drops):.1f} on {len(split):,} {split.name} images. "


def _search_warnings(parent: SourceModel, exported: Exported, agreed: Agreement) -> Iterator[str]:
    if exported.spec.precision == "fp32" and agreed.same_top1 < _FP32_AGREEMENT:
        yield f"It gives the same answer as {agreed.reference} for only {agreed.same_top1:.1%} of the images."
    if any(trial.test_drop is not None for trial in exported.trials[:-1]):
        yield (
            "An earlier recipe was clearly over the bound on the test split. So that split helped to choose this "
            "model, and its test score may flatter it."
        )
    split, classes = parent.validation.split, len(parent.record.classes)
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
