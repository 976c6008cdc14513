"""What `./run` installs on each platform, and how it refuses one."""

import importlib
import sys

import pytest

from harness.manual import ROOT


@pytest.fixture
def scripts(monkeypatch):
    """Import a module as `./run` does."""
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


@pytest.fixture
def plan(scripts):
    platforms = scripts("platforms")
    return lambda *found, runtime="torch": platforms.plan_install(platforms.Platform(*found), runtime)


def test_a_platform_gets_as_much_as_it_has_wheels_for(plan):
    for found in [("Linux", "x86-64", (2, 28)), ("Linux", "arm64", (2, 35)), ("macOS", "arm64", (14, 0))]:
        whole = plan(*found, (3, 14))
        assert (whole.deploy, whole.older_pins, whole.note) == (True, {}, "")
    old_arm = plan("Linux", "arm64", (2, 34), (3, 12))
    assert (old_arm.deploy, "OpenVINO is left out" in old_arm.note) == (False, True)
    assert plan("macOS", "arm64", (13, 6), (3, 13)).older_pins["torch"] == "2.8.0"


@pytest.mark.parametrize(
    ("found", "runtime", "cause"),
    [
        (("macOS", "x86-64", (15, 0), (3, 12)), "torch", "no packages for Intel Macs"),
        (("macOS", "arm64", (12, 7), (3, 12)), "torch", "needs macOS 13 or later, and this is 12.7"),
        (("macOS", "arm64", (13, 6), (3, 14)), "torch", "On macOS 13, .* 3.11 to 3.13"),
        (("Linux", "x86-64", (2, 36), (3, 15)), "torch", "3.11 to 3.14, and this is CPython 3.15"),
        (("Linux", "x86-64", (2, 36), (3, 11), "PyPy"), "torch", "this is PyPy"),
        (("Linux", "x86-64", (), (3, 12)), "torch", "musl"),
        (("Linux", "x86-64", (2, 17), (3, 12)), "torch", "has glibc 2.17"),
        (("Linux", "riscv64", (2, 36), (3, 12)), "torch", "built for riscv64"),
        (("Linux", "arm64", (2, 36), (3, 12)), "ipex", "only for Linux on x86-64"),
    ],
)
def test_a_platform_with_no_wheels_is_refused_with_the_cause(scripts, plan, found, runtime, cause):
    with pytest.raises(scripts("platforms").Unsupported, match=cause):
        plan(*found, runtime=runtime)


def test_this_python_is_described_and_a_missing_one_is_not(scripts, tmp_path):
    _, found = scripts("platforms").inspect_python(sys.executable)
    assert (found.python, found.build) == (sys.version_info[:2], "CPython")
    assert scripts("platforms").inspect_python(tmp_path / "python") is None


def test_another_python_is_taken_or_else_nothing_is_downloaded(scripts, monkeypatch, tmp_path):
    environments, platforms = scripts("environments"), scripts("platforms")
    pythons = {sys.executable: (3, 15), "python3.12": (3, 12)}

    def inspect(python):
        return python in pythons and (python, platforms.Platform("Linux", "x86-64", (2, 36), pythons[python]))

    monkeypatch.setattr(environments, "inspect_python", inspect)
    monkeypatch.setattr(environments.subprocess, "run", lambda command: sys.exit(f"ran {command[0]}"))
    environment = environments.Environment()
    environment.folder = environment.bin = tmp_path / "venv"
    with pytest.raises(SystemExit, match=r"ran python3\.12"):
        environment.ensure(dev=False)
    del pythons["python3.12"]
    with pytest.raises(SystemExit, match=r"(?s)CPython 3\.15.*Nothing was downloaded"):
        environment.ensure(dev=False)
