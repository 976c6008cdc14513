"""The doctor's report."""

import itertools
import socket
from pathlib import Path
from unittest.mock import Mock

import pytest

from traindock_core.entities.hardware import DeviceInfo, Speed, WorkerCapabilities
from traindock_core.settings import Settings
from traindock_jobs.comparing.benchmark import training_rate
from traindock_jobs.worker import conformance
from traindock_jobs.worker.device_report import publishable, write_report
from traindock_jobs.worker.doctor import Finding

OPTIONS = """
def pytest_addoption(parser):
    parser.addoption("--runtime")
    parser.addoption("--device")
"""
TESTS = """
import os, pytest
def test_good(request):
    assert request.config.getoption("device") == "cuda:1"
    assert "TRAINDOCK_TEST_DATA" not in os.environ
def test_bad(): raise OSError(f"no | kernel in {__file__}")
def test_absent(): pytest.skip("no graphs")
"""


@pytest.fixture
def report(monkeypatch, tmp_path):
    """Return a function that reports on a card with these tests as the suite, or with none."""
    suite = tmp_path / "tests/conformance"
    monkeypatch.setattr(conformance, "_SUITE", suite)
    monkeypatch.setenv("TRAINDOCK_TEST_DATA", str(tmp_path))
    device = DeviceInfo(id="cuda:1", kind="cuda", name="T4", memory_bytes=None, precisions=("fp32",), versions={})
    offer = WorkerCapabilities(device=device, runtimes=("tensorflow",), hardware="serial-number", speed=Speed())
    findings = [Finding("works", "", "", offer), Finding("FAILED", "cuda:0 with torch", f"No {tmp_path}/libcuda.so")]

    def report(tests=None):
        if tests:
            suite.mkdir(parents=True)
            (suite / "conftest.py").write_text(OPTIONS)
            (suite / "test_it.py").write_text(tests)
        has_passed = write_report(tmp_path / "report.md", findings, Settings())
        return has_passed, (tmp_path / "report.md").read_text()

    return report


def test_it_gives_each_tests_result_and_nothing_private(report, tmp_path):
    has_passed, text = report(TESTS)
    assert not has_passed
    assert (
        "| `cuda:1` with tensorflow | **real hardware**: T4 | Conformance suite: 1 passed, 1 failed, 1 skipped." in text
    )
    assert r"| `test_bad` | failed | OSError: no \| kernel in PATH |" in text
    assert "## FAILED: cuda:0 with torch\n\nNo PATH" in text
    assert (tmp_path.name in text, "serial-number" in text) == (False, False)


def test_a_suite_that_dies_has_failed(report):
    has_passed, text = report("import os\ndef test_driver(): os._exit(9)")
    assert (has_passed, "pytest ended with status 9" in text) == (False, True)


def test_an_install_without_the_suite_says_so(report):
    has_passed, text = report()
    assert (has_passed, "suite: not run." in text, "not in the pip package" in text) == (True, True, True)


def test_the_benchmark_goes_by_the_engines_own_clock():
    device = DeviceInfo(id="cuda:0", kind="cuda", name="T4", memory_bytes=None, precisions=("fp32",), versions={})
    engine = Mock(describe=lambda: device, clock=itertools.count(step=0.5).__next__)
    assert training_rate(engine, "fp32", Settings.from_env().weights_dir) == 64


@pytest.mark.parametrize(
    ("message", "published"),
    [
        ("in /Users/Ann Lee/work/a.py, line 3", "in PATH line 3"),
        (r"cannot load 'C:\Users\ann\x.dll' or \\nas\share", "cannot load 'PATH' or PATH"),
        ("proxy http://ann:secret@proxy.corp:3128 at 10.1.2.3", "proxy URL at ADDRESS"),
        ("GPU-5c488690-8584-0297-61b5-79af026dcfb6 on lab7.corp.org, lab7", "GPU-UUID on NAME, NAME"),
        (
            "`X=https://download.pytorch.org/whl/xpu ./run setup`",
            "`X=https://download.pytorch.org/whl/xpu ./run setup`",
        ),
    ],
)
def test_a_message_loses_what_is_private(monkeypatch, message, published):
    monkeypatch.setattr(Path, "home", lambda: Path("/Users/Ann Lee"))
    monkeypatch.setattr(socket, "gethostname", lambda: "lab7.corp.org")
    assert publishable(message) == published
