"""The client against a loopback server that misbehaves on cue."""

import hashlib
import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import traindock
from harness.pictures import write_files
from harness.servers import free_port
from traindock import local
from traindock.downloads import download_all
from traindock.generated.models import Artifact
from traindock.sources import Source
from traindock.transport import Transport

EMPTY_LIST = (200, b'{"data": [], "has_more": false}')


@pytest.fixture
def serve():
    """Answers with each (status, body[, promised length]) in turn, and notes what it was asked."""
    answers, asked = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.headers["Range"] or self.headers["Idempotency-Key"])
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body, *promised = answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(promised[0] if promised else len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield lambda *given: (answers.extend(given), f"http://127.0.0.1:{server.server_port}", asked)[1:]
        server.shutdown()


def test_a_read_is_retried_through_an_outage(serve):
    url, asked = serve((503, b"<html>"), (502, b""), EMPTY_LIST)
    assert traindock.Client(url, "key").workers.list() == []
    assert len(asked) == 3


def test_a_create_is_repeated_under_one_idempotency_key(serve):
    url, asked = serve(*[(504, b"")] * 4)
    for _ in range(2):
        with pytest.raises(traindock.Unavailable):
            traindock.Client(url, "key", retries=1).jobs.create(dataset="ds")
    assert asked[0] == asked[1] != asked[2] == asked[3]


def test_an_unreachable_service_is_named():
    url = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(traindock.ConnectionFailed, match=url):
        traindock.Client(url, "key", retries=0).workers.list()


def fetch(url, folder, content=b"0123456789"):
    artifact = Artifact("file", len(content), hashlib.sha256(content).hexdigest())
    return download_all(Transport(url, "key", 5, 1), "/v1/jobs/x", [artifact], folder, None, False)[0]


def test_a_dropped_download_goes_on_from_where_it_broke(serve, tmp_path):
    url, asked = serve((206, b"0123", 10), (206, b"456", 6), (206, b"789"))
    assert fetch(url, tmp_path).read_bytes() == b"0123456789"
    assert asked == ["bytes=0-", "bytes=4-", "bytes=7-"]


def test_a_corrupt_download_never_gets_its_name(serve, tmp_path):
    url, _ = serve((206, b"9876543210"), (206, b"9876543210"))
    with pytest.raises(traindock.ChecksumMismatch):
        fetch(url, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_streams_as_a_tar_of_the_promised_size(tmp_path):
    files = {"cat/é.png": b"x" * 513, f"dog/{'long' * 40}.png": b"y", "dog/empty": b""}
    folder = write_files(tmp_path / "pets", files | {".git/config": b"private"})
    (folder / "cat/loop").symlink_to(folder)
    source = Source(folder)
    data = b"".join(source.chunks())
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        assert {one.name: tar.extractfile(one).read() for one in tar} == files | {".git/*": b""}
    assert len(data) == source.size


def test_the_local_key_is_sent_only_to_the_local_stack(tmp_path, monkeypatch):
    write_files(tmp_path, {"stack.json": b'{"url": "http://127.0.0.1:1"}', "api_key": b"secret\n"})
    monkeypatch.setenv("TRAINDOCK_DATA_DIR", str(tmp_path))
    assert [local.stack_key(url) for url in ("http://localhost:1/", "http://127.0.0.1:2")] == ["secret", None]
