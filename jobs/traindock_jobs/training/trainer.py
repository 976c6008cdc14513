"""Carry out one training run, from pretrained weights to exported files."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from typing import TextIO

import numpy as np
import torch

from traindock_core.class_names import match_classes
from traindock_core.entities import METRICS, Agreement
from traindock_core.entities.metrics import DoubtfulLabel, Metrics, Timing
from traindock_core.entities.spec import Choice
from traindock_core.errors import OUT_OF_MEMORY, TraindockError
from traindock_core.planning.budgets import MOST_EPOCHS, plan_job
from traindock_core.planning.forecast import Cost, expected_gflops, forecast
from traindock_core.planning.plan import Plan
from traindock_core.planning.planner import awaits_probe, choices_after_probe
from traindock_core.process.messages import Planned, Resumed

from ..data.loaders import Loader
from ..data.sampler import shuffled_batches
from ..data.split_loaders import SplitLoaders
from ..devices import Device
from ..evaluation.inference import predict_logits, score
from ..evaluation.label_review import leave_one_out_evidence
from ..evaluation.reference_sample import fit_references, try_on_strangers
from ..evaluation.threshold_curves import threshold_curves
from ..models.network import Network
from ..models.references import References
from ..models.weights import weights_checksum
from ..reporting.diagnosis import RunSummary, diagnose
from ..reporting.monitor import Monitor
from ..reporting.peak import matrix_tflops
from ..reporting.tensorboard import write_events
from ..tasks import ImageScores, Objective, objective_for, task_of
from .augmentation_probe import measure_augmentation, measure_feature_crop
from .depth import measure_skipping
from .exporting import write_model
from .loop import TrainingLoop
from .run import Fitted, Trained, TrainingRun
from .schedule import BudgetedSchedule, LearningRateSchedule

STEPS = "steps.csv"
TENSORBOARD = "events.out.tfevents.traindock"
_IMAGES_TO_CENTRE_ON = 256


def train(run: TrainingRun, device: Device, monitor: Monitor) -> Trained:
    """Plan, train, calibrate, evaluate and export a model into `run.output`."""
    with _training(run, device, monitor) as training:
        return training.complete()


def fit(run: TrainingRun, device: Device, monitor: Monitor) -> Fitted:
    """Plan and train, and score on validation. Given the plan and the state, `train` can finish the run later."""
    with _training(run, device, monitor) as training:
        return training.fit()


def assist(run: TrainingRun, device: Device, monitor: Monitor) -> None:
    """Take a peer's part in the steps of a run that the leader of its team does with `train` or `fit`."""
    with _training(run, device, monitor) as training:
        training.assist()


def plan_run(run: TrainingRun, device: Device) -> dict[str, Choice]:
    """Plan the run. A team's members all plan with what they have in common, and so reach the same plan."""
    info = device.describe()
    offers = run.team.exchange((info.best_precision.value, info.channels_last, run.cache.room()))
    precisions, layouts, rooms = zip(*offers, strict=True)
    if len(set(precisions)) > 1:
        info = replace(info, best_precision=Choice("fp32", "the job's devices are each fastest in another precision"))
    return plan_job(
        run.spec,
        run.backbone,
        run.dataset.manifest.stats,
        replace(info, channels_last=all(layouts)),
        measured_gflops=run.speed.training_gflops,
        cache_room=min(rooms),
        earlier=run.earlier_plan,
    )


@contextmanager
def _training(run: TrainingRun, device: Device, monitor: Monitor) -> Iterator["_Training"]:
    choices = plan_run(run, device)
    with reporting_lack_of_memory(device), ExitStack() as files:
        yield _Training(run, choices, device, monitor, files)


@contextmanager
def reporting_lack_of_memory(device: Device) -> Iterator[None]:
    """Turn each library's error for a full device into the one that gets a job smaller batches."""
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if not device.is_out_of_memory(error):
            raise
        raise TraindockError(OUT_OF_MEMORY, f"{device.id} ran out of memory.") from error


class _Training:
    """Holds the state of one run, and takes it through its phases."""

    def __init__(
        self, run: TrainingRun, choices: dict[str, Choice], device: Device, monitor: Monitor, files: ExitStack
    ) -> None:
        self._run, self._device, self._monitor = run, device, monitor
        self._choices = choices
        self._plan = Plan.of(choices)
        self._manifest = run.dataset.manifest
        self._environment = device.describe().environment(device.runtime.name, self._plan.precision)
        self._test = "test" if "test" in self._manifest.splits else "validation"
        with monitor.phase("loading"):
            self._state = run.earlier_state()
            own_step = self._state.values["step"] if self._state else 0
            self._first_step = own_step if run.first_step is None else run.first_step
            self._revise()
        self._settle("augmentation", self._probe_augmentation)  # first, as it says at what size to decode the images
        plan = self._plan
        with monitor.phase("loading"), ThreadPoolExecutor(1) as beside:
            self._loaders = SplitLoaders(run.dataset, plan, run.spec.seed, device, monitor, run.cache, files)
            checksum = beside.submit(weights_checksum, run.weights)
            self._network = self._new_network(replace(plan, skip_last_blocks=False) if awaits_probe(choices) else plan)
            self._weights_sha256 = checksum.result()

    def fit(self) -> Fitted:
        train, validation = self._prepare()
        loop, kept_epoch = self._learn(train, validation)
        _, loss, scores = self._calibrate(validation)
        state, candidate = loop.state(), loop.epochs[kept_epoch - 1].as_candidate(loop.epochs, self._plan.epochs, loss)
        return Fitted(self._plan, self._choices, state, replace(candidate, step=state.values["step"]), scores)

    def assist(self) -> None:
        self._learn(*self._prepare())

    def complete(self) -> Trained:
        run, splits = self._run, self._manifest.splits
        train, validation = self._prepare()
        loop, kept_epoch = self._learn(train, validation)
        objective, _, validated = self._calibrate(validation)
        task = task_of(self._manifest)
        references = self._references(train, validation) if task.has_references else None
        held_out, scores, test_features = self._evaluate(validation, objective)
        scored = {validation: validated} | {held_out: scores}
        doubtful = self._review_labels(loop, train, scored) if task.audits_labels else []
        agreed = self._export(objective, references)

        timing = Timing(
            warm_up_steps=len(loop.steps.warm_up_ms),
            warm_up_ms=round(sum(loop.steps.warm_up_ms), 3),
            steady=loop.steps.times(this_epoch=False),
            phases=self._monitor.phases(),
        )
        done = self._costs.total(self._monitor.spent("training")[1] / splits["train"], cached=True)
        evidence = RunSummary(
            plan=self._plan,
            device=self._device.describe(),
            timing=timing,
            epochs=loop.epochs,
            size_step=None if run.backbone.fixed_size else run.backbone.usual_size_step,
            gflop=(done + self._features_computed() + test_features).gflop,
            peak_tflops=self._peak_tflops() * run.spec.device_count,
        )
        metrics = Metrics(
            environment=self._environment,
            epochs=loop.epochs,
            curve=loop.steps.curve.points(),
            kept_epoch=kept_epoch,
            temperature=objective.temperature or 1,
            agreement=agreed,
            timing=timing,
            diagnosis=diagnose(evidence),
            evaluation=scores.summarise(self._test, self._manifest.classes, run.dataset.held_out().names),
            likely_wrong_labels=doubtful,
            candidates=list(run.candidates),
            screening=list(run.screening),
            validation_curves=self._curves,
        )
        (run.output / METRICS).write_text(json.dumps(asdict(metrics), allow_nan=False))
        write_events(
            run.output / TENSORBOARD, run.output / STEPS, timing.steady.steps + timing.warm_up_steps, loop.epochs
        )
        return Trained(
            plan=self._plan,
            metrics=metrics,
            unknown_threshold=references.threshold() if references else None,
            thresholds=objective.thresholds,
        )

    def _new_network(self, plan: Plan) -> Network:
        run, classes = self._run, self._manifest.classes
        old_outputs: list[list[int]] = [[] for _ in classes]
        for output, at in enumerate(match_classes(run.weights_classes, classes)):
            if at >= 0:
                old_outputs[at].append(output)
        labels = run.dataset.split("train").labels
        bias = objective_for(self._manifest).initial_bias(plan, labels)
        return Network(
            run.backbone,
            run.weights,
            len(classes),
            plan,
            self._device,
            seed=run.spec.seed,
            old_outputs=old_outputs,
            bias=bias,
        )

    def _prepare(self) -> tuple[Loader, Loader]:
        """Return the training and validation loaders, and settle what the plan has left to the data."""
        splits = self._manifest.splits
        images, caches = splits["train"] + splits["validation"], self._plan.cache_features
        if not caches:
            with self._monitor.phase("decoding", images=images):
                train, validation = self._loader("train"), self._loader("validation")
        with self._monitor.phase("features", images=images):
            if caches:
                train, validation = self._loader("train"), self._loader("validation")
            if self._plan.centre_features and not self._state:
                self._centre(train)
        batch_size = self._device.inference_batch_size(self._plan)
        self._settle("feature_crop", lambda: measure_feature_crop(train, self._plan, batch_size, self._monitor))
        if caches and self._plan.feature_crop == 1:
            train = train.unaugmented()
        if awaits_probe(self._choices):
            with self._monitor.phase("probing"):
                self._probe_skipping(train)
        return train, validation

    def _settle(self, name: str, measure: Callable[[], Choice]) -> None:
        """Measure a choice that the plan has left to the data. The leader of a team measures it for all."""
        if awaits_probe(self._choices, name):
            team = self._run.team
            with self._monitor.phase("probing"):
                measured = team.exchange({} if team.rank else asdict(measure()))[0]
            self._revise(**{name: Choice(**measured)})

    def _probe_augmentation(self) -> Choice:
        """Probe the layers before the last stage. Later ones were taught to ignore mirroring and position."""
        strategy = "top" if self._run.backbone.structure.last_stage else "head"
        network = self._new_network(replace(self._plan, strategy=strategy))
        return measure_augmentation(network, self._run.dataset.split("train"), self._plan, self._device, self._monitor)

    def _probe_skipping(self, train: Loader) -> None:
        run, device = self._run, self._device
        assert run.backbone.skippable
        batch_size = device.inference_batch_size(self._plan)
        skips = measure_skipping(self._network, run.backbone.skippable, train, batch_size, self._monitor)
        skips = Choice(**run.team.exchange(asdict(skips))[0])  # other hardware may measure a little differently
        self._revise(
            **choices_after_probe(self._choices, skips, run.spec, run.backbone, self._manifest.stats, device.describe())
        )
        del self._network  # before the next is made, so that memory never holds both
        self._network = self._new_network(self._plan)

    def _learn(self, train: Loader, validation: Loader) -> tuple[TrainingLoop, int]:
        """Take every step, and return the loop and the epoch whose weights the network has."""
        with (self._run.output / STEPS).open("w", newline="") as steps:
            loop = self._loop(train, validation, steps)
            kept_epoch = loop.run()
        if loop.runner.mode != self._plan.step_mode:
            self._revise(step_mode=Choice(loop.runner.mode, f"{self._plan.step_mode} failed its check"))
        return loop, kept_epoch

    def _revise(self, **changes: Choice) -> None:
        """Change some of the plan's choices, and report the plan."""
        self._choices |= changes
        self._plan = Plan.of(self._choices)
        self._costs = forecast(self._plan, self._run.backbone, self._manifest.stats, self._device.describe())
        self._monitor.send(
            Planned(plan=self._choices | self._run.notes, environment=self._environment, first_step=self._first_step)
        )

    def _peak_tflops(self) -> float:
        """Return the device's matrix rate. A card's comes from its self-test, as measuring it takes a second."""
        info = self._device.describe()
        if info.is_accelerator and self._plan.precision == info.best_precision.value and self._run.speed.matrix_tflops:
            return self._run.speed.matrix_tflops
        return matrix_tflops(self._device.matrix_product, self._plan.precision, repeats=5)

    def _loop(self, train: Loader, validation: Loader, steps: TextIO) -> TrainingLoop:
        loop = TrainingLoop(
            self._network,
            train,
            validation,
            spec=self._run.spec,
            plan=self._plan,
            device=self._device,
            monitor=self._monitor,
            steps_file=steps,
            checkpointer=self._run.checkpointer,
            schedule=self._schedule,
            team=self._run.team,
        )
        if self._state:
            loop.restore(self._state)
            self._monitor.restore(self._state)
            self._state = None
            if not self._run.candidates:  # the best of them was chosen, and not interrupted
                self._monitor.send(Resumed(self._first_step, loop.epochs))
        return loop

    def _schedule(self, steps_an_epoch: int) -> LearningRateSchedule:
        run, plan, costs = self._run, self._plan, self._costs
        if not (budget := run.spec.time_budget_seconds):
            return LearningRateSchedule(plan, steps_an_epoch)
        gflops = expected_gflops(run.speed.training_gflops, plan, run.backbone, self._device.describe())
        computed, seconds = self._features_computed(), self._monitor.spent("features")[0]
        if computed.gflop:
            gflops = computed.gflop / max(seconds - computed.other_seconds, seconds / 2)
        else:  # they were in the cache, and so are the test split's
            costs = replace(costs, test_features=Cost())
        return BudgetedSchedule(
            plan,
            steps_an_epoch,
            most_epochs=run.spec.epochs or MOST_EPOCHS,
            costs=costs,
            gflops=gflops,
            seconds_left=lambda: run.began + budget - time.monotonic(),
        )

    def _features_computed(self) -> Cost:
        """Return the cost of the training and validation features that were computed, and not found in the cache."""
        splits = self._manifest.splits
        return self._costs.features * (self._monitor.spent("features")[1] / (splits["train"] + splits["validation"]))

    def _calibrate(self, validation: Loader) -> tuple[Objective, float, ImageScores | None]:
        """Return the calibrated objective, the validation loss with it, and the scores if it took every image."""
        with self._monitor.phase("calibrating"):
            batch_size = self._device.inference_batch_size(self._plan)
            # The same images at any batch size, so that candidates' losses compare.
            labels, plain = validation.split.labels, objective_for(validation.split)
            sample = np.random.default_rng(0).permutation(len(labels))[: plain.most_calibration_images]
            groups = np.split(sample, range(batch_size, len(sample), batch_size))
            logits = np.concatenate(list(predict_logits(self._network, validation, groups, self._monitor)))
            objective, is_whole = plain.calibrated(logits, labels[sample]), len(sample) == len(labels)
            self._curves = threshold_curves(objective, logits, labels[sample], self._manifest.classes)
            scores = _for_reports(objective).score([logits[np.argsort(sample)]], labels) if is_whole else None
            return objective, objective.score([logits], labels[sample]).loss, scores

    def _evaluate(self, validation: Loader, objective: Objective) -> tuple[Loader, ImageScores, Cost]:
        """Score the held-out split, and return its loader, the scores and the cost of its features.

        This is the only read of the test split, and comes when nothing is left to choose.
        """
        count, monitor = self._manifest.splits[self._test], self._monitor
        with monitor.phase("evaluating", images=count):
            loader = self._loader("test") if self._test == "test" else validation
            features = self._costs.test_features * (monitor.spent("evaluating")[1] / count)
            monitor.report(phase_done=None if self._plan.cache_features else 0)
            batch_size = self._device.inference_batch_size(self._plan)
            return loader, score(self._network, loader, batch_size, monitor, _for_reports(objective)), features

    def _review_labels(
        self, loop: TrainingLoop, train: Loader, held_out: dict[Loader, ImageScores | None]
    ) -> list[DoubtfulLabel]:
        """Return the labels that are likely wrong. `held_out` has the other splits, with the scores that are known."""
        network, monitor = self._network, self._monitor
        with monitor.phase("reviewing"):
            batch_size = self._device.inference_batch_size(self._plan)
            scored = [(one.split, known or score(network, one, batch_size, monitor)) for one, known in held_out.items()]
            review = None
            if self._plan.cache_features:
                review = leave_one_out_evidence(network, [train, *held_out], batch_size, monitor)
            return loop.train_step.audit.likely_wrong_labels(train.split, len(loop.epochs), scored, review)

    def _references(self, train: Loader, validation: Loader) -> References:
        with self._monitor.phase("calibrating"):
            batch_size, served = self._device.inference_batch_size(self._plan), self._loaders.as_served(train)
            found = fit_references(self._network, served, validation, self._run.spec.dataset, batch_size, self._monitor)
            return try_on_strangers(found, self._network, self._plan, self._device)

    def _export(self, objective: Objective, references: References | None) -> Agreement:
        with self._monitor.phase("exporting"):
            return write_model(
                self._run,
                self._network,
                self._plan,
                objective=objective,
                references=references,
                environment=self._environment,
                weights_sha256=self._weights_sha256,
                threads=self._device.threads,
                send=self._monitor.send,
            )

    def _loader(self, split: str) -> Loader:
        return self._loaders.inputs(split, self._network, self._weights_sha256)

    def _centre(self, train: Loader) -> None:
        batch_size = self._device.inference_batch_size(self._plan)
        groups = shuffled_batches(len(train.split), batch_size, self._run.spec.seed, 0)
        batches = train.batches(groups[: max(1, _IMAGES_TO_CENTRE_ON // batch_size)])
        self._network.fit_feature_centring(torch.cat([self._network.embed(one.inputs) for one in batches]))


def _for_reports(objective: Objective) -> Objective:
    """A job's losses are all without the temperature, so that they compare, unless thresholds depend on it."""
    return objective if objective.thresholds else replace(objective, temperature=None)
