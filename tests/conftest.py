import gc
import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from harness.boxes import box_files
from harness.cluster import KEY
from harness.minio import MinioServer
from harness.pictures import shape_files, spot_files, spot_labels, write_files
from harness.servers import AWS, RedisServer, S3Server
from tests.ingesting import ingest
from tests.serving import app_for, stop_listening
from traindock_core.settings import Settings
from traindock_core.store.backend import Backend
from traindock_service.api.context import SERVICE
from traindock_service.keeper.restore import restore_if_untrusted

# No test may find the developer's own service or bucket, or reach the model hub.
_KEPT = ("TRAINDOCK_TEST_DATA", "TRAINDOCK_WEIGHTS_DIR")
for name in list(os.environ):
    if name.startswith(("TRAINDOCK_", "AWS_", "MLFLOW_")) and name not in _KEPT:
        del os.environ[name]
os.environ.update(AWS, HF_HUB_OFFLINE="1", MLFLOW_DISABLE_TELEMETRY="true")
os.environ["TRAINDOCK_IDLE_WAIT_SECONDS"] = "0.1"  # a host that runs other tests never goes quiet
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile the source again
sys.dont_write_bytecode = False
if "PYTEST_XDIST_WORKER" in os.environ:  # tests that run side by side would only contend for cores with more threads
    os.environ.update(TRAINDOCK_THREADS="1", OMP_NUM_THREADS="1", OMP_WAIT_POLICY="PASSIVE")

# Under nohup or in the background these are ignored, which the processes that tests start and signal would inherit.
for name in ("SIGHUP", "SIGINT"):
    if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_IGN:
        signal.signal(getattr(signal, name), lambda *_: None)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


# The tests of each of these folders share trained models, so they all run in one process.
SHARING_FOLDERS = {"deploy"}
LONG_FOLDERS = {"compatibility", "custom_vision", "dashboard", "deploy", "manual", "system"}


@pytest.hookimpl(tryfirst=True)  # before pytest-xdist reads the groups
def pytest_collection_modifyitems(config, items):
    if config.args_source != pytest.Config.ArgsSource.ARGS:  # a test that is named by its path runs in either tier
        extended = config.getoption("extended")
        others = {item for item in items if bool(item.get_closest_marker("extended")) != extended}
        config.hook.pytest_deselected(items=list(others))
        items[:] = [item for item in items if item not in others]
    for item in items:
        if item.get_closest_marker("xdist_group"):
            continue
        if item.path.parent.name in SHARING_FOLDERS:
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))
        elif any(found[-1].scope == "module" for found in item._fixtureinfo.name2fixturedefs.values()):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
    # What takes longest starts first, so that the end has only short tests to share out.
    items.sort(key=lambda item: (item.path.parent.name not in LONG_FOLDERS, not item.get_closest_marker("xdist_group")))


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk the million objects of torch and the tests


def pytest_addoption(parser):
    parser.addoption("--extended", action="store_true", help="Run the tests that are marked so, and not the others.")
    parser.addoption("--runtime", default="torch", help="The one that the conformance and trainer tests run on.")
    parser.addoption("--builds", type=Path, help="The folder that scripts/build_for_tests.py has filled.")


@pytest.fixture(scope="session")
def runtime(request):
    return request.config.getoption("runtime")


@pytest.fixture(scope="session", autouse=True)
def _no_default_data_dir(tmp_path_factory):
    os.environ["TRAINDOCK_DATA_DIR"] = str(tmp_path_factory.mktemp("default-data"))
    os.environ["TRAINDOCK_LOCK_DIR"] = str(tmp_path_factory.mktemp("locks"))


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    with S3Server(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture(scope="session")
def minio(tmp_path_factory):
    with MinioServer(tmp_path_factory.mktemp("minio")) as server:
        yield server


@pytest.fixture
def settings(redis_server, tmp_path):
    return Settings(
        api_key=KEY, redis_url=redis_server.url, storage_url=str(tmp_path / "bucket"), data_dir=tmp_path / "data"
    )


@pytest.fixture
def backend(settings):
    backend = Backend(settings)
    backend.redis.flushall()
    restore_if_untrusted(backend)
    yield backend
    stop_listening(backend)
    backend.redis.close()


@pytest.fixture
def api(backend):
    client = app_for(backend).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    yield client
    client.application.extensions[SERVICE].close()


@pytest.fixture(scope="session")
def shapes(tmp_path_factory):
    """A folder of three classes, with 20 training and 6 test images of each."""
    return write_files(tmp_path_factory.mktemp("data") / "shapes", shape_files(20, "train/") | shape_files(6, "test/"))


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("TRAINDOCK_TEST_DATA")):
        pytest.skip("TRAINDOCK_TEST_DATA does not point at the public datasets")
    return Path(folder)


@pytest.fixture(scope="session")
def stored_shapes(tmp_path_factory):
    return ingest(tmp_path_factory.mktemp("stored"), shape_files(20, "train/") | shape_files(10, "test/")).folder


@pytest.fixture(scope="session")
def stored_spots(tmp_path_factory):
    """Several labels an image: 96 training and 48 test images, with each combination of three colours."""
    return ingest(
        tmp_path_factory.mktemp("stored"), spot_files(spot_labels(96, "train/") | spot_labels(48, "test/"))
    ).folder


@pytest.fixture(scope="session")
def stored_boxes(tmp_path_factory):
    """Discs and squares in boxes: 30 training and 15 test images."""
    files = box_files(30, "train/") | box_files(15, "test/")
    return ingest(tmp_path_factory.mktemp("stored"), files, task="detection").folder


@pytest.fixture
def fit(stored_shapes, tmp_path, runtime):
    from tests.fitting import run_trainer  # here, as another framework's tests must not load torch

    return lambda data=stored_shapes, **options: run_trainer(tmp_path, runtime, data, **options)
