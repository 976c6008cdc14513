"""A new user's clone, in which the manual's examples run on a free port and a temporary data folder."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from harness.manual import ROOT
from harness.pictures import all_shrunk, shape_files, write_files
from harness.programs import CURL, JQ
from harness.servers import Process, free_port, until
from traindock_service.stack.programs import find_program


class Newcomer:
    """A newcomer runs commands in a folder that has `./run`, a `photos/` folder and two photos of circles."""

    def __init__(self, folder, photos):
        self.folder, self.port, self.data = folder, str(free_port()), folder / "data"
        tools = [find_program(CURL).parent, find_program(JQ).parent, os.environ["PATH"]]
        self.env = os.environ | {"TRAINDOCK_DATA_DIR": str(self.data), "PATH": os.pathsep.join(map(str, tools))}
        for name in ("run", "scripts", ".venv"):
            (folder / name).symlink_to(ROOT / name)
        write_files(folder / "photos", photos)
        shutil.make_archive(folder / "photos", "zip", folder / "photos")
        write_files(folder, {"photo.jpg": photos["train/circle/000.png"], "rose.jpg": photos["test/circle/000.png"]})

    def shell(self, script):
        """Run a script to its end, and return its standard output."""
        return self._run(*self._bash(script))

    def python(self, code):
        """Run Python code to its end, and return its standard output."""
        return self._run(sys.executable, "-c", self.localize(code))

    @contextmanager
    def serving(self, script="./run up"):
        """Run a script whose last line is `./run up`, and yield its process once the service is ready."""
        *before, up = script.splitlines()
        lines = [f"cd '{self.folder}'", *before, f"exec {up} --port 8722"]
        log = self.folder / "up.log"
        log.unlink(missing_ok=True)
        with Process(self._bash("\n".join(lines)), log, self.env) as process:
            until(lambda: process.popen.poll() is not None or "\nData:" in log.read_text(), 200)
            assert process.popen.poll() is None, log.read_text()
            yield process

    def localize(self, text):
        """Return an example with this newcomer's port and folders in place of the real ones."""
        text = text.replace("8722", self.port).replace("~/.local/share/traindock", str(self.data))
        return text.replace("~/", f"{self.folder}/")

    def _bash(self, script):
        return "bash", "-e", "-o", "pipefail", "-c", self.localize(script)

    def _run(self, *command):
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def make_newcomer(tmp_path_factory):
    """The examples train a ResNet-50 with the defaults. So by default the photos are small, and fill only one batch."""

    def make(photos=None):
        photos = photos or all_shrunk(shape_files(11, "train/") | shape_files(6, "test/"))
        return Newcomer(tmp_path_factory.mktemp("newcomer"), photos)

    return make
