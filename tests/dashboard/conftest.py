import os

import pytest
from playwright.sync_api import expect

from harness.browser import Visit, find_chromium, open_browser
from harness.cluster import KEY, Cluster
from harness.servers import until

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    if not (executable := find_chromium()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found. Install it, or set CHROMIUM.")
    with open_browser(executable) as browser:
        yield browser


@pytest.fixture(scope="module")
def cluster(browser, tmp_path_factory, s3_server):
    with Cluster(tmp_path_factory.mktemp("dashboard"), s3_server, threads=1) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def worker(cluster):
    cluster.add_worker("main")
    until(lambda: list(cluster.client.workers.list()), 200)


@pytest.fixture(scope="module")
def dataset(cluster, shapes):
    return cluster.client.datasets.upload(shapes).wait(120).id


@pytest.fixture
def visit(browser, cluster):
    """Signed in. A test fails for any console error or outside request that it has not cleared."""
    visit = Visit(browser, cluster.url)
    visit.context.request.post("/session", data={"key": KEY})
    yield visit
    visit.context.close()
    assert visit.complaints == []


@pytest.fixture
def page(visit):
    return visit.page
