"""Make the Python 3.10 environment that the runtime tensorflow-directml computes in, inside this environment."""

import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

from traindock_core.errors import TraindockError
from traindock_core.process.commands import run_command
from traindock_jobs.comparing.runtimes import DIRECTML_FOLDER, DIRECTML_PYTHON
from traindock_service.stack.programs import Program, fetch_program

PINS = Path(__file__).resolve().parent.parent / "constraints/tensorflow-directml.txt"
PYTHON = Program(("python3.10",), "python", "3.10.*")
_WINDOWS = sys.platform == "win32"


def main() -> None:
    """Install the pinned packages, unless they are there already."""
    if (platform := sysconfig.get_platform()) not in ("linux-x86_64", "win-amd64"):
        message = f"TensorFlow's DirectML plugin is only for Linux and Windows on x86-64, and this is {platform}."
        raise TraindockError("runtime_unavailable", message)
    stamp = DIRECTML_FOLDER / "installed"
    if DIRECTML_PYTHON.exists() and stamp.exists() and stamp.read_bytes() == PINS.read_bytes():
        return
    print(f"Making {DIRECTML_FOLDER}, once. That downloads TensorFlow 2.10, about 300 MB.", file=sys.stderr)
    try:
        _create_environment()
        install = ["install", "--quiet", "--disable-pip-version-check", "--requirement", str(PINS)]
        subprocess.run([str(DIRECTML_PYTHON), "-I", "-m", "pip", *install], check=True)
        stamp.write_bytes(PINS.read_bytes())
    except BaseException as error:
        shutil.rmtree(DIRECTML_FOLDER, ignore_errors=True)  # half an environment would count as installed
        if isinstance(error, subprocess.CalledProcessError):
            message = f"Could not make {DIRECTML_FOLDER}. The cause is above."
            raise TraindockError("runtime_unavailable", message) from error
        raise


def _create_environment() -> None:
    """Use the machine's Python 3.10, or else conda-forge's. One on PATH may be only pyenv's shim, or lack `venv`."""
    venv = ["-I", "-m", "venv", "--clear", str(DIRECTML_FOLDER)]
    with suppress(OSError, subprocess.CalledProcessError):
        subprocess.run([*(("py", "-3.10") if _WINDOWS else PYTHON.commands), *venv], capture_output=True, check=True)
        return
    python = fetch_program(PYTHON) / ("python.exe" if _WINDOWS else "bin/python")
    subprocess.run([str(python), *venv], check=True)


if __name__ == "__main__":
    run_command(main)
