import pytest

from harness.cluster import Cluster


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, s3_server):
    """Real processes on real Redis and S3, with one worker. Tests that use it must leave it well."""
    with Cluster(tmp_path_factory.mktemp("cluster"), s3_server) as cluster:
        cluster.worker = cluster.add_worker("main")
        yield cluster


@pytest.fixture(scope="session")
def shapes_id(cluster, shapes):
    return cluster.client.datasets.upload(shapes).wait(120).id
