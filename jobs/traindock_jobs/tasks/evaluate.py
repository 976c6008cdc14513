"""Run an evaluate job: score a model on a dataset, alone or against another model."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from traindock_core.entities import METRICS, Advice, Model
from traindock_core.entities.metrics import EvaluationReport
from traindock_core.errors import Invalid
from traindock_core.kinds import EvaluateSpec
from traindock_core.process.messages import Send
from traindock_core.process.tasks import JobOrder, Outcome

from ..datasets.stored import Split, StoredDataset
from ..evaluation.cautions import cautions_of
from ..evaluation.classes import MergedClasses, filter_to_known_classes, match_classes, present_names, require_same_kind
from ..evaluation.paired import compare_predictions
from ..evaluation.seen import Seen, unseen
from ..objectives import Scores, objective_of
from .deploy_context import DeployContext, deploy_context


def run(spec: EvaluateSpec, order: JobOrder, send: Send) -> Outcome:
    """Score the model or models on the images that none of them trained on, of the classes that all of them have."""
    model, other = order.models[spec.model], order.models.get(spec.against or "")
    require_same_kind(model, other or model)
    objective = objective_of(model)
    with deploy_context(spec, order, send) as context:
        dataset, seen = context.space.dataset(), context.space.seen()
        ours, theirs = (
            MergedClasses(present_names(one, order.dataset, dataset.manifest)) for one in (model, other or model)
        )
        whole, is_seen = split_named(dataset, spec.split), seen.among(dataset)
        known = filter_to_known_classes(whole, objective, ours.names, theirs.names)
        split = known if spec.split == "train" else unseen(known, is_seen)
        scores, against = score_as_served(context, model, ours, split), None
        evaluation = scores.summarise(split.name, ours.names, split.names)
        if other:
            same_images = whole.only(np.isin(whole.rows, split.rows))
            their_split = filter_to_known_classes(same_images, objective, theirs.names, ours.names)
            their_scores = score_as_served(context, other, theirs, their_split)
            their_evaluation = their_scores.summarise(split.name, theirs.names, split.names)
            against = compare_predictions(split, (scores, evaluation), (their_scores, their_evaluation), other.id)
        classes = dataset.manifest.classes
        matches = zip(classes, *(match_classes(classes, one.names) for one in (ours, theirs)), strict=True)
        report = EvaluationReport(
            evaluation=evaluation,
            unmatched_classes=[name for name, *positions in matches if -1 in positions],
            skipped_images=len(whole) - len(known),
            seen_images=len(known) - len(split),
            against=against,
        )
        context.space.write_json(METRICS, report)
        result = replace(
            report.evaluation.as_result(None),
            seen_images=report.seen_images,
            verdict=against.verdict if against else None,
            warnings=tuple(_warnings(report, seen, int(is_seen[split.rows].sum()))),
        )
        return Outcome(result=result, files=context.space.store([METRICS]))


def _warnings(report: EvaluationReport, seen: Seen, seen_and_scored: int) -> Iterator[Advice]:
    if report.skipped_images:
        words = f"{report.skipped_images:,} images were left out, of classes such as {report.unmatched_classes[0]!r}"
        yield Advice("unmatched_classes", f"{words} that a model does not have.")
    elif report.unmatched_classes and report.evaluation.macro_f1 is not None:
        words = f"{len(report.unmatched_classes):,} labels, such as {report.unmatched_classes[0]!r}, were not scored"
        yield Advice("unmatched_classes", f"{words}, as a model does not have them.")
    yield from seen.warnings(report.seen_images)
    if seen_and_scored:
        words = f"A model trained on {seen_and_scored:,} of these {report.evaluation.images:,} images"
        yield Advice("training_split", f"{words}, so the score says little about new ones.")
    yield from cautions_of(report.evaluation)


def split_named(dataset: StoredDataset, name: str | None) -> Split:
    """Return the split that a job names, or by default the one that a result is reported on."""
    if name not in (None, "all", *dataset.manifest.splits):
        raise Invalid(
            "no_such_split", f"The dataset has no {name} split. It has: {', '.join(dataset.manifest.splits)}."
        )
    return dataset.split(name) if name else dataset.held_out()


def score_as_served(context: DeployContext, model: Model, classes: MergedClasses, split: Split) -> Scores:
    """Score a model as it is served: on its own engine, and with its calibration."""
    runner = context.runner(model)
    with context.monitor.phase("evaluating", images=len(split)):
        batches = context.samples(split, model.preprocessing).batches()
        scores = objective_of(model).score(map(runner, batches), split.labels, classes.merged_into)
    if not np.isfinite(scores.loss):
        raise Invalid("bad_model", f"The outputs of {model.id} are not finite for some of these images.")
    return scores
