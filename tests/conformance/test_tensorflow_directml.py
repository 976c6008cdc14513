"""What can be checked of TensorFlow's real DirectML plugin with no card."""

import io
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from traindock_core.errors import Invalid
from traindock_core.preprocessing import MEAN, STD
from traindock_core.process.handlers import Target
from traindock_jobs import comparing
from traindock_jobs.comparing.keras_engine import _keras_layers
from traindock_jobs.comparing.remote_module import RemoteError
from traindock_jobs.comparing.runtimes import DIRECTML_PYTHON, load, open_engine
from traindock_jobs.comparing.self_test import _made_up
from traindock_jobs.comparing.standalone.wire import send
from traindock_jobs.models.small_networks import SMALL_NETWORKS

RUNTIME = "tensorflow-directml"
pytestmark = pytest.mark.skipif(
    f"config.getoption('runtime') != '{RUNTIME}'", reason=f"needs `./run test --runtime {RUNTIME}`"
)


@pytest.fixture
def on_cpu():
    engine = open_engine(Target("cpu", RUNTIME), 1)
    yield engine
    engine._remote.close()


@pytest.mark.parametrize("model", SMALL_NETWORKS)
def test_the_plugin_has_a_kernel_for_each_operation(model):
    layers = [one for pair in SMALL_NETWORKS[model].layers(4, 0) for one in _keras_layers(*pair)]
    send(arguments := io.BytesIO(), (layers, 32, MEAN, STD))
    program = Path(__file__).with_name("tensorflow_directml_kernels.py").read_text()
    printed = subprocess.check_output(
        [DIRECTML_PYTHON, "-E", "-s", "-c", program], input=arguments.getvalue(), cwd=comparing.__path__[0]
    )
    assert json.loads(printed) == {"step": [], "predict": [], "text": ["AsString"]}


def test_the_cpu_is_named_as_the_cpu_with_the_versions_that_compute(on_cpu):
    device = on_cpu.describe()
    assert (device.id, device.kind, device.is_accelerator) == ("cpu", "cpu", False)
    assert device.versions["python"].startswith("3.10.")
    assert device.versions["tensorflow"].startswith("2.10.")
    assert "tensorflow-directml-plugin" in device.versions


def test_work_for_a_card_fails_where_tensorflow_would_move_it_to_the_cpu(on_cpu):
    work, pixels = _made_up(on_cpu, 8, 32, "fp32")
    assert on_cpu.learner(work).step(pixels, np.arange(8), 1e-3) > 0
    on_cpu._device = "GPU:0"
    with pytest.raises(RemoteError, match="GPU:0"):
        on_cpu.learner(work).step(pixels, np.arange(8), 1e-3)
    with pytest.raises(RemoteError, match="GPU:0"):
        on_cpu.matrix_product(128, "fp32")()


def test_a_card_that_is_not_there_is_refused_with_what_it_needs():
    absent = f"directml:{len(load(RUNTIME).discover(RUNTIME)) - 1}"
    with pytest.raises(Invalid, match=r"It has: .*cpu\. .*WSL 2"):
        open_engine(Target(absent, RUNTIME), 1)


def test_running_out_of_memory_is_told_from_other_errors(on_cpu):
    with pytest.raises(RemoteError) as too_large:
        on_cpu.matrix_product(2**28, "fp32")
    with pytest.raises(RemoteError) as negative:
        on_cpu.matrix_product(-1, "fp32")
    assert (on_cpu.is_out_of_memory(too_large.value), on_cpu.is_out_of_memory(negative.value)) == (True, False)
