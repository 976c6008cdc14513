"""Export a model within bounds on accuracy, size and speed. Validation chooses, and the test can only refuse."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from traindock_core.entities import EXPORT_FORMATS, AccuracyChange, Agreement, Optimization, TriedRecipe
from traindock_core.errors import TraindockError
from traindock_core.kinds import OptimizeSpec
from traindock_core.wording import counted

from ..evaluation.agreement import accuracy_change, agreement
from ..evaluation.classes import covers_half_of_classes
from ..evaluation.line import Judged, Scores, added_false_alarms, beyond_line
from ..evaluation.samples import Samples
from ..evaluation.seen import Seen
from ..exports import exporter_for, open_runner
from ..exports.interface import CannotConvert, ExportSource
from ..models.runners import Runner, time_in_turns
from ..reporting.monitor import Monitor
from ..tasks import ImageScores, Logits, Objective

_ONE_POINT = 0.01
_ROUNDING = 1e-9
_FP32_AGREEMENT = 0.995
_NEAREST_TO_LINE = 20  # images, at least
WORTHWHILE_SPEED_UP = 1.1  # that a lower precision must give, to be worth its rounding
_CLEARLY_SLOWER = 1.25
_TIMING_NOISE_MS = 0.5


class BoundMissed(TraindockError):
    """No recipe meets the bounds."""

    def __init__(self, causes: str) -> None:
        super().__init__("accuracy_bound_missed", causes)


class OutOfTime(Exception):
    """The search for a recipe has used up its `max_search_seconds`."""


@dataclass(frozen=True, kw_only=True)
class SourceModel(ExportSource):
    """The model to optimize, with all that its exports are checked against."""

    calibration: Samples
    validation: Samples
    test: Samples | None
    open: Callable[[], Runner]  # the model as it is served
    reference: Callable[[Samples], Logits]
    unmatched_images: int
    seen: Seen
    seen_images: int  # left out of the validation and test samples
    judged: Judged | None = None  # if it has a line


@dataclass(frozen=True)
class Checked:
    """An export's results on one split, beside the `reference` logits of its parent."""

    logits: Logits
    reference: Logits
    scores: ImageScores
    change: AccuracyChange


@dataclass(frozen=True, kw_only=True)
class Exported:
    """An export and its measures, with the trials that led to it."""

    spec: OptimizeSpec
    folder: Path
    run: Runner
    objective: Objective
    validation: Checked
    test: Checked | None = None
    added_false_alarms: float
    milliseconds: list[float]  # its own, and then its parent's
    trials: tuple[TriedRecipe, ...] = ()

    @property
    def size(self) -> int:
        """Return the size of its files, in bytes."""
        return sum((self.folder / name).stat().st_size for name in EXPORT_FORMATS[self.spec.engine].files)


def export_within_bound(parent: SourceModel, spec: OptimizeSpec, folder: Path, monitor: Monitor) -> Exported:
    """Try the precision's recipes in order, and return the first export that meets every bound.

    The last recipe computes in floating point. The search goes straight to it when time is up, or when a recipe
    is no faster than the parent, as those in between are slower still. Raise `BoundMissed` if that fails too.
    """
    with monitor.phase("evaluating", images=len(parent.validation.split)):
        parent.reference(parent.validation)
    deadline, trials, ending = time.monotonic() + spec.max_search_seconds, list[TriedRecipe](), ""

    def check_deadline() -> None:
        monitor.report()
        if time.monotonic() > deadline:
            raise OutOfTime

    with monitor.phase("optimizing"):
        waiting = exporter_for(spec.engine).recipes(parent, spec, check_deadline)
        while waiting:
            (recipe, write), started = waiting.pop(0), time.monotonic()
            # A folder of its own, as a model that was read keeps its file mapped.
            (place := folder / f"{spec.precision}-{len(waiting)}").mkdir()
            try:
                write(place)
            except OutOfTime:
                waiting, ending = waiting[-1:], " The search ran out of its max_search_seconds."
                continue
            except CannotConvert:
                if not waiting:
                    raise
                continue
            exported = _measured(parent, spec, place)
            is_slow = _is_too_slow(exported, is_last=not waiting)
            refusal = _refusal(exported, is_slow=is_slow)
            if parent.test and not refusal:
                logits = parent.test.logits(exported.run)
                exported = replace(exported, test=_check(parent, parent.test, logits, exported.objective))
                refusal = _refusal(exported, is_slow=False)
            trial = TriedRecipe(
                recipe=recipe,
                validation_drop=exported.validation.change.drop,
                test_drop=exported.test.change.drop if exported.test else None,
                seconds=round(time.monotonic() - started, 1),
                refusal=refusal,
            )
            trials.append(trial)
            monitor.send(trial)
            if not refusal:
                return replace(exported, trials=tuple(trials))
            waiting = waiting[-1:] if is_slow else waiting
    limit = f"{100 * spec.max_accuracy_drop:g} points of {parent.objective.traits.metric_words}"
    causes = " ".join(f'With "{one.recipe}", it {one.refusal}.' for one in trials)
    raise BoundMissed(f"No {spec.precision} model is within {limit} and the other bounds. {causes}{ending}")


def _measured(parent: SourceModel, spec: OptimizeSpec, place: Path) -> Exported:
    """Score an export on validation as it loads from its files, and time it. One for serving is calibrated anew."""
    samples, objective, outputs = parent.validation, parent.objective, parent.record.outputs
    load = partial(open_runner, place, spec.engine, spec.precision, outputs, samples.threads, spec.inference_device)
    logits, reference = samples.logits(run := load()), parent.reference(samples)
    errors = _errors_near_line(parent, logits, reference) if spec.precision != "fp32" else None
    if EXPORT_FORMATS[spec.engine].is_servable:
        if parent.judged and errors is not None:  # rounding makes every patch less like the bank
            shift = parent.judged.shift_to(parent.judged.threshold + errors.mean() / parent.judged.steepness)
            exporter_for(spec.engine).shift_logits(place, shift)
            run, logits, errors = load(), logits + shift, errors - errors.mean()
        if covers_half_of_classes(samples.split, objective, len(parent.record.classes)):
            objective = objective.calibrated(logits, samples.split.labels)
    return Exported(
        spec=spec,
        folder=place,
        run=run,
        objective=objective,
        validation=_check(parent, samples, logits, objective),
        added_false_alarms=added_false_alarms(parent.judged, errors) if parent.judged and errors is not None else 0,
        milliseconds=time_in_turns([run, parent.open()], samples.input(0)),
    )


def _is_too_slow(exported: Exported, *, is_last: bool) -> bool:
    """Floating point is asked for as a conversion, and a worker's speed says too little of a phone's to refuse all."""
    own, parent = exported.milliseconds
    if exported.spec.inference_device != "CPU":  # where the parent is timed
        return False
    if is_last and not (exported.spec.precision == "int8" and EXPORT_FORMATS[exported.spec.engine].is_servable):
        return False
    return own > (_CLEARLY_SLOWER * parent + _TIMING_NOISE_MS if is_last else parent / WORTHWHILE_SPEED_UP)


def _refusal(exported: Exported, *, is_slow: bool) -> str | None:
    """Return the bound that an export misses, in words. The test split refuses only what is clearly over its bound."""
    spec, bound = exported.spec, exported.spec.max_accuracy_drop + _ROUNDING
    if not np.isfinite(exported.validation.logits).all():
        return "gave outputs that are not finite"
    for change in (one.change for one in (exported.validation, exported.test) if one):
        if change.drop - change.margin * (change.split == "test") > bound:
            return f"lost {100 * change.drop:.1f} on {change.images:,} {change.split} images"
    if exported.added_false_alarms > bound:
        return f"would change the false alarms by about {100 * exported.added_false_alarms:.1f} points"
    if spec.max_size_mb and exported.size > spec.max_size_mb * 1e6:
        return f"weighed {exported.size / 1e6:.1f} MB, which is over max_size_mb"
    return "took {:.1f} ms an image, where its parent takes {:.1f}".format(*exported.milliseconds) if is_slow else None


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
        size=exported.size,
        parent_size=record.size,
        milliseconds=exported.milliseconds[0],
        parent_milliseconds=exported.milliseconds[1],
        trials=exported.trials,
        warnings=(*_search_warnings(parent, exported, agreed), *cautions),
    )


def _errors_near_line(parent: SourceModel, logits: Logits, reference: Logits) -> Scores | None:
    """Return by how much an export moves the images that are nearest to the line, if there is one."""
    if not (parent.judged and np.isfinite(logits).all()):
        return None
    own, before = (beyond_line(one, parent.judged.normal) for one in (logits, reference))
    return np.asarray((own - before)[np.argsort(np.abs(own + before))[: max(_NEAREST_TO_LINE, len(own) // 4)]])


def _check(parent: SourceModel, samples: Samples, logits: Logits, objective: Objective) -> Checked:
    reference, split = parent.reference(samples), samples.split
    scores, before = objective.score([logits], split.labels), parent.objective.score([reference], split.labels)
    return Checked(logits, reference, scores, accuracy_change(scores, before, split.name))


def _search_warnings(parent: SourceModel, exported: Exported, agreed: Agreement) -> Iterator[str]:
    if exported.spec.precision == "fp32" and agreed.same_top1 < _FP32_AGREEMENT:
        yield f"It gives the same answer as {agreed.reference} for only {agreed.same_top1:.1%} of the images."
    own, before = exported.milliseconds
    if EXPORT_FORMATS[exported.spec.engine].is_servable and own > _CLEARLY_SLOWER * before + _TIMING_NOISE_MS:
        yield f"This conversion is slower than its parent here: {own:.1f} ms an image, against {before:.1f}."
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
        yield f"The score leaves out {counted(parent.unmatched_images, 'image')} whose class the model lacks."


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
