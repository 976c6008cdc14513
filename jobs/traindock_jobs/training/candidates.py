"""Train a job's candidates one after another, and finish the one that does best on validation.

Every checkpoint also holds the standings and the leader's last state, so that no finished candidate trains again.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec
import numpy as np

from traindock_core.entities.metrics import TrainingCandidate
from traindock_core.entities.spec import Choice
from traindock_core.errors import TraindockError
from traindock_core.options import AUTO
from traindock_core.planning.backbones import Backbone
from traindock_core.planning.candidates import DEFAULTS, candidate_names, candidate_spec
from traindock_core.process.messages import CandidateChanged, JobWarning, Planned, Report, Resumed

from ..devices import Device
from ..models.state import CheckpointState
from ..reporting.monitor import Monitor
from .run import Trained, TrainingRun
from .trainer import fit, train

FindBackbone = Callable[[str], tuple[Backbone, Path | None]]
Choices = dict[str, Choice]

_LEADER = "leader.safetensors"
_ONE_CANDIDATES_FAULTS = ("weights_unavailable", "non_finite_loss", "cannot_cache")


@dataclass
class _Standings:
    """How far the job has come. Checkpoints store it under these names."""

    waiting: list[str]  # the first of them is in training
    finished: dict[str, TrainingCandidate] = field(default_factory=dict)
    plans: dict[str, Choices] = field(default_factory=dict)

    @property
    def leader(self) -> str:
        """The finished candidate with the lowest loss. On few images, that is a steadier guide than top-1."""
        return min(self.finished, key=lambda name: self.finished[name].validation_loss)


def train_best_candidate(run: TrainingRun, device: Device, monitor: Monitor, find: FindBackbone) -> Trained:
    """Do what `train` does, with the best of the job's candidates. Only that one is scored on the test split."""
    return _Contest(run, device, monitor, find).complete()


class _Contest:
    """Holds the standings of one job's candidates, and runs each in turn."""

    def __init__(self, run: TrainingRun, device: Device, monitor: Monitor, find: FindBackbone) -> None:
        self._run, self._device, self._monitor, self._find = run, device, monitor, find
        self._leader_file = run.output / _LEADER
        self._state: CheckpointState | None = None  # of the candidate that was interrupted
        self._first_step = 0
        self._standings = self._restore() or _Standings(
            candidate_names(run.spec, run.backbone, run.dataset.manifest.stats, device.describe())
        )
        # The job's plan is newer than a checkpoint's. It has smaller micro-batches if memory ran out.
        if run.earlier_plan and (of := run.earlier_plan.get("candidate")):
            self._standings.plans[str(of.value)] = run.earlier_plan
        if run.checkpointer:
            run.checkpointer.also_save = self._save

    def complete(self) -> Trained:
        standings = self._standings
        while standings.waiting:
            try:
                self._fit(standings.waiting[0])
            except TraindockError as error:
                is_last_hope = len(standings.waiting) == 1 and not standings.finished
                if is_last_hope or error.code not in _ONE_CANDIDATES_FAULTS:
                    raise
                words = f"The candidate {standings.waiting[0]} was left out. {error.message}"
                self._monitor.send(JobWarning("candidate_left_out", words))
            del standings.waiting[0]
            self._state = None
            if checkpointer := self._run.checkpointer:
                checkpointer.store(0, CheckpointState(), wait=False)
        return self._finish(standings.leader)

    def _fit(self, name: str) -> None:
        standings, run, monitor = self._standings, self._run_of(name), self._monitor_of(name)
        place = f"{len(standings.finished) + 1} of {len(standings.finished) + len(standings.waiting)}"
        monitor.send(CandidateChanged(name=name, model=run.spec.model, place=place))
        fitted = fit(replace(run, earlier_state=self._take_state), self._device, monitor)
        standings.finished[name] = TrainingCandidate(
            name=name,
            model=run.spec.model,
            strategy=fitted.plan.strategy,
            image_size=fitted.plan.image_size,
            validation_top1=fitted.top1,
            validation_loss=fitted.loss,
            seconds=round(monitor.total_seconds(), 2),
        )
        if standings.leader == name:
            self._leader_file.write_bytes(fitted.state.to_bytes())

    def _finish(self, name: str) -> Trained:
        """Load the winner's last state, which leaves it no steps, and let the trainer score and export it."""
        finished, monitor = self._standings.finished, self._monitor_of(name)
        run = replace(
            self._run_of(name),
            earlier_state=lambda: CheckpointState.load(self._leader_file),
            checkpointer=None,
            candidates=[replace(one, kept=one.name == name) for one in finished.values()],
        )
        for phase in self._monitor.phases():
            monitor.add_seconds(phase.name, phase.seconds)
        monitor.add_seconds("other_candidates", sum(one.seconds for one in finished.values() if one.name != name))
        return train(run, self._device, monitor)

    def _run_of(self, name: str) -> TrainingRun:
        spec = candidate_spec(self._run.spec, name)
        run = replace(self._run, spec=spec, earlier_plan=self._standings.plans.get(name))
        if run.spec.model == self._run.spec.model:
            return run
        backbone, weights = self._find(run.spec.model)
        return replace(run, backbone=backbone, weights=weights, weights_classes=())

    def _monitor_of(self, name: str) -> Monitor:
        """Return a monitor for one candidate's figures, whose reports say which candidate they are of."""
        standings, spec = self._standings, self._run.spec
        model = candidate_spec(spec, name).model
        is_kept = not standings.waiting

        def send(report: Report) -> None:
            if isinstance(report, Planned):
                why = f"{model}, which had the lowest validation loss" if is_kept else f"{model}, as one of several"
                plan = report.plan | {"candidate": Choice(name, why)}
                if name != DEFAULTS and spec.strategy == AUTO:
                    plan["strategy"] = Choice(name, "one of the candidates")
                if is_kept:
                    plan["step_mode"] = standings.plans[name]["step_mode"]
                standings.plans[name] = plan
                report = replace(report, plan=plan, first_step=self._first_step)
            elif isinstance(report, Resumed) and is_kept:
                report = CandidateChanged(name=name, model=model, place=None, epochs=report.epochs)
            self._monitor.send(report)

        return Monitor(self._device, send)

    def _take_state(self) -> CheckpointState | None:
        state, self._state = self._state, None
        return state

    def _save(self, state: CheckpointState) -> None:
        state.values["standings"] = msgspec.to_builtins(self._standings)
        if self._standings.finished:
            state.put_arrays("leader", {"file": np.fromfile(self._leader_file, np.uint8)})

    def _restore(self) -> _Standings | None:
        if not (state := self._run.earlier_state()):
            return None
        if leader := state.tensors.pop("leader", None):
            self._leader_file.write_bytes(leader["file"].numpy().data)
        if "step" in state.values:  # else it was stored between two candidates
            self._state, self._first_step = state, state.values["step"]
        return msgspec.convert(state.values["standings"], _Standings)
