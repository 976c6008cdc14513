"""What `pip install` gives, in new environments outside the checkout."""

import json
import os
import subprocess

import httpx
import pytest
from safetensors import safe_open

from harness.cluster import KEY, Cluster
from harness.servers import Process, free_port, until

pytestmark = pytest.mark.extended


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("TRAINDOCK_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("PATH", os.defpath)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_whole_install_trains_and_serves_the_dashboard(built, source, elsewhere, shapes, tmp_path):
    commands = built(source) / source / "bin"
    done = subprocess.run([commands / "traindock", "train", shapes, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["result"]["top1"] > 0.8
    with safe_open(tmp_path / "out/model.safetensors", "numpy") as weights:
        assert weights.get_tensor("fc.weight").shape == (3, 2048)

    port = free_port()
    with Process([str(commands / "traindock-server"), "up", "--no-worker", "--port", str(port)], tmp_path / "log"):
        until((tmp_path / "data/stack.json").exists)
        assert "<title>Traindock" in httpx.get(f"http://127.0.0.1:{port}/").text
        for path in ("/docs", "/static/js/pages/job/curves.js", "/static/vendor/preact.js", "/static/css/theme.css"):
            httpx.get(f"http://127.0.0.1:{port}{path}").raise_for_status()


def test_the_lone_client_is_small(built):
    (packages,) = (built("client") / "client").glob("lib/*/site-packages")
    own = [one for one in packages.iterdir() if not one.name.startswith(("pip", "setuptools", "pkg_resources"))]
    assert "traindock" in {one.name for one in own}
    assert sum(file.stat().st_size for one in own for file in one.rglob("*")) < 30e6


def test_the_lone_client_drives_a_service(built, shapes, s3_server, tmp_path, request):
    traindock = built("client") / "client/bin/traindock"
    with Cluster(tmp_path, s3_server) as cluster:
        cluster.add_worker("main")
        request.getfixturevalue("elsewhere")
        alone = subprocess.run([traindock, "train", shapes], capture_output=True, text=True)
        assert (alone.returncode, "Set TRAINDOCK_URL" in alone.stderr) == (3, True)
        env = os.environ | {"TRAINDOCK_URL": cluster.url, "TRAINDOCK_API_KEY": KEY}
        subprocess.run([traindock, "train", shapes, "--model", "lenet5", "--epochs", "2"], env=env, check=True)
    assert json.loads((tmp_path / "out/config.json").read_text())["label_names"] == ["circle", "cross", "stripes"]
