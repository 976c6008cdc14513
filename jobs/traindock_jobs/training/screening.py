"""Choose among candidates by cross-validation on the training split, in two races that each drop clear losers early.

First, ridge probes of a growing sample choose a backbone. A probe would understate a plan that trains layers.
So its candidates and the defaults then really train, on folds.

A fold is a view of the dataset with other splits, which the ordinary trainer fits. The job's standings keep each
finished fold, so screening needs no checkpoint.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial

import torch

from traindock_core.entities.candidates import Screened
from traindock_core.planning.plan import Plan
from traindock_core.planning.screening import MOST_HELD_OUT, SAMPLE_SIZES, count_folds

from ..data.sampler import Indices, sequential_batches
from ..data.split_loaders import SplitLoaders
from ..datasets.folds import deal_folds
from ..datasets.stored import Split
from ..devices import Device
from ..evaluation.probe import leave_group_out_scores, probe_sample
from ..models.network import Network
from ..models.weights import weights_checksum
from ..reporting.monitor import Monitor
from ..tasks import ImageScores, objective_for
from .run import TrainingRun
from .trainer import fit, plan_run, reporting_lack_of_memory

_CLEAR = 1.64  # standard errors, for 95% sure
_NEGLIGIBLE_GAIN = 0.01  # of a backbone, which is not worth more images


@dataclass(frozen=True)
class Measurement:
    """One candidate's results in one round."""

    model: str
    scores: ImageScores
    seconds: float


Scorer = Callable[[TrainingRun, Device, Monitor], ImageScores]
# Given a candidate's name and the round's description, this runs a scorer. It gives None if the candidate is left out.
Measure = Callable[[str, str, Scorer], Measurement | None]


def race_probes(names: Sequence[str], train: Split, groups: Indices, measure: Measure) -> tuple[Screened, ...]:
    """Probe each head on ever larger samples, while it may still beat the leader. Return them, the best first."""
    rows: dict[str, Screened] = {}
    strata, order = objective_for(train).strata(train.labels), list[str]()
    for number, most in enumerate(SAMPLE_SIZES, 1):
        sample = probe_sample(strata, most)
        scorer = partial(_probe, train.only(sample), groups[sample])
        found = {name: one for name in names if (one := measure(name, f"in a probe of {len(sample)} images", scorer))}
        ranked = sorted(found, key=lambda name: (-found[name].scores.value, found[name].scores.loss))
        order = [*ranked, *(name for name in order if name not in names)]
        for name in ranked:
            row = _screened(name, found[name], found[ranked[0]])
            seconds = round(row.seconds + (rows[name].seconds if name in rows else 0), 2)
            rows[name] = replace(row, method="probe", rounds=number, seconds=seconds)
        names = [*ranked[:1], *(name for name in ranked[1:] if _may_overtake(rows[name], rows[ranked[0]]))]
        if len(names) < 2 or len(sample) == len(train):
            break
    return tuple(rows[name] for name in order)


def race_folds(
    names: Sequence[str], so_far: Sequence[Screened], train: Split, groups: Indices, measure: Measure
) -> Iterator[tuple[Screened, ...]]:
    """Train the candidates on one fold after another, until the best rival clearly beats the first or loses to it.

    Yield the pooled results after each fold. With those as `so_far`, a later attempt goes on from there.
    """
    count, held_out = count_folds(len(train))
    folds = deal_folds(groups, objective_for(train).strata(train.labels), count)
    total = min(held_out, folds.max() + 1) if folds.any() else 0
    for fold in range(so_far[0].rounds if so_far else 0, total):
        earlier = {one.name: one for one in so_far}
        if len(names := list(earlier) or names) < 2 or (so_far and _is_decided(so_far)):
            return
        scorer = partial(_fit, train.only(folds != fold), train.only(folds == fold).sample(MOST_HELD_OUT))
        found = {name: one for name in names if (one := measure(name, f"on fold {fold + 1} of {total}", scorer))}
        if not found:
            return
        first = next(iter(found.values()))
        so_far = tuple(_pooled(earlier.get(name), _screened(name, one, first)) for name, one in found.items())
        yield so_far


def _probe(sample: Split, groups: Indices, run: TrainingRun, device: Device, monitor: Monitor) -> ImageScores:
    """The features are those that the head would train on, so the cache serves both."""
    plan, dataset = Plan.of(plan_run(run, device)), run.dataset.resplit(train=sample.rows)
    with reporting_lack_of_memory(device), ExitStack() as held, torch.no_grad():
        network = Network(run.backbone, run.weights, len(dataset.manifest.classes), plan, device, seed=0)
        with monitor.phase("features", images=len(sample)):
            loaders = SplitLoaders(dataset, plan, 0, device, monitor, run.cache, held)
            loader = loaders.as_served(loaders.inputs("train", network, weights_checksum(run.weights)))
        batches = monitor.timed(loader.batches(sequential_batches(len(sample), device.inference_batch_size(plan))))
        features = torch.cat([network.embed(batch.inputs).float().cpu() for batch in batches])
    return leave_group_out_scores(features.numpy(), sample.labels, groups, objective_for(sample))


def _fit(train: Split, held_out: Split, run: TrainingRun, device: Device, monitor: Monitor) -> ImageScores:
    dataset = run.dataset.resplit(train=train.rows, validation=held_out.rows)
    scores = fit(replace(run, dataset=dataset), device, monitor).scores
    assert scores
    return scores


def _screened(name: str, own: Measurement, reference: Measurement) -> Screened:
    return Screened(
        name=name,
        model=own.model,
        method="folds",
        score=replace(own.scores.as_score("train", may_resample=False), interval=None),
        error=own.scores.error_of_difference(reference.scores),
        rounds=1,
        seconds=round(own.seconds, 2),
    )


def _pooled(earlier: Screened | None, latest: Screened) -> Screened:
    if not earlier:
        return latest
    before, now = earlier.score.images or 0, latest.score.images or 0
    value = (before * earlier.score.value + now * latest.score.value) / (before + now)
    return replace(
        latest,
        score=replace(latest.score, value=value, images=before + now),
        error=math.hypot(before * earlier.error, now * latest.error) / (before + now),
        rounds=earlier.rounds + 1,
        seconds=round(earlier.seconds + latest.seconds, 2),
    )


def _may_overtake(one: Screened, leader: Screened) -> bool:
    """One more image's worth of doubt keeps two probes with the same answers on a small sample in the race."""
    doubt = math.hypot(one.error, 1 / (one.score.images or 1))
    return one.score.value + _CLEAR * doubt > leader.score.value + _NEGLIGIBLE_GAIN


def _is_decided(rows: Sequence[Screened]) -> bool:
    best = max(rows[1:], key=lambda one: one.score.value)
    return abs(best.score.value - rows[0].score.value) > _CLEAR * best.error
