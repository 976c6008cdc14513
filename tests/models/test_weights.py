"""Downloading weights from a stand-in for the hub. Each try has its own process, as the client reads settings once."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from harness.servers import free_port
from tests.stand_in_server import answering

WEIGHTS = bytes(range(256)) * 400
HUB_HEADERS = {"X-Repo-Commit": "a" * 40, "ETag": '"abc"'}
ELSEWHERE = "https://hub.invalid"  # which is only ever named to a proxy on loopback
TOKEN, NETWORK = "Set HF_TOKEN", "Check the worker's network, its proxy variables and HF_ENDPOINT"
FIND = """
import time
time.sleep = lambda _: None  # between the client's retries
from traindock_core.planning.backbones import BACKBONES
from traindock_core.errors import TraindockError
from traindock_jobs.models.weights import find_weights
try:
    print(find_weights(BACKBONES["resnet18"], None).stat().st_size, "bytes")
except TraindockError as error:
    print(error.code, error.message)
"""


@pytest.fixture
def find(tmp_path):
    def find(hub, before="", **variables):
        env = {name: os.environ.get(name, "") for name in ("PATH", "PYTHONPATH")}
        env |= {"HF_HOME": str(tmp_path / "hf"), "HF_ENDPOINT": hub, **variables}
        done = subprocess.run([sys.executable, "-c", before + FIND], env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        if not done.stdout.endswith(" bytes\n"):
            assert done.stdout.startswith("weights_unavailable Could not download timm/resnet18.a1_in1k. ")
            assert "TRAINDOCK_WEIGHTS_DIR" in done.stdout
            assert "secret" not in done.stdout
        return done.stdout.strip()

    return find


@pytest.mark.parametrize(
    ("status", "headers", "variables", "cause", "mend"),
    [
        (401, {}, {"HF_TOKEN": "hf_secret"}, "401 Unauthorized", TOKEN),
        (403, {"X-Error-Code": "GatedRepo"}, {}, "403 Forbidden", TOKEN),
        (404, {}, {}, "404 Not Found", NETWORK),
        (429, {}, {}, "429 Too Many Requests", NETWORK),
        (503, {}, {}, "503 Service Unavailable", NETWORK),
        (200, {}, {}, "does not seem to be", NETWORK),
        (200, HUB_HEADERS, {"HF_HUB_OFFLINE": "1"}, "Downloads are turned off", "Unset HF_HUB_OFFLINE"),
    ],
)
def test_each_answer_is_given_with_a_mend(find, status, headers, variables, cause, mend):
    with answering(status, headers) as hub:
        message = find(hub.url.replace("//", "//me:secret@"), **variables)
    assert cause in message
    assert mend in message


def test_a_failed_connection_is_named(find):
    assert f"Connection refused. {NETWORK}" in find(f"http://127.0.0.1:{free_port()}")


def test_a_certificate_that_is_not_trusted_is_named_and_the_mend_works(find, tmp_path):
    with answering(200, HUB_HEADERS, WEIGHTS, certificate_in=tmp_path) as hub:
        assert re.search("self.signed certificate.* set SSL_CERT_FILE", find(hub.url))
        assert find(hub.url, SSL_CERT_FILE=str(tmp_path / "server.crt")) == "102400 bytes"


def test_a_proxy_that_fails_is_named_without_its_password(find):
    with answering(407) as proxy:
        message = find(ELSEWHERE, https_proxy=proxy.url.replace("//", "//me:secret@"))
    assert f"407 Proxy Authentication Required. {NETWORK}" in message


@pytest.mark.skipif(find_spec("socksio"), reason="socksio is installed")
def test_a_socks_proxy_names_the_package_that_it_needs(find):
    assert "socksio" in find(ELSEWHERE, all_proxy=f"socks5://127.0.0.1:{free_port()}")


def test_a_hub_on_loopback_is_reached_directly_and_only_once(find):
    with answering(503) as proxy, answering(200, HUB_HEADERS, WEIGHTS) as hub:
        assert find(hub.url, http_proxy=proxy.url, NO_PROXY="localhost") == "102400 bytes"
        hub.requests.clear()
        assert find(hub.url, http_proxy=proxy.url) == "102400 bytes"
    assert (proxy.requests, hub.requests) == ([], [])


def test_a_cache_that_is_full_or_cannot_be_written_is_named(find, tmp_path):
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))"
    (file := tmp_path / "file").touch()  # root can write to any folder, but not into a file
    with answering(200, HUB_HEADERS, WEIGHTS) as hub:
        assert f"File too large. Make room in {tmp_path}/hf/hub" in find(hub.url, no_room)
        message = find(hub.url, HF_HUB_CACHE=str(file))
    assert f"Not a directory: '{file}" in message
    assert "set HF_HOME" in message
