"""The API, the client and the pages behind real nginx: under TLS, at a path prefix, with the shipped configuration."""

import hashlib
import http.client
import io
import os
import re
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import traindock
from harness.browser import Visit
from harness.cluster import KEY
from harness.nginx import Nginx
from harness.pictures import shape_files
from harness.servers import free_port

AUTH = {"Authorization": f"Bearer {KEY}"}
pytestmark = pytest.mark.extended


@pytest.fixture(scope="module")
def nginx(cluster, tmp_path_factory):
    with Nginx(tmp_path_factory.mktemp("nginx"), cluster.url) as nginx:
        yield nginx


@pytest.fixture
def web(nginx):
    with httpx.Client(base_url=nginx.url, headers=AUTH, verify=nginx.trust, trust_env=False, timeout=60) as web:
        yield web


@pytest.fixture
def client(nginx, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
    with traindock.Client(nginx.url, KEY) as client:
        yield client


@pytest.fixture(scope="module")
def job(nginx, cluster, shapes, tmp_path_factory):
    """A job that `traindock train` has run through nginx, with a dead forward proxy in its environment."""
    cluster.add_worker("main")
    out, dead = tmp_path_factory.mktemp("out"), f"127.0.0.1:{free_port()}"
    env = {"TRAINDOCK_URL": nginx.url, "TRAINDOCK_API_KEY": KEY, "SSL_CERT_FILE": str(nginx.certificate)}
    env |= {"https_proxy": f"http://{dead}", "all_proxy": f"socks5://{dead}", "no_proxy": ""}
    command = [sys.executable, "-m", "traindock", "train", shapes, "--out", out, "--model", "lenet5", "--epochs", "2"]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (job,) = cluster.client.jobs.list(status="succeeded")
    assert hashlib.sha256((out / "model.onnx").read_bytes()).hexdigest() in {one.sha256 for one in job.artifacts()}
    return job


@pytest.fixture
def visit(browser, nginx):
    """Not signed in. A request outside the prefix is a complaint."""
    visit = Visit(browser, nginx.url, ignore_https_errors=True)
    yield visit
    visit.context.close()
    assert visit.complaints == []


def sign_in(page, nginx):
    page.goto(f"{nginx.url}/")
    page.get_by_label("API key").fill(KEY)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def test_a_large_archive_goes_up_whole_in_parts_or_in_chunks_and_never_touches_the_proxys_disk(
    nginx, web, client, tmp_path
):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        for name, data in (shape_files(6) | {"ballast.bin": bytes(20 << 20)}).items():
            files.writestr(name, data)
    (tmp_path / "large.zip").write_bytes(data := archive.getvalue())
    ids = [web.post("/v1/datasets", content=body).json()["id"] for body in (data, iter([data]))]
    for id in (*ids, client.datasets.upload(tmp_path / "large.zip").id):
        assert client.datasets.get(id).wait(120).classes == ["circle", "cross", "stripes"]
    assert "temporary file" not in nginx.log.read_text()


def test_an_upload_with_a_wrong_key_is_refused_before_its_body_has_been_sent(nginx):
    url = httpx.URL(nginx.url)
    with closing(http.client.HTTPSConnection(url.host, url.port, context=nginx.trust, timeout=60)) as connection:
        headers = {"Authorization": "Bearer wrong", "Content-Length": str(100 << 30)}
        connection.request("POST", f"{url.path}/v1/datasets", bytes(1000), headers)
        assert connection.getresponse().status == 401


def test_a_refusal_in_the_middle_of_an_upload_is_not_turned_into_a_502(web):
    # nginx closes a connection after an early answer, so none is used twice.
    body, headers = bytes(16 << 20), {"Authorization": "Bearer wrong", "Connection": "close"}
    assert {web.post("/v1/datasets", content=body, headers=headers).status_code for _ in range(20)} == {401}


def test_events_arrive_while_the_stream_is_open(client, job):
    waiting = client.jobs.create(dataset=job.spec.dataset, device="xpu")  # no worker will take it
    events = waiting.events()
    assert next(events).data["status"] == "queued"
    waiting.cancel()
    assert [event.data["status"] for event in events if event.type == "status"] == ["cancelled"]


def test_a_download_takes_a_range(web, job):
    path = f"/v1/jobs/{job.id}/artifacts/model.onnx"
    whole, part = web.get(path).content, web.get(path, headers={"Range": "bytes=1000-1999"})
    assert (part.status_code, part.content) == (206, whole[1000:2000])
    assert part.headers["Content-Range"] == f"bytes 1000-1999/{len(whole)}"


def test_the_bare_prefix_redirects_and_the_metrics_are_private(nginx, web):
    assert web.get(nginx.url).headers["Location"] == "/traindock/"
    assert [web.get(path).status_code for path in ("/readyz", "/metrics", "/%6detrics")] == [200, 403, 403]


def test_the_dashboard_works_under_the_prefix(visit, page, nginx, job, shapes):
    sign_in(page, nginx)
    assert [(one["path"], one["secure"]) for one in visit.context.cookies()] == [("/traindock", True)]
    page.locator("input[webkitdirectory]").set_input_files(shapes)
    expect(page.get_by_text("78 images in 3 classes")).to_be_visible()
    expect(page.locator("pre")).to_contain_text(f"curl {nginx.url}/v1/jobs")
    for path in ("datasets", "jobs", "models", f"models/{job.result.model}", "devices", f"datasets/{job.spec.dataset}"):
        page.goto("about:blank")
        page.goto(f"{nginx.url}/#/{path}")
        expect(page.locator(".card").first).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
    page.locator(".classes img").first.scroll_into_view_if_needed()
    expect(page.locator(".classes img").first).not_to_have_js_property("naturalWidth", 0)

    page.goto(f"{nginx.url}/#/jobs/{job.id}")
    with page.expect_download() as download:
        page.get_by_role("link", name="model.onnx").click()
    assert hashlib.sha256(Path(download.value.path()).read_bytes()).hexdigest() in {a.sha256 for a in job.artifacts()}
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_label("API key")).to_be_visible()
    assert visit.context.cookies() == []


def test_the_explorer_sends_its_requests_under_the_prefix(page, nginx):
    sign_in(page, nginx)
    page.get_by_role("link", name="API explorer").click()
    operation = page.locator("#operations-uploads-create_upload")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text(re.compile(r"201.*upload_", re.S))
    expect(operation.locator(".curl-command")).to_contain_text(f"{nginx.url}/v1/uploads")


def test_a_wrong_address_or_an_unknown_certificate_says_what_to_mend(nginx, monkeypatch):
    def message(url):
        with pytest.raises(traindock.TraindockError) as raised, traindock.Client(url, KEY, retries=0) as client:
            client.workers.list()
        return str(raised.value)

    assert "set SSL_CERT_FILE" in message(nginx.url)
    monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
    assert "with any path prefix" in message(nginx.origin)
    assert "plain HTTP request was sent to HTTPS port" in message(nginx.url.replace("https:", "http:"))


def test_the_prefix_can_be_removed_as_the_manual_says(cluster, tmp_path):
    with (
        Nginx(tmp_path, cluster.url, {"/traindock/metrics": "/metrics", "location /traindock/": "location /"}) as own,
        httpx.Client(base_url=own.origin, headers=AUTH, verify=own.trust, trust_env=False) as web,
    ):
        assert [web.get(path).status_code for path in ("/", "/v1/jobs", "/metrics")] == [200, 200, 403]


def test_nginxs_own_refusals_read_clearly(browser, cluster, shapes, tmp_path, monkeypatch):
    with Nginx(tmp_path, cluster.url, {"client_max_body_size 0": "client_max_body_size 1k"}) as strict:
        monkeypatch.setenv("SSL_CERT_FILE", str(strict.certificate))
        client = traindock.Client(strict.url, KEY, retries=0)
        (tmp_path / "large.zip").write_bytes(bytes(20 << 20))
        with pytest.raises(traindock.InvalidRequest, match=r"answered 413 .* client_max_body_size"):
            client.datasets.upload(tmp_path / "large.zip")

        with closing(Visit(browser, strict.url, ignore_https_errors=True).context) as context:
            sign_in(page := context.pages[0], strict)
            page.locator("input[webkitdirectory]").set_input_files(shapes)
            expect(page.get_by_role("alert")).to_contain_text("A proxy answered 413")

    with Nginx(tmp_path / "orphan", f"http://127.0.0.1:{free_port()}") as orphan:
        monkeypatch.setenv("SSL_CERT_FILE", str(orphan.certificate))
        with pytest.raises(traindock.Unavailable, match=r"502 Bad Gateway\. .* Check that the service is up"):
            traindock.Client(orphan.url, KEY, retries=0).workers.list()
