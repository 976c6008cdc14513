import subprocess
import sys
from contextlib import ExitStack

import pytest

from harness.cluster import Cluster
from harness.hosts import Host, can_make_hosts
from harness.servers import until


@pytest.mark.skipif(not can_make_hosts(), reason="network namespaces need root and iproute2")
def test_workers_on_hosts_that_share_only_redis_and_s3(tmp_path, s3_server, shapes):
    with ExitStack() as running:
        hosts = {name: running.enter_context(Host(name, hidden=tmp_path)) for name in ("left", "right")}
        cluster = running.enter_context(Cluster(tmp_path, s3_server))
        for name, host in hosts.items():
            host.lend(cluster.redis.url)
            host.lend(s3_server.endpoint)
            cluster.add_worker(name, python=[*host.prefix, sys.executable], threads=1)
        call_api = [*host.prefix, sys.executable, "-c", f"import httpx; httpx.get('{cluster.url}/healthz')"]
        assert b"ConnectError" in subprocess.run(call_api, capture_output=True).stderr

        client = cluster.client
        dataset = client.datasets.upload(shapes).wait(120).id
        workers = until(lambda: len(found := client.workers.list()) == 2 and found)
        assert [worker.host for worker in workers] == ["left", "right"]
        fastest, other = sorted(workers, key=lambda worker: (-worker.speed.training_gflops, worker.name))

        client.jobs.create(dataset=dataset, device="mps")
        endless = client.jobs.create(dataset=dataset, model="lenet5", epochs=10_000)
        assert client.jobs.create(dataset=dataset, model="lenet5", epochs=1).wait(200).worker == other.name
        assert (endless.refresh().status, endless.refresh().worker) == ("running", fastest.name)
        endless.cancel()

        comparison = client.comparisons.create(dataset=dataset, model="lenet5", steps=10, precisions=["fp32"]).wait(200)
        assert [row.worker for row in comparison.rows] == ["left", "right"]
        assert comparison.rows[0].final_loss == comparison.rows[1].final_loss
        assert not (tmp_path / "left").exists()
