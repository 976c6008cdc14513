import csv
import hashlib
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from safetensors.torch import load_file, save

from traindock_core.entities.metrics import Metrics
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.plan import Plan
from traindock_core.process.messages import Planned
from traindock_core.settings import Settings
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.devices import open_device
from traindock_jobs.models.weights import find_weights
from traindock_jobs.reporting.monitor import Monitor
from traindock_jobs.training.run import TrainingRun
from traindock_jobs.training.trainer import fit, train


@dataclass
class _Run:
    plan: Plan
    folder: Path
    events: list
    phases: list

    @property
    def steps(self):
        return list(csv.DictReader((self.folder / "steps.csv").read_text().splitlines()))

    @property
    def losses(self):
        return [float(step["loss"]) for step in self.steps]

    @property
    def plans(self):
        return [one.plan for one in self.events if isinstance(one, Planned)]

    @property
    def images_through_frozen_layers(self):
        return next(phase.images for phase in self.phases if phase.name == "features")


@dataclass
class Learned(_Run):
    """A run that ended with its last epoch."""

    learned: dict  # every tensor that training changes

    @property
    def digest(self):
        return hashlib.sha256(save({name: one.cpu().contiguous() for name, one in self.learned.items()})).hexdigest()


@dataclass
class Trained(_Run):
    """A run that went on to its scores and its model's files."""

    metrics: Metrics

    @property
    def weights(self):
        return load_file(self.folder / "model.safetensors")

    @property
    def weight_bytes(self):
        return (self.folder / "model.safetensors").read_bytes()

    @property
    def config(self):
        return json.loads((self.folder / "config.json").read_bytes())


def open_cpu(runtime="torch"):
    """Open the CPU with this process's share of the cores. Batches of features are filled up, so they are small."""
    device = open_device("cpu", Settings.from_env().threads, runtime)
    usual = device.usual_batch_size
    device.usual_batch_size = lambda image_size: min(usual(image_size), 16)
    return device


def run_trainer(tmp_path, runtime, data, *, finish=True, cache=None, on_event=None, run=None, device=None, **options):
    """Train resnet18 at 64 px, unless told otherwise. Each run has an empty cache.

    To `finish` is to score and export the model, which takes several times as long as a short training.
    """
    spec = TrainSpec(**{"dataset": "ds", "model": "resnet18", "image_size": 64} | options)
    backbone, device, events = (run or {}).get("backbone") or BACKBONES[spec.model], device or open_cpu(runtime), []
    output = Path(tempfile.mkdtemp(dir=tmp_path))

    def send(report):
        events.append(report)
        if on_event:
            on_event(report)

    with StoredDataset(data) as dataset:
        parts = {
            "spec": spec,
            "backbone": backbone,
            "weights": (run or {}).get("weights") or find_weights(backbone, Settings.from_env().weights_dir),
            "dataset": dataset,
            "cache": cache or DiskCache(output / "cache", 10**9),
            "output": output,
        }
        monitor = Monitor(device, send)
        request = TrainingRun(**parts | (run or {})), device, monitor
        if not finish:
            fitted = fit(*request)
            return Learned(fitted.plan, output, events, monitor.phases(), fitted.state.tensors["network"])
        done = train(*request)
    return Trained(done.plan, output, events, done.metrics.timing.phases, done.metrics)


class Keeping:
    """A place for checkpoints."""

    busy = False

    def __init__(self, path):
        self.path = path

    def store(self, step, content, *, wait):
        self.path.write_bytes(content)
