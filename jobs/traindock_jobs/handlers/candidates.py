"""Train a job's candidates one after another, and find the one that does best on validation.

Each ends with an ordinary checkpoint, and the job's record keeps the standings. So none trains twice.
A job that screens its candidates trains only the first of their ranking, or the next if that is left out.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec

from traindock_core.entities import Job
from traindock_core.entities.candidates import Standings
from traindock_core.entities.metrics import EpochMetrics
from traindock_core.entities.progress import Progress
from traindock_core.entities.spec import Choice
from traindock_core.errors import OUT_OF_MEMORY, Stopped, TraindockError
from traindock_core.options import AUTO
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.candidates import DEFAULTS, candidate_names, candidate_spec, screens
from traindock_core.planning.plan import SMALLEST_MICRO_BATCH
from traindock_core.planning.screening import probe_names
from traindock_core.process.messages import CandidateChanged, JobWarning, Planned, Report

from ..datasets.folds import find_groups
from ..devices import Device
from ..models.state import CheckpointState
from ..reporting.monitor import Monitor
from ..training.checkpoints import Checkpointer
from ..training.run import TrainingRun
from ..training.screening import Measurement, Scorer, race_folds, race_probes
from ..training.trainer import fit, plan_run
from .checkpoint_store import CheckpointStore
from .workspace import Workspace

_ONE_CANDIDATES_FAULTS = (
    "weights_unavailable",
    "bad_weights",
    "cannot_cache",
    "non_finite_features",
    "non_finite_loss",
)


class CandidateSearch:
    """Takes one attempt of a job through the candidates that it has left."""

    def __init__(
        self, job: Job, run: TrainingRun, device: Device, monitor: Monitor, space: Workspace, store: CheckpointStore
    ) -> None:
        self._run, self._device, self._monitor, self._space, self._store = run, device, monitor, space, store
        self.standings = job.standings
        self._first_step = job.standings.steps
        self._planned = job.plan and job.plan["candidate"].value  # the candidate that the job's plan is of
        self._left_out_seconds = 0.0
        self._states: dict[str, CheckpointState] = {}  # by name, until the trainer takes one

    def train_rest(self) -> None:
        """Train the interrupted candidate, if any, and then every other that is not in the standings."""
        run, monitor = self._run, self._monitor
        self._resume()
        if screens(run.spec) and not (self.standings.candidates or self._states):
            self._screen()
        ranked = [one.name for one in self.standings.ranking]
        # Each attempt lists them anew, as it may have another device or rate than one that left a candidate out.
        listed = ranked or self._listed()
        trained = [one.name for one in self.standings.candidates]
        names = list(dict.fromkeys((*trained, *self._states, *listed)))
        for place, name in enumerate(names[len(trained) :], len(trained) + 1):
            if ranked and self.standings.best:
                break
            with self._trying(name, is_needed=place == len(names) and not self.standings.best):
                self._fit(name, "chosen by screening" if ranked else f"{place} of {len(names)}")
            monitor.send(self.standings)

    def best_run(self) -> TrainingRun:
        """Return the run that starts from the best candidate's last state, and so has no steps left."""
        best, monitor = self.standings.best, self._monitor
        assert best
        state = self._store.latest(self._run.output, best.step)
        if state and state.values.get("candidate") == best.name:
            self._states[best.name] = state
            epochs = [*map(EpochMetrics.from_json, state.values["epochs"])]
            monitor.report(loss=round(epochs[-1].train_loss, 5), images_per_second=epochs[-1].timing.images_per_second)
        else:  # it is lost, and training again gives the same weights
            epochs = []
        run = self._run_of(best.name, f"which did best {'in screening' if self.standings.folded else 'on validation'}")
        monitor.send(CandidateChanged(name=best.name, model=best.model, place=None, epochs=epochs))
        others = sum(one.seconds for one in self.standings.candidates if one is not best)
        monitor.add_seconds("other_candidates", others + self._left_out_seconds)
        if screening := self.standings.screening:
            monitor.add_seconds("screening", sum(one.seconds for one in screening))
        return replace(
            run,
            spec=replace(run.spec, learning_rate=None),  # a retry may have another than the one that it trained with
            notes=run.notes | {"step_mode": self.standings.plans[best.name]["step_mode"]},
            checkpointer=None,
            candidates=[replace(one, kept=one is best) for one in self.standings.candidates],
            screening=screening,
        )

    def _listed(self) -> list[str]:
        run, probed = self._run, self.standings.probed
        backbone = BACKBONES[probed[0].model] if probed else run.backbone
        return candidate_names(run.spec, backbone, run.dataset.manifest.stats, self._device.describe())

    def _screen(self) -> None:
        """Run what is left of the two races. The standings keep the probes' result, and that of each fold."""
        run, monitor, train = self._run, self._monitor, self._run.dataset.split("train").labelled_by_people()
        with monitor.phase("screening"):
            groups = find_groups(train, monitor.report, searches=run.find_relatives)
        if not self.standings.probed:
            names = probe_names(run.spec, run.dataset.manifest.stats, self._device.describe())
            self._publish(probed=race_probes(names, train, groups, self._measure))
        for folded in race_folds(self._listed(), self.standings.folded, train, groups, self._measure):
            self._publish(folded=folded)

    def _publish(self, **changes: Any) -> None:
        self.standings = replace(self.standings, **changes)
        self._monitor.send(self.standings)

    def _measure(self, name: str, place: str, scorer: Scorer) -> Measurement | None:
        """Run a round of screening. The job shows the plan for the whole dataset, and none of the round's epochs."""
        monitor, device, started = self._monitor, self._device, time.monotonic()

        def relay(report: Report) -> None:
            if self._checkpointer(name).stop_requested():
                raise Stopped
            if isinstance(report, Progress):
                monitor.report(phase_done=report.phase_done, phase_total=report.phase_total)

        with self._trying(name, is_needed=False):
            run = self._run_of(name, "in screening")
            choices = plan_run(run, device)
            self._publish(plans=self.standings.plans | {name: choices})  # which keeps its smaller micro-batches
            environment = device.describe().environment(device.runtime.name, str(choices["precision"].value))
            monitor.send(CandidateChanged(name=name, model=run.spec.model, place=place))
            monitor.send(Planned(plan=choices | run.notes, environment=environment, first_step=0))
            with monitor.phase("screening"):
                scores = scorer(replace(run, earlier_plan=choices, checkpointer=None), device, Monitor(device, relay))
            return Measurement(run.spec.model, scores, time.monotonic() - started)
        return None

    @contextmanager
    def _trying(self, name: str, *, is_needed: bool) -> Iterator[None]:
        """Leave the candidate out with a warning if it fails by a fault of its own, unless the job needs it."""
        started = time.monotonic()
        try:
            with self._monitor.apart(), self._run.cache.briefly():
                yield
        except TraindockError as error:
            if not self._may_leave_out(name, error) or is_needed:
                raise
            self._left_out_seconds += time.monotonic() - started
            self._monitor.send(JobWarning("candidate_left_out", f"The candidate {name} was left out. {error.message}"))

    def _resume(self) -> None:
        """Take over the state of the candidate that was interrupted."""
        if state := self._run.earlier_state():
            if "leader" in state.tensors:
                self._unnest(state)
            name, trained = state.values.get("candidate"), [one.name for one in self.standings.candidates]
            if name and name == self._planned and name not in trained:
                self._states[name] = state
                self._first_step += state.values["step"]

    def _unnest(self, state: CheckpointState) -> None:
        """Store the parts of a checkpoint of format 2 or 3 apart. `migrations.trials` has converted its values."""
        self.standings = msgspec.convert(state.values.pop("nested"), Standings)
        self._first_step = self.standings.steps
        self._monitor.send(self.standings)
        (path := self._run.output / "leader.safetensors").write_bytes(state.tensors.pop("leader")["file"].numpy().data)
        assert self.standings.best
        self._store_state(self.standings.best.name, 0, CheckpointState.load(path))
        if name := state.values["candidate"]:
            self._store_state(name, state.values["step"], state)

    def _fit(self, name: str, place: str) -> None:
        run = self._run_of(name, "as one of several")
        self._monitor.send(CandidateChanged(name=name, model=run.spec.model, place=place))
        fitted = fit(run, self._device, self._monitor)
        self._store_state(name, fitted.state.values["step"], fitted.state)
        candidate = replace(
            fitted.candidate,
            name=name,
            model=run.spec.model,
            strategy=fitted.plan.strategy,
            image_size=fitted.plan.image_size,
            seconds=round(self._monitor.total_seconds(), 2),
            step=self.standings.steps + fitted.state.values["step"],
        )
        trained, plans = self.standings.candidates, self.standings.plans
        self.standings = replace(self.standings, candidates=(*trained, candidate), plans=plans | {name: fitted.choices})

    def _store_state(self, name: str, step: int, state: CheckpointState) -> None:
        self._checkpointer(name).store(step, state, wait=True)

    def _checkpointer(self, name: str) -> Checkpointer:
        assert self._run.checkpointer
        return replace(self._run.checkpointer, candidate=name, earlier_steps=self.standings.steps)

    def _may_leave_out(self, name: str, error: TraindockError) -> bool:
        """Return whether the fault is this candidate's alone, and another attempt would not mend it."""
        if error.code != OUT_OF_MEMORY:
            return error.code in _ONE_CANDIDATES_FAULTS
        plan = plan_run(self._run_of(name, ""), self._device)
        self.standings = replace(self.standings, plans=self.standings.plans | {name: plan})
        return plan["micro_batch_size"].value in range(SMALLEST_MICRO_BATCH + 1)

    def _run_of(self, name: str, why: str) -> TrainingRun:
        run, spec = self._run, candidate_spec(self._run.spec, name)
        notes = {"candidate": Choice(name, f"{spec.model}, {why}")}
        if name != DEFAULTS and run.spec.strategy == AUTO:
            notes["strategy"] = Choice(spec.strategy, "one of the candidates")
        if spec.model != run.spec.model:
            backbone, weights = self._space.backbone_and_weights(spec.model)
            run = replace(run, backbone=backbone, weights=weights, weights_classes=())
        # The job's plan is the newer. It has smaller micro-batches if memory ran out.
        return replace(
            run,
            spec=spec,
            notes=notes,
            first_step=self._first_step,
            earlier_plan=run.earlier_plan if name == self._planned else self.standings.plans.get(name),
            earlier_state=lambda: self._states.pop(name, None),
            checkpointer=self._checkpointer(name),
        )
