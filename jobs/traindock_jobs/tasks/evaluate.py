"""Run an evaluate job: score a model on a dataset, alone or against another model."""

import numpy as np

from traindock_core.entities import METRICS, Model
from traindock_core.entities.metrics import EvaluationReport
from traindock_core.errors import Invalid
from traindock_core.kinds import EvaluateSpec
from traindock_core.process.messages import JobWarning, Send
from traindock_core.process.tasks import JobOrder, Outcome

from ..datasets.stored import Split, StoredDataset
from ..evaluation.paired import compare_predictions
from ..evaluation.samples import filter_to_known_classes, match_classes
from ..objectives.single_label import Scores, summarise
from .deploy_context import DeployContext, deploy_context


def run(spec: EvaluateSpec, order: JobOrder, send: Send) -> Outcome:
    """Score the model or models on the classes that they share with the dataset, and store the report."""
    model, other = order.models[spec.model], order.models.get(spec.against or "")
    with deploy_context(spec, order, send) as context:
        dataset = context.space.dataset()
        whole = _split(dataset, spec.split)
        split = filter_to_known_classes(whole, model.classes, (other or model).classes)
        scores, against = _scores(context, model, split), None
        if other:
            theirs = _scores(context, other, filter_to_known_classes(whole, other.classes, model.classes))
            evaluation = summarise(theirs, split.name, other.classes, split.names)
            against = compare_predictions(
                split, (scores, model.classes), (theirs, other.classes), model=other.id, evaluation=evaluation
            )
        classes = dataset.manifest.classes
        matches = zip(classes, *(match_classes(classes, one.classes) for one in (model, other or model)), strict=True)
        report = EvaluationReport(
            evaluation=summarise(scores, split.name, model.classes, split.names),
            unmatched_classes=[name for name, *positions in matches if -1 in positions],
            skipped_images=len(whole) - len(split),
            against=against,
        )
        if report.skipped_images:
            words = (
                f"{report.skipped_images:,} images were left out, of classes such as {report.unmatched_classes[0]!r}"
            )
            send(JobWarning("unmatched_classes", f"{words} that a model does not have."))
        context.space.write_json(METRICS, report)
        return Outcome(result=report.evaluation.as_result(None), files=context.space.store([METRICS]))


def _split(dataset: StoredDataset, name: str | None) -> Split:
    if name not in (None, "all", *dataset.manifest.splits):
        raise Invalid(
            "no_such_split", f"The dataset has no {name} split. It has: {', '.join(dataset.manifest.splits)}."
        )
    return dataset.split(name) if name else dataset.held_out()


def _scores(context: DeployContext, model: Model, split: Split) -> Scores:
    """Score a model as it is served: on its own engine, and at its temperature."""
    runner, temperature = context.runner(model), np.float32(model.temperature or 1)
    with context.monitor.phase("evaluating", images=len(split)):
        batches = context.samples(split, model.preprocessing).batches()
        scores = Scores.of((runner(batch) / temperature for batch in batches), split.labels)
    if not np.isfinite(scores.loss):
        raise Invalid("bad_model", f"The outputs of {model.id} are not finite for some of these images.")
    return scores
