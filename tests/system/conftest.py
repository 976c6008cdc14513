import json

import pytest

from harness.cluster import KEY, Cluster
from tests.system.test_devices import run


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, s3_server):
    """Real processes on real Redis and S3, with one worker. Tests that use it must leave it well."""
    with Cluster(tmp_path_factory.mktemp("cluster"), s3_server) as cluster:
        cluster.worker = cluster.add_worker("main")
        yield cluster


@pytest.fixture(scope="session")
def shapes_id(cluster, shapes):
    return cluster.client.datasets.upload(shapes).wait(120).id


@pytest.fixture(scope="session")
def traindock(cluster):
    def command(*arguments):
        done = run("traindock", *map(str, arguments), env={"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY})
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return command
