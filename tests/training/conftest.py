import csv
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from safetensors.torch import load_file

from harness.pictures import shape_files
from tests.ingesting import ingest
from traindock_core.backbones import BACKBONES
from traindock_core.settings import Settings
from traindock_core.spec import TrainSpec
from traindock_jobs.datasets.stored import StoredDataset
from traindock_jobs.devices import open_device
from traindock_jobs.disk_cache import DiskCache
from traindock_jobs.training.metrics import Metrics
from traindock_jobs.training.monitor import Monitor
from traindock_jobs.training.plan import Plan
from traindock_jobs.training.trainer import Run, train
from traindock_jobs.training.weights import find_weights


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


@pytest.fixture(scope="session")
def stored_shapes(tmp_path_factory):
    return ingest(tmp_path_factory.mktemp("stored"), shape_files(20, "train/") | shape_files(10, "test/")).folder


@pytest.fixture
def fit(stored_shapes, tmp_path):
    """Train resnet18 at 64 px on the shapes, unless told otherwise. Each run has an empty cache."""

    def fit(data=stored_shapes, *, cache=None, on_event=None, run=None, **options):
        spec = TrainSpec(**{"dataset": "ds", "model": "resnet18", "image_size": 64} | options)
        backbone, device, events = BACKBONES[spec.model], open_device("cpu"), []
        output = Path(tempfile.mkdtemp(dir=tmp_path))

        def emit(type, data):
            events.append((type, data))
            if on_event:
                on_event(type, data)

        with StoredDataset(data) as dataset:
            parts = {
                "spec": spec,
                "backbone": backbone,
                "weights": find_weights(backbone, Settings.from_env().weights_dir),
                "dataset": dataset,
                "cache": cache or DiskCache(output / "cache", 10**9),
                "output": output,
            }
            plan, metrics = train(Run(**parts | (run or {})), device, Monitor(device, emit))
        return Trained(plan, metrics, output, events)

    return fit
