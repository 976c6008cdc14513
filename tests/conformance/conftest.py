"""What every device must do, in every runtime. `./run test --runtime NAME` runs it on each device that is found."""

from functools import cache

import pytest

from traindock_core.entities.spec import TRAINING_RUNTIMES
from traindock_core.process.handlers import Target
from traindock_core.settings import Settings
from traindock_jobs.comparing import runtimes


def pytest_ignore_collect(collection_path, config):
    return (
        collection_path.name.startswith("test_torch") and config.getoption("runtime") not in TRAINING_RUNTIMES
    ) or None


def pytest_generate_tests(metafunc):
    if "target" in metafunc.fixturenames:
        runtime = metafunc.config.getoption("runtime")
        found = runtimes.load(runtime).discover(runtime)
        # These frameworks take one device for the life of a process.
        found = found if runtime in TRAINING_RUNTIMES else found[:1]
        metafunc.parametrize("target", [Target(id, runtime) for id in found], ids=found)


_open_once = cache(runtimes.open_engine)


@pytest.fixture
def engine(target):
    return (runtimes.open_engine if target.runtime in TRAINING_RUNTIMES else _open_once)(
        target, Settings.from_env().threads
    )
