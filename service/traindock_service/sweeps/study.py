"""Ask Optuna what to try next, and which trials are hopeless. Its study is rebuilt from the records each time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
from optuna.trial import TrialState

from traindock_core.entities import FINAL, Job
from traindock_core.entities.candidates import TrainingCandidate
from traindock_core.entities.sweeps import Range, Space

from .space import combinations, count_combinations
from .trials import candidate_of

_RANDOM_TRIALS = 4  # before the sampler goes by the results
_TRIALS_BEFORE_PRUNING = 2
_TENTHS = range(1, 9)  # of its epochs, at which a trial is compared. Later, stopping it would save little
_FIRST_TENTH_TO_PRUNE = 4  # the learning rate has peaked by then
_TRIES_FOR_A_NEW_ONE = 20

optuna.logging.set_verbosity(optuna.logging.WARNING)


def suggest(
    space: Space, trials: Sequence[Job], tried: Sequence[dict[str, Any]], total: int, seed: int
) -> dict[str, Any]:
    """Return options that no trial has had. `tried` has each trial's, and `total` is how many there will be."""
    if count_combinations(space) > total:
        sampler = optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=(seed + len(trials)) % 2**32)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        distributions = {name: _distribution(values) for name, values in space.items()}
        for job, options in zip(trials, tried, strict=True):
            if options.keys() == space.keys():
                study.enqueue_trial(options)
                _tell(study, study.ask(distributions), job)
        for _ in range(_TRIES_FOR_A_NEW_ONE):
            options = {name: _rounded(value, space[name]) for name, value in study.ask(distributions).params.items()}
            if options not in tried:
                return options
        if count_combinations(space) == float("inf"):
            return options
    return next(options for options in combinations(space) if options not in tried)


def find_hopeless(trials: Sequence[Job], so_far: Mapping[str, TrainingCandidate]) -> list[Job]:
    """Return the running trials whose best epoch is below the median of the finished ones at the same point."""
    pruner = optuna.pruners.MedianPruner(_TRIALS_BEFORE_PRUNING, _FIRST_TENTH_TO_PRUNE)
    study = optuna.create_study(direction="maximize", pruner=pruner)
    for job in filter(candidate_of, trials):
        _tell(study, study.ask(), job)
    unfinished = {id for id, one in so_far.items() if 10 * len(one.curve) <= _TENTHS[-1] * one.total_epochs}
    return [job for job in trials if job.id in unfinished and _report(study.ask(), so_far[job.id]).should_prune()]


def _tell(study: optuna.Study, trial: optuna.Trial, job: Job) -> None:
    if one := candidate_of(job):
        _report(trial, one)
    if one and not one.pruned:  # the loss's part is only enough to break a tie
        study.tell(trial, one.validation_score.value - 1e-7 * min(one.validation_loss, 10))
    elif job.status in FINAL:
        # A pruned trial counts as a bad one, and a failed one as none. A rate that diverges should be avoided.
        is_bad = job.pruned or (job.error and job.error.code == "non_finite_loss")
        study.tell(trial, state=TrialState.PRUNED if is_bad else TrialState.FAIL)


def _report(trial: optuna.Trial, one: TrainingCandidate) -> optuna.Trial:
    """Report a curve in tenths of its planned length, so that trials with other numbers of epochs compare."""
    epochs = range(1, len(one.curve) + 1)
    for tenth in _TENTHS:
        if 1 <= (epoch := tenth * one.total_epochs / 10) <= len(epochs):
            trial.report(float(np.interp(epoch, epochs, one.curve)), tenth)
    return trial


def _distribution(values: Range | list[Any]) -> BaseDistribution:
    if isinstance(values, list):
        return CategoricalDistribution(values)
    if isinstance(values.low, int):
        return IntDistribution(values.low, int(values.high), log=values.log)
    return FloatDistribution(values.low, values.high, log=values.log)


def _rounded(value: Any, values: Range | list[Any]) -> Any:
    """Keep three digits of a sampled number, so that the table shows exactly what was trained."""
    if (
        isinstance(values, Range)
        and isinstance(value, float)
        and values.low <= (short := float(f"{value:.3g}")) <= values.high
    ):
        return short
    return value
