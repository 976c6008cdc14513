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
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_the_client_loads_nothing_of_the_services():
    code = "import sys, traindock.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "httpx" in loaded
    assert not {"torch", "flask", "boto3", "redis", "numpy", "traindock_core"} & set(loaded)


def test_the_bundled_client_gets_what_the_lone_one_does():
    alone = tomllib.loads((ROOT / "clients/python/pyproject.toml").read_text())["project"]
    assert set(alone["dependencies"]) <= set(SETTINGS["project"]["dependencies"])
    assert traindock.__version__ == traindock_core.__version__
    assert (ROOT / "clients/python/LICENSE").read_text() == (ROOT / "LICENSE").read_text()


def required(extra):
    return SETTINGS["project"]["dependencies"] + SETTINGS["project"]["optional-dependencies"][extra]


def test_the_api_image_installs_a_part_of_the_whole():
    assert set(SETTINGS["dependency-groups"]["api"]) < set(required("deploy"))


# Traindock itself is not installed in the environment of tensorflow-directml.
@pytest.mark.parametrize(
    "runtime", sorted({path.stem for path in ROOT.glob("constraints/*")} - {"tensorflow-directml"})
)
def test_each_environment_pins_all_that_it_requires_at_a_version_that_is_allowed(runtime):
    lines = (ROOT / "constraints" / f"{runtime}.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    for requirement in map(Requirement, required("deploy" if runtime == "torch" else runtime)):
        assert requirement.specifier.contains(pins[canonicalize_name(requirement.name)]), requirement


@pytest.mark.parametrize("command", ["traindock", "traindock-server", "traindock-worker"])
def test_each_command_tells_its_version(command):
    printed = subprocess.run([Path(sys.executable).with_name(command), "--version"], capture_output=True, text=True)
    assert (printed.returncode, printed.stdout) == (0, f"{traindock.__version__}\n")
