"""Run an evaluate job: score a model on a dataset, alone or against another model."""

import numpy as np

from traindock_core.entities import METRICS, Advice, Model
from traindock_core.entities.metrics import Evaluation, EvaluationReport
from traindock_core.errors import Invalid
from traindock_core.kinds.evaluate import EvaluateResult, EvaluateSpec
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send

from ..datasets.stored import Split, StoredDataset
from ..evaluation.cautions import cautions_of, inbox_labels, lacking_classes
from ..evaluation.classes import MergedClasses, present_names, require_same_kind, with_every_class
from ..evaluation.paired import compare_predictions
from ..evaluation.seen import unseen
from ..tasks import ImageScores, objective_of
from .deploy_context import DeployContext, deploy_context


def run(spec: EvaluateSpec, order: JobOrder, send: Send) -> Outcome:
    """Score the model or models on the images that none of them trained on. A class that one lacks is its mistake."""
    model, other = order.models[spec.model], order.models.get(spec.against or "")
    require_same_kind(model, other or model)
    with deploy_context(spec, order, send) as context:
        dataset, seen = context.space.dataset(), context.space.seen()
        whole, is_seen = split_named(dataset, spec.split), seen.among(dataset)
        images = whole if spec.split == "train" else unseen(whole, is_seen)

        def measure(one: Model) -> tuple[Split, ImageScores, Evaluation, tuple[str, ...]]:
            classes = MergedClasses(present_names(one, order.dataset, dataset.manifest))
            split, lacking = with_every_class(images, objective_of(one), classes.names)
            scores = score_as_served(context, one, classes, split, len(lacking))
            return split, scores, scores.summarise(split.name, (*classes.names, *lacking), split.names), lacking

        split, scores, evaluation, lacking = measure(model)
        against, unmatched, warnings = None, set(lacking), list(lacking_classes(evaluation, lacking))
        if other:
            _, their_scores, their_evaluation, their_lacking = measure(other)
            against = compare_predictions(split, (scores, evaluation), (their_scores, their_evaluation), other.id)
            unmatched.update(their_lacking)
            warnings += lacking_classes(their_evaluation, their_lacking, who=other.id)
        report = EvaluationReport(
            evaluation=evaluation,
            unmatched_classes=[name for name in dataset.manifest.classes if name in unmatched],
            skipped_images=0,
            seen_images=len(whole) - len(images),
            against=against,
        )
        context.space.write_json(METRICS, report)
        warnings += seen.warnings(report.seen_images)
        if trained_on := int(is_seen[split.rows].sum()):
            words = f"A model trained on {trained_on:,} of these {evaluation.images:,} images"
            warnings.append(Advice("training_split", f"{words}, so the score says little about new ones."))
        result = EvaluateResult(
            **evaluation.scores,
            seen_images=report.seen_images,
            verdict=against.verdict if against else None,
            warnings=(*warnings, *cautions_of(evaluation, lacking), *inbox_labels(images)),
        )
        return Outcome(result=result, files=context.space.store([METRICS]))


def split_named(dataset: StoredDataset, name: str | None) -> Split:
    """Return the split that a job names, or by default the one that a result is reported on."""
    if name not in (None, "all", *dataset.manifest.splits):
        raise Invalid(
            "no_such_split", f"The dataset has no {name} split. It has: {', '.join(dataset.manifest.splits)}."
        )
    return dataset.split(name).labelled_by_people() if name else dataset.held_out()


def score_as_served(
    context: DeployContext, model: Model, classes: MergedClasses, split: Split, lacking: int = 0
) -> ImageScores:
    """Score a model as it is served: on its own engine, and with its calibration."""
    runner = context.runner(model)
    with context.monitor.phase("evaluating", images=len(split)):
        batches = context.samples(split, model.preprocessing).batches()
        scores = objective_of(model).score(map(runner, batches), split.labels, classes.merged_into, lacking)
    if not np.isfinite(scores.loss):
        raise Invalid("bad_model", f"The outputs of {model.id} are not finite for some of these images.")
    return scores
