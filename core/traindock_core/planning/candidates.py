"""List the plans that a job with `try_candidates` trains, to keep the best of them."""

import sys
from dataclasses import replace

from ..entities.hardware import DeviceInfo
from ..errors import Invalid
from ..kinds import TrainSpec
from ..kinds.train import STRATEGIES
from ..options import AUTO
from .backbones import BACKBONES, Backbone
from .planner import DatasetStats, make_plan

DEFAULTS = "defaults"  # the candidate that a request with no model and no preset gets. The others are strategies
SCREENED = ("dinov2_base", "siglip2_base", "convnext_tiny")  # the first is the `model` that the preset accurate gives


def screens(spec: TrainSpec) -> bool:
    """Return whether a job chooses its backbone, and then its candidate, by cross-validation."""
    return bool(spec.try_candidates) and (spec.preset, spec.model) == ("accurate", SCREENED[0])


def candidate_name(spec: TrainSpec, model: str, strategy: str) -> str:
    """Return a candidate's name, which has its model unless that is the job's."""
    return strategy if model == spec.model else f"{model}:{strategy}"


def candidate_spec(spec: TrainSpec, name: str) -> TrainSpec:
    """Return the options of one candidate. Those that the request states hold for every candidate."""
    if name == DEFAULTS:
        return replace(spec, try_candidates=False, model=TrainSpec.model, preset=TrainSpec.preset)
    model, _, strategy = name.rpartition(":")
    return replace(spec, try_candidates=False, model=model or spec.model, strategy=strategy)


def candidate_names(spec: TrainSpec, backbone: Backbone, dataset: DatasetStats, device: DeviceInfo) -> list[str]:
    """Return a job's candidates in the order that they train, or raise `Invalid` if its options allow none.

    `backbone` is that of the request's `model`, or one that it screens. A candidate is left out if it conflicts with
    a stated option, or has the same plan as an earlier one.
    """
    plans: dict[str, object] = {}
    refusals = []
    model = backbone.name if screens(spec) else spec.model
    strategies = _worth_trying(backbone, device) if spec.strategy == AUTO else (spec.strategy,)
    for name in (DEFAULTS, *(candidate_name(spec, model, strategy) for strategy in strategies)):
        one = candidate_spec(spec, name)
        network = BACKBONES[one.model] if name == DEFAULTS else backbone
        try:
            choices = make_plan(one, network, dataset, device, cache_room=sys.maxsize)
        except Invalid as refusal:
            refusals.append(refusal)
        else:
            if (plan := (one.model, [choice.value for choice in choices.values()])) not in plans.values():
                plans[name] = plan
    if not plans:
        raise refusals[-1]
    return list(plans)


def _worth_trying(backbone: Backbone, device: DeviceInfo) -> tuple[str, ...]:
    if device.is_accelerator or backbone.weights is None:
        return STRATEGIES
    return ("head",) if backbone.probe_size else ("head", "top")
