"""Provide what the jobs on finished models have in common."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from traindock_core.entities import CONFIG, EXPORT_FORMATS, WEIGHTS, Model
from traindock_core.kinds import DeploySpec
from traindock_core.preprocessing import Preprocessing
from traindock_core.process.handlers import JobOrder, ServedModel
from traindock_core.process.messages import Send
from traindock_core.settings import Settings

from ..datasets.stored import Split
from ..deploy.classifier import Classifier
from ..devices import open_device
from ..evaluation.samples import Samples
from ..exports import open_runner
from ..models.config import read_config
from ..models.runners import Runner
from ..models.torch_models import load_model, torch_runner
from ..reporting.monitor import Monitor
from ..tasks import Logits
from .workspace import Workspace


class DeployContext:
    """A job's workspace and monitor, with methods that fetch and run finished models."""

    def __init__(self, space: Workspace, monitor: Monitor, settings: Settings, threads: int) -> None:
        self.space, self.monitor, self.settings, self.threads = space, monitor, settings, threads

    def files_of(self, model: Model) -> Path:
        """Fetch a model's config and the files that its engine needs, and return their folder."""
        with self.monitor.phase("fetching_weights"):
            return self.space.fetch([*model.engine_files, *model.files_named(CONFIG)])

    def file_to_export(self, model: Model, engine: str) -> Path:
        """Fetch the file from which a format is made, with the model's config beside it."""
        if model.main_file in EXPORT_FORMATS[engine].made_from:
            return self.files_of(model) / model.main_file
        with self.monitor.phase("fetching_weights"):
            return self.space.fetch(model.files_named(WEIGHTS, CONFIG)) / WEIGHTS

    def runner(self, model: Model) -> Runner:
        """Fetch a model, and return a CPU runner for it on its own engine."""
        return open_runner(self.files_of(model), model.engine, model.precision, model.outputs, self.threads)

    def classifier(self, model: Model, threads: int) -> Classifier:
        """Fetch a model, and load it as the API would, with `threads` for each forward pass."""
        served = ServedModel.of(model)
        with self.monitor.phase("fetching_weights"):
            return Classifier(served, self.space.fetch(served.all_files), threads)

    def samples(self, split: Split, preprocessing: Preprocessing) -> Samples:
        """Return the split's images with this preprocessing, decoded with the job's threads."""
        return Samples(split, preprocessing, self.threads, self.monitor)

    def reference_logits(self, model: Model, samples: Samples) -> Logits:
        """Return the logits that an export of this model is checked against, and cache them for the next job.

        They come from torch if the model has safetensors weights, so that no export vouches for another.
        """

        def build(folder: Path) -> None:
            if weights := model.files_named(WEIGHTS):
                config = read_config(self.space.fetch(model.files_named(CONFIG)))
                runner = torch_runner(load_model(self.space.fetch(weights) / WEIGHTS, config, len(model.classes)))
            else:
                runner = self.runner(model)
            np.save(folder / "logits.npy", samples.logits(runner))

        split = samples.split
        key = hashlib.sha256(f"{model.id} {split.dataset.manifest.content_hash}".encode() + split.rows.tobytes())
        folder = self.space.cache.get_or_build(
            f"logits-{key.hexdigest()[:32]}", 4 * len(split) * len(model.classes), build
        )
        logits: Logits = np.load(folder / "logits.npy")
        return logits


@contextmanager
def deploy_context(spec: DeploySpec, order: JobOrder, send: Send) -> Iterator[DeployContext]:
    """Open a job's context with this host's CPU locked, whichever device the worker offers.

    The worker's accelerator is locked too, if the job will use it.
    """
    settings = Settings.from_env()
    cpu = open_device("cpu", settings.threads)
    monitor = Monitor(cpu, send)
    with Workspace(order, settings, monitor) as space:
        space.lock_device("cpu")
        if spec.inference_device != "CPU" and order.target.device != "cpu":
            space.lock_device(open_device(order.target.device, settings.threads).physical_id)
        yield DeployContext(space, monitor, settings, cpu.threads)
