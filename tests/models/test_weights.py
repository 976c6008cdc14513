"""Downloading weights from a stand-in for the hub. Each try has its own process, as the client reads settings once."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from harness.servers import free_port
from tests.stand_in_server import answering

WEIGHTS = bytes(range(256)) * 400
HUB_HEADERS = {"X-Repo-Commit": "a" * 40, "ETag": '"abc"'}
ELSEWHERE = "https://hub.invalid"  # which is only ever named to a proxy on loopback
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
        env = {"PATH": os.environ["PATH"], "HF_HOME": str(tmp_path / "hf"), "HF_ENDPOINT": hub, **variables}
        done = subprocess.run([sys.executable, "-c", before + FIND], env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        if not done.stdout.endswith(" bytes\n"):
            assert done.stdout.startswith("weights_unavailable Could not download timm/resnet18.a1_in1k. ")
            assert "TRAINDOCK_WEIGHTS_DIR" in done.stdout
            assert "secret" not in done.stdout
        return done.stdout.strip()

    return find


@pytest.mark.parametrize(
    ("status", "headers", "variables", "said"),
    [
        (401, {}, {"HF_TOKEN": "hf_secret"}, "answered 401: it refused the token in HF_TOKEN. Renew it"),
        (403, {}, {}, "answered 403: access is refused. Set HF_TOKEN"),
        (403, {"X-Error-Code": "GatedRepo"}, {}, "the model is gated. Accept its terms"),
        (404, {}, {}, "answered 404: it does not have this model"),
        (429, {}, {}, "answered 429: too many requests. Submit the job again later"),
        (503, {}, {}, "answered 503: the hub is failing. Submit the job again later"),
        (200, {}, {}, "is not a model hub's. Check HF_ENDPOINT"),
        (200, HUB_HEADERS, {"HF_HUB_OFFLINE": "1"}, "Downloads are turned off. Unset HF_HUB_OFFLINE"),
    ],
)
def test_each_answer_has_its_own_cause_and_mend(find, status, headers, variables, said):
    with answering(status, headers) as hub:
        message = find(hub.url, **variables)
    assert said in message
    assert "internet" not in message


def test_only_a_failed_connection_blames_the_network(find):
    message = find(f"http://127.0.0.1:{(port := free_port())}")
    assert f"The connection to 127.0.0.1:{port} failed" in message
    assert "Connection refused). Check the worker's network" in message


def test_a_certificate_that_is_not_trusted_is_named_and_the_mend_works(find, tmp_path):
    with answering(200, HUB_HEADERS, WEIGHTS, certificate_in=tmp_path) as hub:
        assert "is not trusted (self-signed certificate)" in find(hub.url).replace("self signed", "self-signed")
        assert find(hub.url, SSL_CERT_FILE=str(tmp_path / "server.crt")) == "102400 bytes"


def test_a_proxy_that_fails_is_named_without_its_password(find):
    with answering(407) as proxy:
        message = find(ELSEWHERE, https_proxy=proxy.url.replace("//", "//me:secret@"))
    assert "The proxy in https_proxy did not reach hub.invalid (407 Proxy Authentication Required)" in message
    assert "The proxy in all_proxy did not reach" in find(ELSEWHERE, all_proxy=f"http://127.0.0.1:{free_port()}")


@pytest.mark.skipif(find_spec("socksio"), reason="socksio is installed")
def test_a_socks_proxy_names_the_package_that_it_needs(find):
    assert "`pip install socksio`" in find(ELSEWHERE, all_proxy=f"socks5://127.0.0.1:{free_port()}")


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
        assert f"The disk that holds {tmp_path}/hf/hub is full. Free 47 MB" in find(hub.url, no_room)
        message = find(hub.url, HF_HUB_CACHE=str(file))
    assert f"Cannot use {file}" in message
    assert "Not a directory. Set HF_HOME" in message
