import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conformance.workloads import SHORT, row
from tests.ingesting import ingest
from traindock_core.errors import Invalid
from traindock_core.process.handlers import Target
from traindock_jobs.comparing.runtimes import open_engine
from traindock_jobs.comparing.self_test import check_arithmetic, self_test


@pytest.fixture(scope="module")
def reference(stored_shapes):
    command = [sys.executable, "-m", "tests.conformance.workloads", stored_shapes]
    return json.loads(subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True).stdout)


def test_it_passes_the_workers_self_test(engine, target):
    device, speed = engine.describe(), self_test(engine)
    assert device.id == target.device
    assert device.best_precision.value in device.precisions
    assert min(speed.training_gflops, speed.matrix_tflops) > 0


def test_each_precision_that_it_offers_agrees_with_numpy_and_learns(engine):
    assert "fp32" in engine.describe().precisions
    for precision in engine.describe().precisions:
        check_arithmetic(engine, precision)


@pytest.mark.extended
@pytest.mark.parametrize("model", ["lenet5", "cnn6"])
def test_its_losses_follow_those_of_torch_on_the_cpu(engine, stored_shapes, reference, model):
    measured = row(engine, stored_shapes, model, **SHORT).measurement
    assert measured.losses == pytest.approx(reference[model], rel=0.02)
    assert (measured.warm_up_steps, measured.peak_memory_bytes > 10**5) == (3, True)


@pytest.mark.extended
def test_lenet_passes_97_percent_on_held_out_mnist(engine, real_data, tmp_path):
    if engine.describe().kind == "simulated":
        pytest.skip("its 1,500 steps take minutes there, with the CPU's own kernels")
    files = {path.name: path.read_bytes() for path in (real_data / "layouts/mnist_idx").iterdir()}
    result = row(engine, ingest(tmp_path, files).folder, "lenet5")
    print(f"top-1 {result.top1:.1%} on {result.images} images")
    assert result.top1 > 0.97
    assert result.images >= 900


@pytest.mark.parametrize("id", ["cuda:99", "tpu", "cpu:1"])
def test_an_absent_device_is_refused_with_those_that_are_here(id, runtime):
    with pytest.raises(Invalid, match=r"It has: .*cpu"):
        open_engine(Target(id, runtime), None)


def test_no_other_framework_is_loaded(engine, runtime):
    own = {"ipex": {"torch"}, "tensorflow-directml": set()}.get(runtime, {runtime})
    assert {"torch", "tensorflow", "mindspore"} & set(sys.modules) == own
