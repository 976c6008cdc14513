import numpy as np

from traindock_core.child_main import Send
from traindock_core.entities import METRICS, Model
from traindock_core.errors import Invalid
from traindock_core.orders import JobOrder, Outcome
from traindock_core.spec import EvaluateSpec

from ..datasets.stored import Split, StoredDataset
from ..deploy.evaluating import Report, versus
from ..deploy.samples import match_classes, of_known_classes
from ..training.scores import Scores, summarise
from .deploying import Desk, desk_for


def run(order: JobOrder, send: Send) -> Outcome:
    spec = order.job.spec
    assert isinstance(spec, EvaluateSpec)
    model, other = order.models[spec.model], order.models.get(spec.against or "")
    with desk_for(order, send) as desk:
        dataset = desk.space.dataset()
        whole = _split(dataset, spec.split)
        split = of_known_classes(whole, model.classes, (other or model).classes)
        scores, against = _scores(desk, model, split), None
        if other:
            theirs = _scores(desk, other, of_known_classes(whole, other.classes, model.classes))
            evaluation = summarise(theirs, split.name, other.classes, split.names)
            against = versus(
                split, (scores, model.classes), (theirs, other.classes), model=other.id, evaluation=evaluation
            )
        classes = dataset.manifest.classes
        matches = zip(classes, *(match_classes(classes, one.classes) for one in (model, other or model)), strict=True)
        report = Report(
            evaluation=summarise(scores, split.name, model.classes, split.names),
            unmatched_classes=[name for name, *positions in matches if -1 in positions],
            skipped_images=len(whole) - len(split),
            against=against,
        )
        if report.skipped_images:
            words = (
                f"{report.skipped_images:,} images were left out, of classes such as {report.unmatched_classes[0]!r}"
            )
            send("warning", {"code": "unmatched_classes", "message": f"{words} that a model does not have."})
        desk.space.write_json(METRICS, report)
        return Outcome(result=report.evaluation.as_result(None), files=desk.space.store([METRICS]))


def _split(dataset: StoredDataset, name: str | None) -> Split:
    if name not in (None, "all", *dataset.manifest.splits):
        raise Invalid(
            "no_such_split", f"The dataset has no {name} split. It has: {', '.join(dataset.manifest.splits)}."
        )
    return dataset.split(name) if name else dataset.held_out()


def _scores(desk: Desk, model: Model, split: Split) -> Scores:
    """As it is served: on its own engine, and at its temperature."""
    runner, temperature = desk.runner(model), np.float32(model.temperature or 1)
    with desk.monitor.phase("evaluating", images=len(split)):
        batches = desk.samples(split, model.preprocessing).batches()
        scores = Scores.of((runner(batch) / temperature for batch in batches), split.labels)
    if not np.isfinite(scores.loss):
        raise Invalid("bad_model", f"The outputs of {model.id} are not finite for some of these images.")
    return scores
