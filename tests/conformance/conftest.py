"""What every device must do, in every runtime. `./run test --runtime NAME` runs it on each device that is found."""

import importlib
from functools import cache

import pytest

from traindock_core.entities.spec import TRAINING_RUNTIMES
from traindock_core.process.handlers import Target
from traindock_core.settings import Settings
from traindock_jobs.comparing import runtimes


def pytest_addoption(parser):
    parser.addoption("--device", help="The only one that the conformance suite runs on. simulated:0 needs no card.")


def pytest_configure(config):
    if config.getoption("device") == "simulated:0":
        importlib.import_module("tests.devices.simulated_card")


def pytest_ignore_collect(collection_path, config):
    return (
        collection_path.name.startswith("test_torch") and config.getoption("runtime") not in TRAINING_RUNTIMES
    ) or None


def pytest_generate_tests(metafunc):
    if "target" in metafunc.fixturenames:
        runtime = metafunc.config.getoption("runtime")
        found = runtimes.load(runtime).discover(runtime)
        if only := metafunc.config.getoption("device"):
            found = [id for id in found if id == only]
        # These frameworks take one device for the life of a process.
        found = found if runtime in TRAINING_RUNTIMES else found[:1]
        metafunc.parametrize("target", [Target(id, runtime) for id in found], ids=found)


_open_once = cache(runtimes.open_engine)


@pytest.fixture
def engine(target):
    return (runtimes.open_engine if target.runtime in TRAINING_RUNTIMES else _open_once)(
        target, Settings.from_env().threads
    )
