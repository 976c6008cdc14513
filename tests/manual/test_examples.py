"""The manual's examples, run as they are written, but on a free port and a temporary data folder."""

import os
import shutil
import subprocess
import sys

import pytest

from harness.manual import ROOT, example, examples
from harness.programs import CURL, JQ
from harness.servers import Process, free_port, until
from traindock_service.stack.programs import find_program

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


class Newcomer:
    def __init__(self, folder):
        self.folder, self.port, self.data = folder, str(free_port()), folder / "data"
        tools = [find_program(CURL).parent, find_program(JQ).parent, os.environ["PATH"]]
        self.env = os.environ | {"TRAINDOCK_DATA_DIR": str(self.data), "PATH": os.pathsep.join(map(str, tools))}

    def shell(self, script):
        script = script.replace("8722", self.port).replace("~/.local/share/traindock", str(self.data))
        return self._run("bash", "-e", "-o", "pipefail", "-c", script)

    def python(self, code):
        return self._run(sys.executable, "-c", code)

    def _run(self, *command):
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def newcomer(tmp_path_factory, shapes):
    folder = tmp_path_factory.mktemp("newcomer")
    for name in ("run", "scripts"):
        (folder / name).symlink_to(ROOT / name)
    shutil.copytree(shapes, folder / "photos")
    shutil.make_archive(folder / "photos", "zip", shapes)
    shutil.copy(shapes / "test/circle/000.png", folder / "rose.jpg")
    return Newcomer(folder)


@pytest.fixture
def served(newcomer):
    shutil.rmtree(newcomer.folder / "out", ignore_errors=True)
    with Process([str(ROOT / "run"), "up", "--port", newcomer.port], newcomer.folder / "up.log", newcomer.env):
        until((newcomer.data / "stack.json").exists, 200)
        yield newcomer


def test_the_readmes_first_commands(newcomer):
    *commands, last = example("README.md", "sh", "./run train").splitlines()
    assert last.startswith("./run up ")  # which the other tests run
    told = newcomer.shell("\n".join(commands))
    assert "Done: top-1" in told
    assert "fastest" in told
    assert (newcomer.folder / "out/model.safetensors").exists()
    assert newcomer.python(example("docs/training.md", "python", "timm.create_model")) == "circle\n"


def test_the_readmes_curl_and_python(served):
    served.shell(example("README.md", "sh", "curl"))
    assert (served.folder / "model.onnx").stat().st_size > 10e6
    assert 0.8 < float(served.python(example("README.md", "python", "Client"))) <= 1
    assert (served.folder / "out/model.onnx").exists()


def test_the_api_page(served):
    told = served.shell("\n".join(examples("docs/api.md", "sh")))
    assert "event: end" in told
    assert '"label":"circle"' in told
    assert (served.folder / "model.safetensors").stat().st_size > 10e6


def test_the_sdk_page(served):
    told = served.python("\n".join(examples("docs/sdk.md", "python")))
    for expected in ("['circle', 'cross', 'stripes']", "epoch 3", "circle", "invalid_request", "fastest"):
        assert expected in told
    assert (served.folder / "out/config.json").exists()
