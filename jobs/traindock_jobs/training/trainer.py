"""One training run, from pretrained weights to exported files."""

import hashlib
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, replace
from pathlib import Path
from typing import TextIO

import numpy as np
import torch

from traindock_core.budgeting import MOST_EPOCHS, plan_job
from traindock_core.entities import METRICS, Agreement
from traindock_core.errors import OUT_OF_MEMORY, TraindockError
from traindock_core.forecast import Cost, expected_gflops, forecast
from traindock_core.orders import Planned
from traindock_core.plan import Plan
from traindock_core.spec import Choice

from ..deploy.agreement import FP32_TOLERANCE
from ..devices import Device
from ..peak import matrix_tflops
from .calibration import MOST_IMAGES, fit_temperature
from .diagnosis import Evidence, diagnose
from .evaluation import logits_of, score
from .export import export
from .feature_cache import cached_features, feature_key
from .feeds import Feed, ImageFeed
from .loop import Loop
from .metrics import Metrics, Timing
from .monitor import Monitor
from .network import Network
from .pacing import BudgetedPace, Pace
from .pixels import PixelFeed, shuffled
from .run import Run
from .scores import Scores, summarise
from .tensorboard import write_events

STEPS = "steps.csv"
TENSORBOARD = "events.out.tfevents.traindock"
_IMAGES_TO_CENTRE_ON = 256


def train(run: Run, device: Device, monitor: Monitor) -> tuple[Plan, Metrics]:
    choices = plan_job(
        run.spec,
        run.backbone,
        run.dataset.manifest.facts,
        device.describe(),
        measured_gflops=run.speed.training_gflops,
        cache_room=run.cache.room(),
        earlier=run.earlier_plan,
    )
    plan = Plan.of(choices)
    try:
        with ExitStack() as files:
            return plan, _Training(run, choices, device, monitor, files).complete()
    except (RuntimeError, MemoryError) as error:
        if not device.is_out_of_memory(error):
            raise
        raise TraindockError(OUT_OF_MEMORY, f"{device.id} ran out of memory.") from error


class _Training:
    def __init__(
        self, run: Run, choices: dict[str, Choice], device: Device, monitor: Monitor, files: ExitStack
    ) -> None:
        self._run, self._device, self._monitor, self._files = run, device, monitor, files
        self._plan = plan = Plan.of(choices)
        self._manifest = run.dataset.manifest
        self._environment = device.describe().environment(device.runtime.name, plan.precision)
        self._costs = forecast(plan, run.backbone, self._manifest.facts, device.describe())
        self._test = "test" if "test" in self._manifest.splits else "validation"
        with monitor.phase("loading"), ThreadPoolExecutor(1) as beside:
            checksum = beside.submit(_sha256, run.weights)
            self._state = run.earlier_state()
            first_step = self._state.values["step"] if self._state else 0
            monitor.emit("plan", Planned(plan=choices, environment=self._environment, first_step=first_step))
            classes = self._manifest.classes
            keep_head = run.weights_classes == classes
            self._network = Network(
                run.backbone, run.weights, len(classes), plan, device, seed=run.spec.seed, keep_head=keep_head
            )
            self._weights_sha256 = checksum.result()

    def complete(self) -> Metrics:
        run, splits = self._run, self._manifest.splits
        with self._monitor.phase("features", images=splits["train"] + splits["validation"]):
            train, validation = self._feed("train", self._plan.augmentation), self._feed("validation")
            if self._plan.centre_features and not self._state:
                self._centre(train)
        with (run.output / STEPS).open("w", newline="") as steps:
            loop = self._loop(train, validation, steps)
            kept_epoch = loop.run()
        temperature = self._calibrate(validation)
        scores, test_features = self._evaluate(validation)
        agreed = self._export(validation, temperature)

        timing = Timing(
            warm_up_steps=len(loop.steps.warm_up_ms),
            warm_up_ms=round(sum(loop.steps.warm_up_ms), 3),
            steady=loop.steps.times(this_epoch=False),
            phases=self._monitor.phases(),
        )
        done = self._costs.total(self._monitor.spent("training")[1] / splits["train"], cached=True)
        evidence = Evidence(
            plan=self._plan,
            device=self._device.describe(),
            timing=timing,
            epochs=loop.epochs,
            size_step=None if run.backbone.fixed_size else run.backbone.usual_size_step,
            gflop=(done + self._features_computed() + test_features).gflop,
            peak_tflops=matrix_tflops(self._device.matrix_product, self._plan.precision, repeats=5),
        )
        metrics = Metrics(
            environment=self._environment,
            epochs=loop.epochs,
            curve=loop.steps.curve.points(),
            kept_epoch=kept_epoch,
            temperature=temperature,
            agreement=agreed,
            timing=timing,
            diagnosis=diagnose(evidence),
            evaluation=summarise(scores, self._test, self._manifest.classes, run.dataset.held_out().names),
            likely_wrong_labels=loop.stepper.audit.doubtful(train.split, len(loop.epochs)),
        )
        (run.output / METRICS).write_text(json.dumps(asdict(metrics), allow_nan=False))
        write_events(
            run.output / TENSORBOARD, run.output / STEPS, timing.steady.steps + timing.warm_up_steps, loop.epochs
        )
        return metrics

    def _loop(self, train: Feed, validation: Feed, steps: TextIO) -> Loop:
        loop = Loop(
            self._network,
            train,
            validation,
            spec=self._run.spec,
            plan=self._plan,
            device=self._device,
            monitor=self._monitor,
            steps_file=steps,
            checkpointer=self._run.checkpointer,
            pace=self._pace,
        )
        if self._state:
            loop.restore(self._state)
            self._monitor.restore(self._state)
            self._state = None
        return loop

    def _pace(self, steps_an_epoch: int) -> Pace:
        run, plan, costs = self._run, self._plan, self._costs
        if not (budget := run.spec.time_budget_seconds):
            return Pace(plan, steps_an_epoch)
        gflops = expected_gflops(run.speed.training_gflops, plan, run.backbone, self._device.describe())
        computed, seconds = self._features_computed(), self._monitor.spent("features")[0]
        if computed.gflop:
            gflops = computed.gflop / max(seconds - computed.other_seconds, seconds / 2)
        else:  # they were in the cache, and so are the test split's
            costs = replace(costs, test_features=Cost())
        return BudgetedPace(
            plan,
            steps_an_epoch,
            most_epochs=run.spec.epochs or MOST_EPOCHS,
            costs=costs,
            gflops=gflops,
            seconds_left=lambda: run.began + budget - time.monotonic(),
        )

    def _features_computed(self) -> Cost:
        splits = self._manifest.splits
        return self._costs.features * (self._monitor.spent("features")[1] / (splits["train"] + splits["validation"]))

    def _calibrate(self, validation: Feed) -> float:
        with self._monitor.phase("calibrating"):
            batch_size = self._device.inference_batch_size(self._plan)
            groups = shuffled(len(validation.split), batch_size, 0, 0)[: MOST_IMAGES // batch_size]
            logits = np.concatenate(list(logits_of(self._network, validation, groups, self._device, self._monitor)))
            return fit_temperature(logits, validation.split.labels[np.concatenate(groups)])

    def _evaluate(self, validation: Feed) -> tuple[Scores, Cost]:
        """The first and only read of the test split, when nothing is left to choose. Also what its features cost."""
        count, monitor = self._manifest.splits[self._test], self._monitor
        with monitor.phase("evaluating", images=count):
            feed = self._feed("test") if self._test == "test" else validation
            features = self._costs.test_features * (monitor.spent("evaluating")[1] / count)
            monitor.report(phase_done=0 if isinstance(feed, ImageFeed) else None)
            batch_size = self._device.inference_batch_size(self._plan)
            return score(self._network, feed, batch_size, self._device, monitor), features

    def _export(self, validation: Feed, temperature: float) -> Agreement:
        with self._monitor.phase("exporting"):
            agreed = export(
                self._network,
                self._run.backbone,
                self._plan,
                validation.split,
                self._run.output,
                temperature=temperature,
                provenance=self._provenance(),
                threads=self._device.threads,
            )
        if (difference := agreed.largest_difference) > FP32_TOLERANCE:
            message = f"model.onnx differs from model.safetensors by up to {difference} in a probability."
            self._monitor.emit("warning", {"code": "export_disagrees", "message": message})
        return agreed

    def _feed(self, split: str, augmentation: str = "none") -> Feed:
        run, plan = self._run, self._plan
        images = ImageFeed(
            PixelFeed(run.dataset.split(split), plan.image_size, plan.decode_threads, augmentation, run.spec.seed)
        )
        if not plan.cache_features:
            return images
        return cached_features(
            images,
            self._network,
            plan,
            self._device,
            self._monitor,
            cache=run.cache,
            key=feature_key(plan, self._device, self._weights_sha256, self._manifest.content_hash),
            keep_open=self._files.enter_context,
        )

    def _centre(self, train: Feed) -> None:
        batch_size = self._device.inference_batch_size(self._plan)
        groups = shuffled(len(train.split), batch_size, self._run.spec.seed, 0)
        batches = train.batches(groups[: _IMAGES_TO_CENTRE_ON // batch_size])
        self._network.centre_on(torch.cat([self._network.embed(self._device.copy_in(one)) for one in batches]))

    def _provenance(self) -> dict[str, object]:
        return {
            **self._run.provenance,
            "pretrained_weights": self._run.backbone.hub_repository,
            "initial_weights_sha256": self._weights_sha256,
            "dataset_content_hash": self._manifest.content_hash,
            "seed": self._run.spec.seed,
            "plan": asdict(self._plan),
            "environment": asdict(self._environment),
        }


def _sha256(path: Path | None) -> str | None:
    if path is None:
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
