"""Which requests go through a forward proxy, and how a proxy's failures read."""

import os
import socket
import sys

import httpx
import pytest
from typer.testing import CliRunner

import traindock
from harness.servers import free_port
from tests.client.scripted import EMPTY_LIST, Answer, fetch
from traindock.cli import app
from traindock.event_stream import follow_events
from traindock.proxies import ProxyRouter
from traindock.transport import Transport

REMOTE = "http://trainer.test"
PAGE = {"Content-Type": "text/html"}


@pytest.fixture(autouse=True)
def _closed_world(monkeypatch):
    """No proxy is set, and every name leads to loopback, so that nothing can be looked up or reached outside."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **options: resolve("127.0.0.1", *rest, **options))


def workers(url):
    with traindock.Client(url, "key", retries=0) as client:
        return client.workers.list()


@pytest.mark.parametrize("variable", ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"])
def test_requests_downloads_and_streams_to_loopback_pass_the_proxy_by(serve, monkeypatch, tmp_path, variable):
    proxy, bucket = serve(), serve(Answer(206, b"0123456789"))
    service = serve(EMPTY_LIST, Answer(307, headers={"Location": bucket.url}), Answer(200, b"event: end\n"))
    monkeypatch.setenv(variable, proxy.url)
    assert workers(service.url) == []
    assert fetch(service.url, tmp_path).read_bytes() == b"0123456789"
    assert list(follow_events(Transport(service.url, "key", 5, 0), "job", None)) == []
    assert (proxy.asked, bucket.header("Authorization")) == ([], [None])


def test_every_spelling_of_this_machine_is_direct_and_no_lookalike_is(monkeypatch):
    monkeypatch.setenv("all_proxy", "http://proxy.test")
    own = "127.0.0.1 127.9.8.7 127.1 0.0.0.0 [::1] [::] [::ffff:127.0.0.1] localhost LOCALHOST. app.localhost"
    others = "128.0.0.1 [::2] localhost.test notlocalhost 127.0.0.1.test"
    router = ProxyRouter()
    proxied = [host for host in f"{own} {others}".split() if router.proxy_for(httpx.URL(f"https://{host}:1"))]
    assert proxied == others.split()


@pytest.mark.parametrize("value", ["socks5://127.0.0.1:1", "socks://127.0.0.1:1", "http://[", "http://a:b"])
def test_a_proxy_that_cannot_be_used_does_not_matter_on_loopback(serve, monkeypatch, value):
    monkeypatch.setenv("all_proxy", value)
    assert workers(serve(EMPTY_LIST).url) == []


@pytest.mark.parametrize("variable", ["http_proxy", "HTTP_PROXY", "all_proxy"])
def test_a_remote_service_is_reached_through_the_proxy(serve, monkeypatch, variable):
    proxy = serve(EMPTY_LIST)
    monkeypatch.setenv(variable, f"ann:pass@127.0.0.1:{proxy.server_port}")
    assert workers(f"{REMOTE}/prefix") == []
    assert [target for target, _ in proxy.asked] == [f"{REMOTE}/prefix/v1/workers?limit=100"]
    assert proxy.header("Proxy-Authorization") == ["Basic YW5uOnBhc3M="]


def test_a_redirect_from_loopback_to_a_remote_bucket_uses_the_proxy_and_drops_the_key(serve, monkeypatch, tmp_path):
    proxy = serve(Answer(206, b"0123456789"))
    service = serve(Answer(307, headers={"Location": "http://bucket.test/file"}))
    monkeypatch.setenv("http_proxy", proxy.url)
    assert fetch(service.url, tmp_path).read_bytes() == b"0123456789"
    assert (proxy.asked[0][0], proxy.header("Authorization")) == ("http://bucket.test/file", [None])


@pytest.mark.parametrize(
    ("no_proxy", "direct", "proxied"),
    [
        ("a.test", "http://a.test http://b.A.test:8", "http://ba.test"),
        ("x.test, .a.test", "http://b.a.test", "http://b.test"),
        ("*.a.test", "http://b.a.test", "http://b.test"),
        ("a.test:443", "https://a.test", "http://a.test"),
        ("https://a.test", "https://a.test", "http://a.test"),
        ("10.0.0.0/8,192.0.2.1", "http://10.1.2.3:8 http://192.0.2.1", "http://192.0.2.10 http://a.test"),
        ("fd00::/8,[2001:db8::1]", "http://[fd00::5] http://[2001:db8::1]", "http://[2001:db8::2]"),
        ("x.test,*", "http://a.test", ""),
        ("a:b,[,xn--", "", "http://a.test"),
    ],
)
def test_no_proxy_is_honoured(monkeypatch, no_proxy, direct, proxied):
    monkeypatch.setenv("all_proxy", "http://proxy.test")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    router = ProxyRouter()
    assert [url for url in f"{direct} {proxied}".split() if router.proxy_for(httpx.URL(url))] == proxied.split()


@pytest.mark.parametrize(
    ("value", "mend"), [("socks5://ann:secret@127.0.0.1:1", "pip install socksio"), ("socks4://secret@x", "HOST:PORT")]
)
def test_a_proxy_that_cannot_be_used_is_named_with_the_mend_and_without_its_password(monkeypatch, value, mend):
    monkeypatch.setitem(sys.modules, "socksio", None)
    done = CliRunner().invoke(app, ["workers"], env={"ALL_PROXY": value, "TRAINDOCK_URL": REMOTE})
    assert done.exit_code == 2
    assert [words for words in ("ALL_PROXY", mend, "add trainer.test to no_proxy") if words not in done.output] == []
    assert "secret" not in done.output


def test_a_proxy_that_is_down_or_refuses_a_tunnel_is_named(serve, monkeypatch):
    proxy = serve(Answer(407))
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("HTTPS_PROXY", proxy.url)
    with pytest.raises(traindock.ConnectionFailed, match=r"through the proxy in http_proxy: .*refused"):
        workers(REMOTE)
    with pytest.raises(traindock.ConnectionFailed, match="through the proxy in HTTPS_PROXY: 407"):
        workers("https://trainer.test")
    assert (proxy.asked[0][0], proxy.header("Authorization")) == ("trainer.test:443", [None])


@pytest.mark.parametrize(
    ("answer", "kind", "words"),
    [
        (Answer(407), traindock.ApiError, "USER:PASSWORD"),
        (Answer(413, b"<html>", PAGE), traindock.InvalidRequest, "client_max_body_size"),
        (Answer(503, b"<title>ERROR:\n no &amp; no</title>", PAGE), traindock.Unavailable, "ERROR: no & no"),
        (Answer(200, b"<title>Sign in</title>", PAGE), traindock.ApiError, "Sign in"),
    ],
)
def test_a_proxys_own_answer_says_so(serve, monkeypatch, answer, kind, words):
    monkeypatch.setenv("http_proxy", serve(answer).url)
    with pytest.raises(kind, match=r"not from Traindock\. The request went through the proxy in http_proxy") as raised:
        workers(REMOTE)
    assert (raised.value.status, raised.value.code) == (answer.status, "http_error")
    assert words in str(raised.value)


def test_a_bucket_that_cannot_be_reached_is_named_without_its_signature(serve, tmp_path):
    bucket = f"http://127.0.0.1:{free_port()}"
    service = serve(*[Answer(307, headers={"Location": f"{bucket}/file?Signature=secret"})] * 4)
    with pytest.raises(traindock.ConnectionFailed, match=f"Cannot reach {bucket}, to which Traindock at") as raised:
        fetch(service.url, tmp_path)
    assert "secret" not in str(raised.value)


def test_a_certificate_file_that_is_missing_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    with pytest.raises(traindock.UsageError, match=r"absent\.pem, which SSL_CERT_FILE names"):
        traindock.Client("https://trainer.test", "key")
