"""What `./run` installs on each platform, and how it refuses one."""

import importlib
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from harness.manual import ROOT
from harness.servers import Process, free_port, until
from harness.surface import surface
from tests.devices.stand_ins import nvidia_smi

RTX_4090 = "NVIDIA GeForce RTX 4090, 8.9"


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
    monkeypatch.setattr(environments, "answers", lambda _: True)
    monkeypatch.setattr(environments.subprocess, "run", lambda command: sys.exit(f"ran {command[0]}"))
    environment = environments.Environment()
    environment.folder = environment.bin = tmp_path / "venv"
    with pytest.raises(SystemExit, match=r"ran python3\.12"):
        environment.ensure(dev=False)
    del pythons["python3.12"]
    with pytest.raises(SystemExit, match=r"(?s)CPython 3\.15.*Nothing was downloaded"):
        environment.ensure(dev=False)


@pytest.fixture
def run(scripts, monkeypatch, tmp_path):
    """Return a function that prepares an environment, and gives what pip was asked to install."""
    environments, build = scripts("environments"), scripts("torch_build")
    monkeypatch.delenv("TRAINDOCK_TORCH_INDEX", raising=False)
    monkeypatch.setattr(environments.Environment, "_create", lambda *_: None)
    monkeypatch.setattr(environments, "graphics_cards", lambda: build.graphics_cards(tmp_path))

    def run(driver=0, *cards, system="linux", answers=True, installs=True, checks_cards=True):
        asked = []

        def pip(_, *arguments):
            if "--index-url" in arguments and not installs:
                sys.exit("pip failed")
            asked.append(" ".join(arguments))

        nvidia_smi(monkeypatch, tmp_path, driver, *cards)
        monkeypatch.setattr(build, "sys", SimpleNamespace(platform=system))
        monkeypatch.setattr(environments, "answers", lambda _: answers)
        monkeypatch.setattr(environments.Environment, "_pip", pip)
        environment = environments.Environment()
        environment.folder = environment.bin = tmp_path
        environment.ensure(dev=False, checks_cards=checks_cards)
        return "\n".join(asked), "\ntorch==" in (tmp_path / "constraints.txt").read_text()

    return run


def test_with_no_card_the_cpu_build_is_taken_until_the_usual_one_is_asked_for(run, monkeypatch):
    asked, takes_usual_build = run()
    assert "--index-url https://download.pytorch.org/whl/cpu --force-reinstall torch==" in asked
    assert not takes_usual_build
    assert run(answers=False)[0] == ""
    monkeypatch.setenv("TRAINDOCK_TORCH_INDEX", "pip")
    assert "install --force-reinstall torch==" in run()[0]


@pytest.mark.parametrize(
    ("cards", "case"),
    [((580, RTX_4090), {}), ((), {"answers": False}), ((), {"installs": False}), ((), {"system": "win32"})],
)
def test_otherwise_the_usual_build_is_taken(run, cards, case):
    asked, takes_usual_build = run(*cards, **case)
    assert "--index-url" not in asked
    assert takes_usual_build


@pytest.mark.parametrize(
    ("system", "driver", "build"), [("linux", 550, "cu126"), ("win32", 561, "cu126"), ("win32", 581, "cu130")]
)
def test_a_card_that_the_usual_build_cannot_drive_gets_its_own(run, system, driver, build):
    assert f"whl/{build} --force-reinstall torch==" in run(driver, RTX_4090, system=system)[0]


def test_the_build_is_replaced_only_when_another_drives_more(run):
    run()
    assert run(550, RTX_4090, checks_cards=False)[0] == ""
    assert "whl/cu126" in run(550, RTX_4090)[0]
    assert run(580, RTX_4090)[0] == ""
    assert run()[0] == ""  # as on a cluster's login node, or while the driver is being updated
    asked, takes_usual_build = run(580, "NVIDIA GeForce RTX 5090, 12.0")
    assert ("install --force-reinstall torch==" in asked, takes_usual_build) == (True, True)


@pytest.mark.parametrize("fault", [{"answers": False}, {"installs": False}])
def test_a_replacement_that_fails_keeps_the_old_build_and_is_tried_again(run, capsys, fault):
    run(580, RTX_4090)
    assert "torch" not in run(550, RTX_4090, **fault)[0]
    assert "cu126" in capsys.readouterr().err
    assert "whl/cu126" in run(550, RTX_4090)[0]


def test_the_users_index_holds_until_it_is_set_to_auto(run, monkeypatch):
    monkeypatch.setenv("TRAINDOCK_TORCH_INDEX", "https://mirror.example/cpu")
    assert "mirror.example" in run()[0]
    monkeypatch.delenv("TRAINDOCK_TORCH_INDEX")
    assert run(550, RTX_4090)[0] == ""
    monkeypatch.setenv("TRAINDOCK_TORCH_INDEX", "auto")
    assert "whl/cu126" in run(550, RTX_4090)[0]


def test_run_starts_with_only_the_standard_library():
    assert subprocess.run([sys.executable, "-E", "-S", ROOT / "scripts/run.py", "help"]).returncode == 0


def test_an_index_that_refuses_or_says_nothing_does_not_answer(scripts, monkeypatch, tmp_path):
    build, port = scripts("torch_build"), free_port()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Process(
        [sys.executable, "-m", "http.server", "-b", "127.0.0.1", "-d", str(tmp_path), str(port)], tmp_path / "log"
    ):
        until(lambda: build.answers(f"http://127.0.0.1:{port}/"))
        assert not build.answers(f"http://127.0.0.1:{port}/missing")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert not build.answers(f"http://127.0.0.1:{silent.getsockname()[1]}/")


def test_run_offers_every_command_of_the_client(scripts):
    commands = {one.split()[1] for one in surface()["offered"] if one.startswith("traindock ")}
    assert {one for one in commands if one.isalpha()} == {*scripts("run").CLIENT_COMMANDS, "keys"}  # the server's
