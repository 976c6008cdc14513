"""The training loop runs the epochs, with their validation and checkpoints."""

import math
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import TextIO

from traindock_core.entities.metrics import EpochMetrics
from traindock_core.errors import Stopped
from traindock_core.kinds import TrainSpec
from traindock_core.planning.plan import Plan
from traindock_core.process.messages import Resumed

from ..data.loaders import Loader
from ..data.sampler import shuffled_batches
from ..devices import Device
from ..evaluation.inference import score
from ..models.network import Network
from ..models.state import CheckpointState
from ..reporting.monitor import Monitor
from ..reporting.step_log import StepLog, divergence_error
from .checkpoints import Checkpointer
from .early_stopping import EarlyStopping
from .schedule import LearningRateSchedule
from .step import TrainStep
from .step_runner import StepRunner


class TrainingLoop:
    """Trains a network, validates it after each epoch, and stores checkpoints as they fall due."""

    def __init__(
        self,
        network: Network,
        train: Loader,
        validation: Loader,
        *,
        spec: TrainSpec,
        plan: Plan,
        device: Device,
        monitor: Monitor,
        steps_file: TextIO,
        checkpointer: Checkpointer | None,
        schedule: Callable[[int], LearningRateSchedule],
    ) -> None:
        """`schedule` makes the learning rate schedule from the number of steps in an epoch."""
        self._network, self._train, self._validation = network, train, validation
        self._spec, self._plan, self._device, self._monitor = spec, plan, device, monitor
        self._checkpointer = checkpointer
        self._stopping = EarlyStopping(spec.early_stopping)
        self._steps_an_epoch = len(shuffled_batches(len(train.split), plan.batch_size, spec.seed, 0))
        self._schedule = schedule(self._steps_an_epoch)
        self._step = 0
        self._epoch_started = time.perf_counter()
        self.train_step = TrainStep(network, train.split.labels, plan, device)
        self.runner = StepRunner(self.train_step, network, plan, device, monitor)
        self.steps = StepLog(steps_file, plan, self._schedule, device, monitor)
        self.epochs: list[EpochMetrics] = []

    def run(self) -> int:
        """Train to the end, and return the epoch whose weights the network is left with.

        If a stop is requested, store a checkpoint and raise `Stopped`.
        """
        self._monitor.report(step=self._step, total_epochs=self._plan.epochs, total_steps=self._schedule.total_steps)
        self.train_step.begin()
        if self._checkpointer:
            self._checkpointer.restart_timer()
        while self._has_steps_left() and not self._stopping.should_stop(len(self.epochs)):
            epoch = len(self.epochs) + 1
            with self._monitor.phase("training"):
                self._train_epoch(epoch)
            done = self._validate(epoch)
            self._stopping.update(
                epoch, done.main_metric[1], done.validation_loss, self._network.trainable_state_dict()
            )
            self._consider_checkpoint()
        self._monitor.report(epoch=len(self.epochs), step=self._step, eta_seconds=None)
        if best := self._stopping.best_weights:
            self._network.load_trainable_state_dict(best)
        return self._stopping.best_epoch or len(self.epochs)

    def state(self) -> CheckpointState:
        """Return all that `restore` needs. Its tensors are the live ones, and change with the next step."""
        seconds = time.perf_counter() - self._epoch_started
        state = CheckpointState(
            values={"step": self._step, "epoch_seconds": seconds, "epochs": [*map(asdict, self.epochs)]}
        )
        for part in (self.train_step, self._stopping, self.steps, self._monitor, self._schedule):
            part.save(state)
        return state

    def restore(self, state: CheckpointState) -> None:
        """Resume from a checkpoint. Order and augmentation follow from the step's number, so they need no state."""
        self._step = state.values["step"]
        self._epoch_started -= state.values["epoch_seconds"]
        self.epochs = [EpochMetrics.from_json(epoch) for epoch in state.values["epochs"]]
        for part in (self.train_step, self._stopping, self.steps, self._schedule):
            part.restore(state)
        self._monitor.send(Resumed(self._step, self.epochs))

    def _has_steps_left(self) -> bool:
        return len(self.epochs) * self._steps_an_epoch < self._schedule.total_steps

    def _train_epoch(self, epoch: int) -> None:
        mark = self._device.clock.mark
        groups = shuffled_batches(len(self._train.split), self._plan.batch_size, self._spec.seed, epoch)
        groups = groups[self._step - (epoch - 1) * self._steps_an_epoch :]
        started = mark()
        for assemble in self._train.staged(groups, epoch):
            if self._step >= self._schedule.total_steps:
                break
            marks = [("", started), ("data_ms", mark())]
            batch = assemble()
            marks.append(("copy_ms", mark()))
            rate = self._schedule.rate(self._step)
            loss = self.runner(self._step, batch, rate, marks)
            self._step += 1
            self.steps.add(epoch, len(batch), rate, loss, marks)
            self._consider_checkpoint()
            started = mark()
        self.steps.flush()

    def _validate(self, epoch: int) -> EpochMetrics:
        training_peak = self._monitor.last_peak_memory
        batch_size = self._device.inference_batch_size(self._plan)
        with self._monitor.phase("validating"):
            scores = score(self._network, self._validation, batch_size, self._monitor)
        if not math.isfinite(scores.loss):
            raise divergence_error(self._plan, f"The validation loss became {scores.loss} after epoch {epoch}")
        metrics = EpochMetrics(
            epoch=epoch,
            train_loss=self.steps.mean_loss,
            validation_loss=scores.loss,
            validation_top1=scores.top1,
            validation_mean_average_precision=scores.figures().get("mean_average_precision"),
            validation_images=len(scores.labels),
            seconds=round(time.perf_counter() - self._epoch_started, 3),
            peak_memory_bytes=max(training_peak, self._monitor.last_peak_memory),
            timing=self.steps.times(this_epoch=True),
        )
        self.epochs.append(metrics)
        self._monitor.send(metrics)
        self.steps.begin_epoch()
        self._epoch_started = time.perf_counter()
        return metrics

    def _consider_checkpoint(self) -> None:
        if not (checkpointer := self._checkpointer):
            return
        if (stop := checkpointer.stop_requested()) or checkpointer.due:
            self.steps.flush()  # which raises for a loss that is not finite
            with self._monitor.subphase("checkpointing"):
                state = self.state()
                # The last step can ruin the weights before any loss shows it.
                if not all(tensor.isfinite().all() for tensor in state.tensors["network"].values()):
                    raise divergence_error(self._plan, f"The weights stopped being finite at step {self._step}")
                checkpointer.store(self._step, state, wait=stop)
            checkpointer.restart_timer()
        if stop:
            raise Stopped
