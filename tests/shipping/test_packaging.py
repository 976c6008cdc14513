import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import traindock
import traindock_core

ROOT = Path(__file__).parents[2]


def test_the_client_loads_nothing_of_the_services():
    code = "import sys, traindock.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "httpx" in loaded
    assert not {"torch", "flask", "boto3", "redis", "numpy", "traindock_core"} & set(loaded)


def test_the_bundled_client_gets_what_the_lone_one_does():
    whole, alone = (
        tomllib.loads((ROOT / at / "pyproject.toml").read_text())["project"] for at in (".", "clients/python")
    )
    assert set(alone["dependencies"]) <= set(whole["dependencies"])
    assert traindock.__version__ == traindock_core.__version__
    assert (ROOT / "clients/python/LICENSE").read_text() == (ROOT / "LICENSE").read_text()


def test_the_api_image_installs_a_part_of_the_whole_and_all_of_it_is_pinned():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    whole = settings["project"]["dependencies"] + settings["project"]["optional-dependencies"]["deploy"]
    assert set(settings["dependency-groups"]["api"]) < set(whole)
    lines = (ROOT / "constraints/torch.txt").read_text().splitlines()
    pinned = {canonicalize_name(line.partition("==")[0]) for line in lines if "==" in line}
    assert {canonicalize_name(Requirement(one).name) for one in whole} <= pinned


@pytest.mark.parametrize("command", ["traindock", "traindock-server", "traindock-worker"])
def test_each_command_tells_its_version(command):
    printed = subprocess.run([Path(sys.executable).with_name(command), "--version"], capture_output=True, text=True)
    assert (printed.returncode, printed.stdout) == (0, f"{traindock.__version__}\n")
