"""The training loop."""

import math
import time
from typing import TextIO

import torch

from traindock_core.spec import TrainSpec

from ..devices import Device
from .early_stopping import EarlyStopping
from .evaluation import score
from .feeds import Feed, shuffled
from .label_audit import LabelAudit
from .metrics import EpochMetrics
from .monitor import Monitor
from .network import Network
from .optimization import Loss, learning_rate, new_optimizer, set_learning_rate
from .plan import Plan
from .step_log import StepLog, diverged


class Loop:
    def __init__(
        self,
        network: Network,
        train: Feed,
        validation: Feed,
        *,
        spec: TrainSpec,
        plan: Plan,
        device: Device,
        monitor: Monitor,
        steps_file: TextIO,
    ) -> None:
        self._network, self._train, self._validation = network, train, validation
        self._spec, self._plan, self._device, self._monitor = spec, plan, device, monitor
        self._optimizer = new_optimizer(network, plan)
        self._scaler = device.grad_scaler(plan.precision)
        self._stopping = EarlyStopping(spec.early_stopping) if spec.early_stopping else None
        self._total_steps = plan.epochs * len(shuffled(len(train.split), plan.batch_size, spec.seed, 0))
        self._loss = Loss(plan, train.split.labels, device)
        self._step = 0
        self.audit = LabelAudit(len(train.split), device.target)
        self.steps = StepLog(steps_file, plan, self._total_steps, device, monitor)
        self.epochs: list[EpochMetrics] = []

    def run(self) -> int:
        """Returns the epoch whose weights the network is left with."""
        self._monitor.report(total_epochs=self._plan.epochs, total_steps=self._total_steps)
        trainable = self._network.trainable
        for epoch in range(1, self._plan.epochs + 1):
            started = time.perf_counter()
            with self._monitor.phase("training"):
                self._train_epoch(epoch)
            done = self._validate(epoch, started)
            if self._stopping and self._stopping.should_stop(
                epoch, done.validation_top1, done.validation_loss, trainable
            ):
                break
        if self._stopping:
            self._stopping.restore_best(trainable)
            return self._stopping.best_epoch
        return self._plan.epochs

    def _train_epoch(self, epoch: int) -> None:
        plan, device, mark = self._plan, self._device, self._device.clock.mark
        groups = shuffled(len(self._train.split), plan.batch_size, self._spec.seed, epoch)
        self.steps.begin_epoch()
        started = mark()
        for batch, group in zip(self._train.batches(groups, epoch), groups, strict=True):
            fetched = mark()
            inputs = device.copy_in(batch)
            labels = device.copy_in(torch.from_numpy(self._train.split.labels[group]))
            copied = mark()
            self._network.prepare_step(self._step)
            logits = self._network(inputs)
            loss = self._loss(logits, labels)
            self.audit.see(device.copy_in(torch.from_numpy(group)), logits, labels)
            forward = mark()
            self._scaler.scale(loss).backward()
            backward = mark()
            rate = learning_rate(plan, self._step, self._total_steps)
            set_learning_rate(self._optimizer, rate)
            self._scaler.step(self._optimizer)
            self._scaler.update()
            self._optimizer.zero_grad()
            marks = [started, fetched, copied, forward, backward, mark()]
            self._step += 1
            self.steps.add(epoch, len(group), rate, loss.detach(), marks)
            started = mark()
        self.steps.read_back()

    def _validate(self, epoch: int, started: float) -> EpochMetrics:
        training_peak = self._monitor.last_peak_memory
        batch_size = self._device.inference_batch_size(self._plan.image_size)
        with self._monitor.phase("validating"):
            scores = score(self._network, self._validation, batch_size, self._device, self._monitor)
        if not math.isfinite(scores.loss):
            raise diverged(self._plan, f"The validation loss became {scores.loss} after epoch {epoch}")
        metrics = EpochMetrics(
            epoch=epoch,
            train_loss=self.steps.mean_loss,
            validation_loss=scores.loss,
            validation_top1=scores.top1,
            seconds=round(time.perf_counter() - started, 3),
            peak_memory_bytes=max(training_peak, self._monitor.last_peak_memory),
            timing=self.steps.times(this_epoch=True),
        )
        self.epochs.append(metrics)
        self._monitor.emit("epoch", metrics)
        return metrics
