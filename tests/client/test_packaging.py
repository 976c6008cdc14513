import subprocess
import sys
import tomllib
from pathlib import Path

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
    assert alone["version"] == traindock_core.__version__
