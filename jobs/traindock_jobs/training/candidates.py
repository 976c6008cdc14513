"""Train a job's candidates one after another, and finish the one that does best on validation.

Every checkpoint also holds the standings and the leader's last state, so that no finished candidate trains again.
"""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from traindock_core.entities.metrics import TrainingCandidate
from traindock_core.entities.spec import Choice
from traindock_core.errors import OUT_OF_MEMORY, TraindockError
from traindock_core.options import AUTO
from traindock_core.planning.backbones import Backbone
from traindock_core.planning.candidates import DEFAULTS, candidate_names, candidate_spec
from traindock_core.planning.plan import SMALLEST_MICRO_BATCH
from traindock_core.process.messages import CandidateChanged, JobWarning, Planned, Report, Resumed

from ..devices import Device
from ..models.state import CheckpointState
from ..reporting.monitor import Monitor
from .run import Trained, TrainingRun
from .trainer import fit, train

FindBackbone = Callable[[str], tuple[Backbone, Path | None]]
Choices = dict[str, Choice]

_LEADER = "leader.safetensors"
_ONE_CANDIDATES_FAULTS = (
    "weights_unavailable",
    "bad_weights",
    "cannot_cache",
    "non_finite_features",
    "non_finite_loss",
)


@dataclass
class _Standings:
    """How far the job has come. Checkpoints store it under these names."""

    in_training: str | None = None
    finished: dict[str, TrainingCandidate] = field(default_factory=dict)
    plans: dict[str, Choices] = field(default_factory=dict)
    steps: int = 0  # of the finished candidates
    left_out_seconds: float = 0

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        """Build the standings from a checkpoint's values."""
        finished = {name: TrainingCandidate(**one) for name, one in values["finished"].items()}
        plans = {name: {key: Choice(**one) for key, one in plan.items()} for name, plan in values["plans"].items()}
        return replace(cls(**values), finished=finished, plans=plans)

    @property
    def leader(self) -> str:
        """The finished candidate with the best validation score. Loss breaks a tie."""
        ranks = {name: (-one.validation_score.value, one.validation_loss) for name, one in self.finished.items()}
        return min(ranks, key=ranks.__getitem__)


def train_best_candidate(run: TrainingRun, device: Device, monitor: Monitor, find: FindBackbone) -> Trained:
    """Do what `train` does, with the best of the job's candidates. Only that one is scored on the test split."""
    return _Contest(run, device, monitor, find).complete()


class _Contest:
    """Holds the standings of one job's candidates, and runs each in turn."""

    def __init__(self, run: TrainingRun, device: Device, monitor: Monitor, find: FindBackbone) -> None:
        self._run, self._device, self._monitor, self._find = run, device, monitor, find
        self._send, monitor.send = monitor.send, self._send_as_candidate
        self._leader_file = run.output / _LEADER
        self._state: CheckpointState | None = None  # of the candidate that was interrupted
        self._standings = standings = self._restore() or _Standings()
        self._first_step = standings.steps + (self._state.values["step"] if self._state else 0)
        # The job's plan is newer than a checkpoint's. It has smaller micro-batches if memory ran out.
        if run.earlier_plan and (of := run.earlier_plan.get("candidate")):
            standings.plans[str(of.value)] = run.earlier_plan
        if run.checkpointer:
            run.checkpointer.also_save, run.checkpointer.earlier_steps = self._save, standings.steps

    def complete(self) -> Trained:
        run, standings = self._run, self._standings
        # Each attempt lists them anew, as it may have another device or rate than one that left a candidate out.
        listed = candidate_names(run.spec, run.backbone, run.dataset.manifest.stats, self._device.describe())
        names = list(dict.fromkeys(filter(None, (*standings.finished, standings.in_training, *listed))))
        for place, name in list(enumerate(names, 1))[len(standings.finished) :]:
            standings.in_training, started = name, time.monotonic()
            try:
                with self._monitor.apart(), run.cache.briefly():
                    self._fit(name, f"{place} of {len(names)}")
            except TraindockError as error:
                if not self._may_leave_out(name, error) or (place == len(names) and not standings.finished):
                    raise
                standings.left_out_seconds += time.monotonic() - started
                self._send(JobWarning("candidate_left_out", f"The candidate {name} was left out. {error.message}"))
            standings.in_training = self._state = None
            if checkpointer := run.checkpointer:
                checkpointer.earlier_steps = standings.steps
                checkpointer.store(0, CheckpointState(), wait=False)
        return self._finish(standings.leader)

    def _fit(self, name: str, place: str) -> None:
        standings, run = self._standings, self._run_of(name)
        self._send(CandidateChanged(name=name, model=run.spec.model, place=place))
        fitted = fit(replace(run, earlier_state=self._take_state), self._device, self._monitor)
        standings.steps += fitted.state.values["step"]
        standings.finished[name] = TrainingCandidate(
            name=name,
            model=run.spec.model,
            strategy=fitted.plan.strategy,
            image_size=fitted.plan.image_size,
            validation_score=fitted.kept.validation_score,
            validation_loss=fitted.loss,
            seconds=round(self._monitor.total_seconds(), 2),
        )
        if standings.leader == name:
            self._leader_file.write_bytes(fitted.state.to_bytes())

    def _may_leave_out(self, name: str, error: TraindockError) -> bool:
        """Return whether the fault is this candidate's alone, and another attempt would not mend it."""
        if error.code == OUT_OF_MEMORY and (plan := self._standings.plans.get(name)):
            return plan["micro_batch_size"].value in range(SMALLEST_MICRO_BATCH + 1)
        return error.code in _ONE_CANDIDATES_FAULTS

    def _finish(self, name: str) -> Trained:
        """Load the winner's last state, which leaves it no steps, and let the trainer score and export it."""
        finished, run = self._standings.finished, self._run_of(name)
        run = replace(
            run,
            spec=replace(run.spec, learning_rate=None),  # a retry may have another than the one that it trained with
            earlier_state=lambda: CheckpointState.load(self._leader_file),
            checkpointer=None,
            candidates=[replace(one, kept=one.name == name) for one in finished.values()],
        )
        others = sum(one.seconds for one in finished.values() if one.name != name)
        self._monitor.add_seconds("other_candidates", others + self._standings.left_out_seconds)
        return train(run, self._device, self._monitor)

    def _run_of(self, name: str) -> TrainingRun:
        spec = candidate_spec(self._run.spec, name)
        run = replace(self._run, spec=spec, earlier_plan=self._standings.plans.get(name))
        if run.spec.model == self._run.spec.model:
            return run
        backbone, weights = self._find(run.spec.model)
        return replace(run, backbone=backbone, weights=weights, weights_classes=())

    def _send_as_candidate(self, report: Report) -> None:
        """Pass on a report of the trainer's, which takes each candidate for a job of its own."""
        standings, spec = self._standings, self._run.spec
        is_kept = standings.in_training is None
        if isinstance(report, Planned):
            name = standings.in_training or standings.leader
            why = "which did best on validation" if is_kept else "as one of several"
            plan = report.plan | {"candidate": Choice(name, f"{candidate_spec(spec, name).model}, {why}")}
            if name != DEFAULTS and spec.strategy == AUTO:
                plan["strategy"] = Choice(name, "one of the candidates")
            if is_kept:
                plan["step_mode"] = standings.plans[name]["step_mode"]
            standings.plans[name] = plan
            report = replace(report, plan=plan, first_step=self._first_step)
        elif isinstance(report, Resumed) and is_kept:
            kept, last = standings.finished[standings.leader], report.epochs[-1]
            self._monitor.report(loss=round(last.train_loss, 5), images_per_second=last.timing.images_per_second)
            report = CandidateChanged(name=kept.name, model=kept.model, place=None, epochs=report.epochs)
        elif isinstance(report, Resumed):
            report = replace(report, step=self._first_step)
        self._send(report)

    def _take_state(self) -> CheckpointState | None:
        state, self._state = self._state, None
        return state

    def _save(self, state: CheckpointState) -> None:
        state.values["standings"] = asdict(self._standings)
        if self._standings.finished:
            state.put_arrays("leader", {"file": np.fromfile(self._leader_file, np.uint8)})

    def _restore(self) -> _Standings | None:
        if not (state := self._run.earlier_state()):
            return None
        if leader := state.tensors.pop("leader", None):
            self._leader_file.write_bytes(leader["file"].numpy().data)
        standings = _Standings.from_json(state.values["standings"])
        self._state = state if standings.in_training else None
        return standings
