import csv
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from safetensors.torch import load_file

from traindock_core.entities.metrics import Metrics
from traindock_core.kinds import TrainSpec
from traindock_core.planning.backbones import BACKBONES
from traindock_core.planning.plan import Plan
from traindock_core.settings import Settings
from traindock_jobs.data.disk_cache import DiskCache
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.devices import open_device
from traindock_jobs.models.weights import find_weights
from traindock_jobs.reporting.monitor import Monitor
from traindock_jobs.training.candidates import train_best_candidate
from traindock_jobs.training.run import TrainingRun
from traindock_jobs.training.trainer import train


@dataclass
class Trained:
    plan: Plan
    metrics: Metrics
    folder: Path
    events: list

    @property
    def weights(self):
        return load_file(self.folder / "model.safetensors")

    @property
    def weight_bytes(self):
        return (self.folder / "model.safetensors").read_bytes()

    @property
    def steps(self):
        return list(csv.DictReader((self.folder / "steps.csv").read_text().splitlines()))

    @property
    def config(self):
        return json.loads((self.folder / "config.json").read_bytes())


def run_trainer(tmp_path, runtime, data, *, cache=None, on_event=None, run=None, device=None, find=None, **options):
    """Train resnet18 at 64 px, unless told otherwise. Each run has an empty cache."""
    spec = TrainSpec(**{"dataset": "ds", "model": "resnet18", "image_size": 64} | options)
    backbone, device, events = (
        (run or {}).get("backbone") or BACKBONES[spec.model],
        device or open_device("cpu", Settings.from_env().threads, runtime),
        [],
    )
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
        request = TrainingRun(**parts | (run or {})), device, Monitor(device, send)
        done = train_best_candidate(*request, find or find_listed) if spec.try_candidates else train(*request)
    return Trained(done.plan, done.metrics, output, events)


def find_listed(name):
    return BACKBONES[name], find_weights(BACKBONES[name], Settings.from_env().weights_dir)


class Keeping:
    """A place for checkpoints."""

    busy = False

    def __init__(self, path):
        self.path = path

    def store(self, step, content, *, wait):
        self.path.write_bytes(content)
