"""One training run, from pretrained weights to exported files."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch

from traindock_core.backbones import Backbone
from traindock_core.entities import METRICS
from traindock_core.errors import OUT_OF_MEMORY, TraindockError
from traindock_core.orders import Planned
from traindock_core.plan import Plan
from traindock_core.planning import make_plan
from traindock_core.spec import Choice, TrainSpec

from ..datasets.stored import StoredDataset
from ..deploy.agreement import FP32_TOLERANCE
from ..devices import Device
from ..disk_cache import DiskCache
from .calibration import MOST_IMAGES, fit_temperature
from .checkpoints import Checkpointer, State
from .evaluation import logits_of, score
from .export import export
from .feature_cache import cached_features, feature_key
from .feeds import Feed, ImageFeed
from .loop import Loop
from .metrics import Metrics, Timing
from .monitor import Monitor
from .network import Network
from .pixels import PixelFeed, shuffled
from .scores import summarise

STEPS = "steps.csv"
_IMAGES_TO_CENTRE_ON = 256


@dataclass(frozen=True, kw_only=True)
class Run:
    spec: TrainSpec
    backbone: Backbone
    weights: Path | None
    weights_classes: tuple[str, ...] = ()  # of a model that is being continued
    dataset: StoredDataset
    cache: DiskCache
    output: Path
    earlier_plan: dict[str, Choice] | None = None
    earlier_state: Callable[[], State | None] = lambda: None  # a call, so that nothing holds it afterwards
    checkpointer: Checkpointer | None = None
    provenance: Mapping[str, object] = field(default_factory=dict)


def train(run: Run, device: Device, monitor: Monitor) -> tuple[Plan, Metrics]:
    choices = make_plan(
        run.spec,
        run.backbone,
        run.dataset.manifest.facts,
        device.describe(),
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
        with monitor.phase("loading"):
            self._state = run.earlier_state()
            first_step = self._state.values["step"] if self._state else 0
            monitor.emit("plan", Planned(plan=choices, environment=self._environment, first_step=first_step))
            classes = self._manifest.classes
            keep_head = run.weights_classes == classes
            self._network = Network(
                run.backbone, run.weights, len(classes), plan, device, seed=run.spec.seed, keep_head=keep_head
            )
            self._weights_sha256 = None
            if run.weights:
                with run.weights.open("rb") as file:
                    self._weights_sha256 = hashlib.file_digest(file, "sha256").hexdigest()

    def complete(self) -> Metrics:
        run, plan, device, monitor, splits = (
            self._run,
            self._plan,
            self._device,
            self._monitor,
            self._manifest.splits,
        )
        with monitor.phase("features", images=splits["train"] + splits["validation"]):
            train, validation = self._feed("train", plan.augmentation), self._feed("validation")
            if plan.centre_features and not self._state:
                self._centre(train)
        steps = self._files.enter_context((run.output / STEPS).open("w", newline=""))
        loop = Loop(
            self._network,
            train,
            validation,
            spec=run.spec,
            plan=plan,
            device=device,
            monitor=monitor,
            steps_file=steps,
            checkpointer=run.checkpointer,
        )
        if self._state:
            loop.restore(self._state)
            monitor.restore(self._state)
            self._state = None
        kept_epoch = loop.run()

        with monitor.phase("calibrating"):
            batch_size = device.inference_batch_size(plan)
            groups = shuffled(len(validation.split), batch_size, 0, 0)[: MOST_IMAGES // batch_size]
            logits = np.concatenate(list(logits_of(self._network, validation, groups, device, monitor)))
            temperature = fit_temperature(logits, validation.split.labels[np.concatenate(groups)])

        # The first and only read of the test split, when nothing is left to choose.
        split = "test" if "test" in splits else "validation"
        with monitor.phase("evaluating", images=splits[split]):
            feed = self._feed("test") if split == "test" else validation
            monitor.report(phase_done=0 if isinstance(feed, ImageFeed) else None)
            scores = score(self._network, feed, device.inference_batch_size(plan), device, monitor)
        with monitor.phase("exporting"):
            model = self._network.finished_model()
            agreed = export(
                model,
                run.backbone,
                plan,
                validation.split,
                run.output,
                temperature=temperature,
                provenance=self._provenance(),
                threads=device.threads,
            )
        if agreed.largest_difference > FP32_TOLERANCE:
            message = (
                f"model.onnx differs from model.safetensors by up to {agreed.largest_difference} in a probability."
            )
            monitor.emit("warning", {"code": "export_disagrees", "message": message})

        metrics = Metrics(
            environment=self._environment,
            epochs=loop.epochs,
            kept_epoch=kept_epoch,
            temperature=temperature,
            agreement=agreed,
            timing=Timing(
                warm_up_steps=len(loop.steps.warm_up_ms),
                warm_up_ms=round(sum(loop.steps.warm_up_ms), 3),
                steady=loop.steps.times(this_epoch=False),
                phases=monitor.phases(),
            ),
            evaluation=summarise(scores, split, self._manifest.classes, feed.split.names),
            likely_wrong_labels=loop.stepper.audit.doubtful(train.split, len(loop.epochs)),
        )
        (run.output / METRICS).write_text(json.dumps(asdict(metrics), allow_nan=False))
        return metrics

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
            "pretrained_weights": (name := self._run.backbone.weights) and f"timm/{name}",
            "initial_weights_sha256": self._weights_sha256,
            "dataset_content_hash": self._manifest.content_hash,
            "seed": self._run.spec.seed,
            "plan": asdict(self._plan),
            "environment": asdict(self._environment),
        }
