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


def candidate_spec(spec: TrainSpec, name: str) -> TrainSpec:
    """Return the options of one candidate. Those that the request states hold for every candidate."""
    if name == DEFAULTS:
        return replace(spec, try_candidates=False, model=TrainSpec.model, preset=TrainSpec.preset)
    return replace(spec, try_candidates=False, strategy=name)


def candidate_names(spec: TrainSpec, backbone: Backbone, dataset: DatasetStats, device: DeviceInfo) -> list[str]:
    """Return a job's candidates in the order that they train, or raise `Invalid` if its options allow none.

    `backbone` is that of the request's `model`. A candidate is left out if it conflicts with a stated option, or has
    the same plan as an earlier one.
    """
    plans: dict[str, object] = {}
    refusals = []
    for name in (DEFAULTS, *(_worth_trying(backbone, device) if spec.strategy == AUTO else [spec.strategy])):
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
