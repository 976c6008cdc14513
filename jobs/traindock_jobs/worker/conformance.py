"""Run a clone's conformance suite on one device, and read its results."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree

from traindock_core.entities.spec import TRAINING_RUNTIMES
from traindock_core.errors import TraindockError
from traindock_core.planning.backbones import BACKBONES
from traindock_core.process.handlers import Target
from traindock_core.settings import Settings

_SUITE = Path(__file__).resolve().parents[3] / "tests" / "conformance"
_LONGEST_SECONDS = 3600
_OUTCOMES = {"failure": "failed", "error": "failed", "skipped": "skipped"}  # by JUnit's tags


@dataclass(frozen=True)
class Check:
    """One test's result."""

    name: str
    outcome: str  # passed, failed or skipped
    message: str = ""


def run_conformance(target: Target, settings: Settings) -> list[Check]:
    """Return the result of each test. Raise `TraindockError` if this install cannot run the suite."""
    if not (_SUITE.is_dir() and find_spec("pytest")):
        message = "The suite is not in the pip package. Run `./run doctor --report` in a clone of the repository."
        raise TraindockError("runtime_unavailable", message)
    if target.runtime in TRAINING_RUNTIMES:
        from ..models.weights import find_weights  # the hub's client is slow to import

        find_weights(BACKBONES["resnet18"], settings.weights_dir)  # as the tests themselves download nothing
    # With no TRAINDOCK_TEST_DATA, the suite reads only the pictures that it draws itself.
    env = {name: value for name, value in os.environ.items() if name not in ("TRAINDOCK_TEST_DATA", "PYTEST_ADDOPTS")}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        results = Path(folder, "results.xml")
        command = [sys.executable, "-m", "pytest", str(_SUITE), "--tb=short", "-p", "no:cacheprovider"]
        command += [f"--runtime={target.runtime}", f"--device={target.device}"]
        command += [f"--junitxml={results}", f"--basetemp={Path(folder, 'files')}"]
        try:
            status = subprocess.call(command, cwd=_SUITE.parents[1], env=env, timeout=_LONGEST_SECONDS)
        except subprocess.TimeoutExpired:
            return [Check("the suite", "failed", f"It did not end in {_LONGEST_SECONDS} seconds.")]
        checks = [_check(case) for case in ElementTree.parse(results).iter("testcase")] if results.exists() else []
    if status and all(check.outcome != "failed" for check in checks):  # a driver can end the whole process
        checks.append(Check("the suite", "failed", f"pytest ended with status {status}."))
    return checks


def _check(case: ElementTree.Element) -> Check:
    for part in case:
        if part.tag in _OUTCOMES:
            return Check(case.get("name", ""), _OUTCOMES[part.tag], part.get("message", ""))
    return Check(case.get("name", ""), "passed")
