"""Run a promote job: compare a model with an endpoint's live one, and say whether the endpoint should move."""

import numpy as np
from numpy.typing import NDArray

from traindock_core.entities import Evidence, Model, Result
from traindock_core.entities.intervals import share_interval
from traindock_core.kinds import PromoteSpec
from traindock_core.process.messages import Send
from traindock_core.process.tasks import JobOrder, Outcome
from traindock_core.store.endpoints import require_live_classes

from ..datasets.stored import Split
from ..evaluation.classes import MergedClasses, filter_to_known_classes, present_names
from ..evaluation.paired import judge
from ..evaluation.seen import unseen
from .deploy_context import DeployContext, deploy_context
from .evaluate import score_as_served, split_named

Mask = NDArray[np.bool_]


def run(spec: PromoteSpec, order: JobOrder, send: Send) -> Outcome:
    """Score both on the images of the new model's classes that neither trained on. The worker makes the move."""
    model, live = order.models[spec.model], order.models.get(order.live_model or "")
    if not live or live.id == model.id:
        return Outcome(result=Result(promoted=not live), live_model=order.live_model)
    if not spec.allow_missing_classes:
        require_live_classes(model, live)
    with deploy_context(spec, order, send) as context:
        dataset, seen = context.space.dataset(), context.space.seen()
        whole = split_named(dataset, spec.split)
        known = filter_to_known_classes(whole, _classes(order, model, whole).names)
        split = whole.only(np.isin(whole.rows, unseen(known, seen.among(dataset)).rows))
        _, right = _right_answers(context, order, model, split)
        shared, live_right = _right_answers(context, order, live, split)
    verdict, p_value = judge(right, live_right)
    if (on_shared := judge(right[shared], live_right[shared]))[0] == "worse":  # a new class must not hide that
        verdict, p_value = on_shared
    evidence = Evidence(
        dataset=str(spec.dataset),
        split=split.name,
        images=len(split),
        top1=float(right.mean()),
        top1_interval=share_interval(float(right.mean()), len(split)),
        live_model=live.id,
        live_top1=float(live_right.mean()),
        live_top1_interval=share_interval(float(live_right.mean()), len(split)),
        verdict=verdict,
        p_value=p_value,
        caution=next((one.message for one in seen.warnings(0)), None),
    )
    result = Result(
        promoted=verdict == "better" or not spec.if_better,
        evidence=evidence,
        verdict=verdict,
        top1=evidence.top1,
        split=split.name,
        images=len(split),
        seen_images=len(known) - len(split),
        warnings=tuple(seen.warnings(0)),
    )
    return Outcome(result=result, live_model=live.id)


def _classes(order: JobOrder, model: Model, split: Split) -> MergedClasses:
    return MergedClasses(present_names(model, order.dataset, split.dataset.manifest))


def _right_answers(context: DeployContext, order: JobOrder, model: Model, split: Split) -> tuple[Mask, Mask]:
    """Return which of the images are of a model's classes, and which it gets right."""
    classes = _classes(order, model, split)
    known = filter_to_known_classes(split, classes.names)
    scores, has_class = score_as_served(context, model, classes, known), np.isin(split.rows, known.rows)
    return has_class, np.isin(split.rows, known.rows[scores.predicted == scores.labels])
