"""The client against a loopback server that misbehaves on cue."""

import io
import tarfile

import pytest

import traindock
from harness.pictures import write_files
from harness.servers import free_port
from tests.client.scripted import EMPTY_LIST, Answer, fetch
from traindock import local
from traindock.sources import Source


def test_a_read_is_retried_through_an_outage(serve):
    server = serve(Answer(503, b"<html>"), Answer(502), EMPTY_LIST)
    assert traindock.Client(server.url, "key").workers.list() == []
    assert len(server.asked) == 3


def test_a_create_is_repeated_under_one_idempotency_key(serve):
    server = serve(*[Answer(504)] * 4)
    for _ in range(2):
        with pytest.raises(traindock.Unavailable):
            traindock.Client(server.url, "key", retries=1).jobs.create(dataset="ds")
    keys = server.header("Idempotency-Key")
    assert keys[0] == keys[1] != keys[2] == keys[3]


def test_an_unreachable_service_is_named():
    url = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(traindock.ConnectionFailed, match=url):
        traindock.Client(url, "key", retries=0).workers.list()


def test_a_dropped_download_goes_on_from_where_it_broke(serve, tmp_path):
    server = serve(Answer(206, b"0123", promised=10), Answer(206, b"456", promised=6), Answer(206, b"789"))
    assert fetch(server.url, tmp_path).read_bytes() == b"0123456789"
    assert server.header("Range") == ["bytes=0-", "bytes=4-", "bytes=7-"]


def test_a_corrupt_download_never_gets_its_name(serve, tmp_path):
    server = serve(*[Answer(206, b"9876543210")] * 2)
    with pytest.raises(traindock.ChecksumMismatch):
        fetch(server.url, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_streams_as_a_tar_of_the_promised_size(tmp_path):
    files = {"cat/é.png": b"x" * 513, f"dog/{'long' * 40}.png": b"y", "dog/empty": b""}
    folder = write_files(tmp_path / "pets", files | {".git/config": b"private"})
    (folder / "cat/loop").symlink_to(folder)
    source = Source(folder)
    data = b"".join(source.chunks(1000))
    with tarfile.open(fileobj=io.BytesIO(data)) as tar:
        assert {one.name: tar.extractfile(one).read() for one in tar} == files | {".git/*": b""}
    assert len(data) == source.size


def test_the_local_key_is_sent_only_to_the_local_stack(tmp_path, monkeypatch):
    write_files(tmp_path, {"stack.json": b'{"url": "http://127.0.0.1:1"}', "api_key": b"secret\n"})
    monkeypatch.setenv("TRAINDOCK_DATA_DIR", str(tmp_path))
    assert [local.stack_key(url) for url in ("http://localhost:1/", "http://127.0.0.1:2")] == ["secret", None]
