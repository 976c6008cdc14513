from dataclasses import replace

import pytest

from tests.fitting import open_cpu
from tests.training.bench import Bench
from traindock_core.kinds import TrainSpec
from traindock_core.settings import Settings
from traindock_jobs.handlers import train


@pytest.fixture
def bench(api, backend, stored_shapes, tmp_path, monkeypatch):
    bench = Bench(api, backend, stored_shapes)
    bench.settings = replace(backend.settings, weights_dir=Settings.from_env().weights_dir, lock_dir=tmp_path)
    bench.settings = replace(bench.settings, threads=Settings.from_env().threads)
    monkeypatch.setattr(Settings, "from_env", lambda: bench.settings)
    monkeypatch.setattr(TrainSpec, "model", "lenet5")  # that of the defaults
    monkeypatch.setattr(train, "open_device", lambda *_: open_cpu())
    monkeypatch.setattr(train, "STOP", bench.stop)
    return bench
