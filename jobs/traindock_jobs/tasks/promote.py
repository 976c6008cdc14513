"""Run a promote job: compare a model with an endpoint's live one, and say whether the endpoint should move."""

from dataclasses import replace

import numpy as np

from traindock_core.entities import Evidence, Result
from traindock_core.entities.intervals import share_interval
from traindock_core.kinds import PromoteSpec
from traindock_core.process.messages import Send
from traindock_core.process.tasks import JobOrder, Outcome
from traindock_core.store.endpoints import require_live_classes

from ..evaluation.classes import MergedClasses, filter_to_known_classes, match_classes, present_names, require_same_kind
from ..evaluation.paired import judge
from ..evaluation.seen import unseen
from ..objectives import objective_of
from .deploy_context import deploy_context
from .evaluate import score_as_served, split_named


def run(spec: PromoteSpec, order: JobOrder, send: Send) -> Outcome:
    """Score both on the new model's classes, and on the images that neither trained on. The worker makes the move."""
    model, live = order.models[spec.model], order.models.get(order.live_model or "")
    if not live or live.id == model.id:
        return Outcome(result=Result(promoted=not live), live_model=order.live_model)
    if not spec.allow_missing_classes:
        require_live_classes(model, live)
    require_same_kind(model, live)
    with deploy_context(spec, order, send) as context:
        dataset, seen, objective = context.space.dataset(), context.space.seen(), objective_of(model)
        ours, theirs = (MergedClasses(present_names(one, order.dataset, dataset.manifest)) for one in (model, live))
        whole = split_named(dataset, spec.split)
        known = filter_to_known_classes(whole, objective, ours.names)
        split = unseen(known, seen.among(dataset))
        live_split = filter_to_known_classes(
            whole.only(np.isin(whole.rows, split.rows)), objective, theirs.names, ours.names
        )
        scores, live_scores = (
            score_as_served(context, model, ours, split),
            score_as_served(context, live, theirs, live_split),
        )
    shared, live_errors = np.array(match_classes(ours.names, theirs.names)) >= 0, np.zeros(len(split), np.int64)
    live_errors[np.isin(split.rows, live_split.rows)] = live_scores.errors()
    # The live model misses every label that it lacks.
    live_value = live_scores.value * live_scores.terms / max(1, scores.terms)
    verdict, p_value = judge(scores.errors(), live_errors + scores.count_labels(~shared), scores.value - live_value)
    if (on_shared := judge(scores.errors(shared), live_errors))[0] == "worse" and not shared.all():
        verdict, p_value = on_shared  # a new class must not hide that
    top1, live_top1 = (None, None) if model.multi_label else (scores.value, live_value)
    evidence = Evidence(
        dataset=str(spec.dataset),
        split=split.name,
        images=len(split),
        top1=top1,
        top1_interval=share_interval(top1, len(split)),
        live_model=live.id,
        live_top1=live_top1,
        live_top1_interval=share_interval(live_top1, len(split)),
        verdict=verdict,
        p_value=p_value,
        caution=next((one.message for one in seen.warnings(0)), None),
    )
    if model.multi_label:
        evidence = replace(evidence, mean_average_precision=scores.value, live_mean_average_precision=live_value)
    result = Result(
        promoted=verdict == "better" or not spec.if_better,
        evidence=evidence,
        verdict=verdict,
        top1=top1,
        mean_average_precision=evidence.mean_average_precision,
        split=split.name,
        images=len(split),
        seen_images=len(known) - len(split),
        warnings=tuple(seen.warnings(0)),
    )
    return Outcome(result=result, live_model=live.id)
