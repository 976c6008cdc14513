import sys
from pathlib import Path

import httpx
import psutil
import pytest

from harness.cluster import KEY
from harness.manual import ROOT
from harness.servers import Process, RedisServer, free_port, until
from traindock import Client

pytestmark = pytest.mark.extended


def test_honcho_runs_the_procfile_on_real_redis_and_s3(tmp_path, s3_server, shapes):
    commands, port = Path(sys.executable).parent, free_port()
    with RedisServer(tmp_path) as redis:
        env = {
            "PATH": f"{commands}:/usr/bin:/bin",
            "HOST": "",
            "TRAINDOCK_API_KEY": KEY,
            "TRAINDOCK_REDIS_URL": redis.url,
            "TRAINDOCK_STORAGE_URL": "s3://procfile",
            "TRAINDOCK_S3_ENDPOINT": s3_server.endpoint,
            "TRAINDOCK_DATA_DIR": str(tmp_path / "data"),
        }
        for _ in range(2):
            assert Process([str(commands / "traindock-server"), "make-bucket"], tmp_path / "log", env).popen.wait() == 0
        honcho = [str(commands / "honcho"), "-d", str(tmp_path), "-f", str(ROOT / "Procfile"), "start", "-p", str(port)]
        with Process(honcho, tmp_path / "log", env) as manager, Client(f"http://127.0.0.1:{port}", KEY) as client:
            until(lambda: httpx.get(f"{client.url}/readyz").is_success, despite=httpx.TransportError)
            dataset = client.datasets.upload(shapes).id
            client.jobs.create(dataset=dataset, model="lenet5", epochs=2).wait(200).download(tmp_path / "out")
            endless = client.jobs.create(dataset=dataset, model="lenet5", epochs=10_000)
            until(lambda: endless.refresh().progress.step)
            family = psutil.Process(manager.popen.pid).children(recursive=True)
            sockets = (socket for one in family for socket in one.net_connections("tcp"))
            assert {tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN} == {("127.0.0.1", port)}
        until(
            lambda: not [one for one in family if one.is_running() and one.status() != "zombie"], despite=psutil.Error
        )
    assert (tmp_path / "out/model.onnx").exists()
